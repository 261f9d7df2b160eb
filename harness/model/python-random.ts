// Draws exactly as CPython's `random` module does for a whole-number seed.

export interface PythonRandom {
  seed(seed?: number | bigint): void;
  random(): number;
  randrange(start: number, stop?: number, step?: number): number;
  randint(low: number, high: number): number;
  choice<Item>(items: ArrayLike<Item>): Item;
  shuffle(items: unknown[]): void;
  uniform(low: number, high: number): number;
}

export interface RandomSource {
  /** From 0 up to 1. */
  fraction(): number;
  /** A whole number from 0 up to `bound`. */
  below(bound: number): number;
}

const SIZE = 624;
const SHIFT = 397;

/** Matsumoto and Nishimura's MT19937, seeded from the 32-bit words of a number as CPython does. */
function seededState(seed: number | bigint): number[] {
  const key: number[] = [];
  for (let rest = BigInt(seed) < 0n ? -BigInt(seed) : BigInt(seed); key.length === 0 || rest > 0n; rest >>= 32n) {
    key[key.length] = Number(rest & 0xffffffffn);
  }
  const state = [19650218];
  const spread = (index: number, factor: number): number =>
    Math.imul(state[index - 1]! ^ (state[index - 1]! >>> 30), factor);
  for (let index = 1; index < SIZE; index++) state[index] = (spread(index, 1812433253) + index) | 0;

  let at = 1;
  const mix = (factor: number, addend: number): void => {
    state[at] = ((state[at]! ^ spread(at, factor)) + addend) | 0;
    if (++at === SIZE) [state[0], at] = [state[SIZE - 1]!, 1];
  };
  for (let round = 0; round < Math.max(SIZE, key.length); round++)
    mix(1664525, key[round % key.length]! + (round % key.length));
  for (let round = 1; round < SIZE; round++) mix(1566083941, -at);
  state[0] = 1 << 31;
  return state;
}

export function mersenneTwister(seed: number | bigint): RandomSource {
  const state = seededState(seed);
  let index = 0;
  const word = (): number => {
    const joined = (state[index]! & 0x80000000) | (state[(index + 1) % SIZE]! & 0x7fffffff);
    let tempered = (state[index] = state[(index + SHIFT) % SIZE]! ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0));
    index = (index + 1) % SIZE;
    tempered ^= tempered >>> 11;
    tempered ^= (tempered << 7) & 0x9d2c5680;
    tempered ^= (tempered << 15) & 0xefc60000;
    return (tempered ^ (tempered >>> 18)) >>> 0;
  };
  const bits = (count: number): number =>
    count <= 32 ? word() >>> (32 - count) : word() + (word() >>> (64 - count)) * 2 ** 32;
  return {
    fraction: () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53,
    below(bound) {
      const count = bound.toString(2).length;
      for (;;) {
        const drawn = bits(count);
        if (drawn < bound) return drawn;
      }
    },
  };
}

function checkWhole(method: string, number: unknown): void {
  if (!Number.isSafeInteger(number))
    throw new TypeError(`random.${method} needs whole numbers, but was given ${String(number)}.`);
}

/** `source` gives the stream to draw from, and `setSource` is told when `seed` replaces it. */
export function pythonRandom(source: () => RandomSource, setSource: (source: RandomSource) => void): PythonRandom {
  const randrange: PythonRandom['randrange'] = (first, last, step = 1) => {
    const start = last === undefined ? 0 : first;
    const stop = last === undefined ? first : last;
    checkWhole('randrange', start);
    checkWhole('randrange', stop);
    checkWhole('randrange', step);
    const count = Math.ceil((stop - start) / step);
    if (step === 0 || count <= 0) throw new RangeError(`There is no number to draw from ${start} up to ${stop}.`);
    return start + step * source().below(count);
  };
  return {
    seed(seed) {
      if (seed === undefined || seed === null) return;
      if (typeof seed !== 'bigint' && !Number.isInteger(seed)) checkWhole('seed', seed);
      setSource(mersenneTwister(seed));
    },
    random: () => source().fraction(),
    randrange,
    randint(low, high) {
      checkWhole('randint', low);
      checkWhole('randint', high);
      return randrange(low, high + 1);
    },
    choice(items) {
      if (!items.length) throw new RangeError('random.choice cannot choose from an empty list.');
      return items[source().below(items.length)]!;
    },
    shuffle(items) {
      for (let index = items.length - 1; index > 0; index--) {
        const other = source().below(index + 1);
        [items[index], items[other]] = [items[other], items[index]];
      }
    },
    uniform: (low, high) => low + (high - low) * source().fraction(),
  };
}
