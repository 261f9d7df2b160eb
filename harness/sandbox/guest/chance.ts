// The random numbers of a case.
import { floor, imul } from './primordials.js';

/** The state lies in a typed array, since a variable would box each number above 2³⁰. */
const state = new Int32Array(4);
let isMixed = false;

/** What `random` is to be seeded with. `generation` changes whenever it must start again. */
export const seeding: { generation: number; seed?: number } = { generation: 0 };

/** Chris Doty-Humphrey's small fast counting generator, sfc32. */
function nextWord(): number {
  const b = state[1]!;
  const c = state[2]!;
  const word = (state[0]! + b + state[3]!++) | 0;
  state[0] = b ^ (b >>> 9);
  state[1] = c + (c << 3);
  state[2] = ((c << 21) | (c >>> 11)) + word;
  return word;
}

export function nextRandom(): number {
  // Most cases draw nothing, so the seed is mixed in only at the first draw.
  for (let round = isMixed ? 0 : 15; round > 0; round--) nextWord();
  isMixed = true;
  return ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
}

/**
 * `stream` numbers the runs of one case, where odds are measured. There `random` draws from `Math.random`'s stream, so
 * that code which uses either in the same way gives the same results, and needs no statistics.
 */
export function reseed(seed: number, stream?: number): void {
  state[0] = seed;
  state[1] = floor(seed / 2 ** 32);
  state[2] = imul((stream ?? -1) + 1, 0x9e3779b9);
  state[3] = 1;
  isMixed = false;
  seeding.seed = stream === undefined ? seed : undefined;
  seeding.generation++;
}
