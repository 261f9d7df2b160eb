// The random numbers of a case.
import { floor, imul } from './primordials.js';

let [a, b, c, counter] = [0, 0, 0, 0];
let seedOfCase: number | undefined;
let generation = 0;

/** Chris Doty-Humphrey's small fast counting generator, sfc32. */
function nextWord(): number {
  const word = (a + b + counter) | 0;
  counter = (counter + 1) | 0;
  a = b ^ (b >>> 9);
  b = (c + (c << 3)) | 0;
  c = (((c << 21) | (c >>> 11)) + word) | 0;
  return word >>> 0;
}

export function nextRandom(): number {
  return ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
}

/**
 * `stream` numbers the runs of one case, where odds are measured. There `random` draws from `Math.random`'s stream, so
 * that code which uses either in the same way gives the same results, and needs no statistics.
 */
export function reseed(seed: number, stream?: number): void {
  [a, b, c, counter] = [seed | 0, floor(seed / 2 ** 32) | 0, imul((stream ?? -1) + 1, 0x9e3779b9), 1];
  for (let round = 0; round < 15; round++) nextWord();
  seedOfCase = stream === undefined ? seed : undefined;
  generation++;
}

/** What `random` is to be seeded with. `generation` changes whenever it must start again. */
export function seeding(): { generation: number; seed: number | undefined } {
  return { generation, seed: seedOfCase };
}
