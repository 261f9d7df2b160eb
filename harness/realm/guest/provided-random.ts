import { mersenneTwister, pythonRandom, type PythonRandom, type RandomSource } from '../../model/python-random.js';
import { nextRandom, seeding } from './chance.js';
import { floor } from './primordials.js';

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
