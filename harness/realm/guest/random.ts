// The random numbers of a case.
import { mersenneTwister, pythonRandom, type PythonRandom, type RandomSource } from '../../model/python-random.js';
import { floor, imul } from './primordials.js';

let [a, b, c, counter] = [0, 0, 0, 0];
let isMixed = false;

/** What `random` is to be seeded with. `generation` changes whenever it must start again. */
export const seeding: { generation: number; seed?: number } = { generation: 0 };

/** Chris Doty-Humphrey's small fast counting generator, sfc32. Gives the word of the last round. */
function nextWord(rounds: number): number {
  let word = 0;
  for (let round = 0; round < rounds; round++) {
    word = (((a + b) | 0) + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
  }
  return word;
}

export function nextRandom(): number {
  // Most cases draw nothing, so the seed is mixed in only at the first draw.
  const high = nextWord(isMixed ? 1 : 16) >>> 5;
  isMixed = true;
  return (high * 2 ** 26 + (nextWord(1) >>> 6)) / 2 ** 53;
}

/**
 * `stream` numbers the runs of one case, where odds are measured. There `random` draws from `Math.random`'s stream, so
 * that code which uses either in the same way gives the same results, and needs no statistics.
 */
export function reseed(seed: number, stream?: number): void {
  a = seed | 0;
  b = floor(seed / 2 ** 32) | 0;
  c = imul((stream ?? -1) + 1, 0x9e3779b9);
  counter = 1;
  isMixed = false;
  seeding.seed = stream === undefined ? seed : undefined;
  seeding.generation++;
}

const sharedStream: RandomSource = { fraction: nextRandom, below: (bound) => floor(nextRandom() * bound) };

/** The global `random`. Seeding it is slow, so that waits for a case's first draw. */
export function createProvidedRandom(): PythonRandom {
  let current = { generation: -1, source: sharedStream };
  const setSource = (source: RandomSource): void => void (current = { generation: seeding.generation, source });
  return pythonRandom(() => {
    const { generation, seed } = seeding;
    if (current.generation !== generation) setSource(seed === undefined ? sharedStream : mersenneTwister(seed));
    return current.source;
  }, setSource);
}
