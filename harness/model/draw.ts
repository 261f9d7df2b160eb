import alea from 'seedrandom/lib/alea.js';
import type { DrawSource } from './case.js';

/** What a generator is given. */
export interface Draw {
  /** A whole number; both ends are included. */
  int(min: number, max: number): number;
  float(min: number, max: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** A shuffled copy. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

interface Range {
  min: number;
  max: number;
  whole: boolean;
}

/** Where one boundary round aims each draw. `position` counts the draws before it. */
const BOUNDARIES: ((range: Range, position: number) => number)[] = [
  ({ min }) => min,
  ({ max }) => max,
  () => 0,
  ({ min, max }, position) => (position % 2 === 0 ? min : max),
  ({ min, max }, position) => (position % 2 === 0 ? max : min),
  ({ min }) => min + 1,
  ({ max }) => max - 1,
  () => 1,
  () => -1,
];

/** Draws that are not random end after this many, so that a generator's "draw until it fits" loop ends too. */
const MOST_STEERED_DRAWS = 120;

/**
 * A `draw` and the tape that it records on. The tape holds the drawn numbers themselves, and a replay moves each into
 * the range asked for. So any tape gives a valid input, and numbers nearer zero give a simpler one.
 */
export function createDraw(source: DrawSource): { draw: Draw; tape: number[] } {
  const tape: number[] = [];
  const random = randomStream(source.kind === 'stream' ? source.key : 'past the end of a tape');

  const aim = (range: Range): number | undefined => {
    const position = tape.length;
    if (source.kind === 'tape') {
      return position < source.tape.length + MOST_STEERED_DRAWS ? (source.tape[position] ?? 0) : undefined;
    }
    if (source.boundary === undefined || position >= MOST_STEERED_DRAWS) return undefined;
    // Rounds past the fixed ones mix boundaries with ordinary draws.
    const boundary = BOUNDARIES[source.boundary] ?? BOUNDARIES[Math.floor(random() * BOUNDARIES.length * 1.5)];
    return boundary?.(range, position);
  };
  const next = (range: Range): number => {
    const value = moveInto(range, aim(range) ?? uniform(range, random()));
    tape.push(value);
    return value;
  };
  const index = (length: number): number => next({ min: 0, max: length - 1, whole: true });

  const draw: Draw = {
    int: (min, max) => next(checkedRange('int', min, max)),
    float: (min, max) => next(checkedRange('float', min, max)),
    pick(items) {
      const list = checkedList('pick', items);
      if (list.length === 0) throw new RangeError('draw.pick was given an empty list. It needs at least one item.');
      return list[index(list.length)]!;
    },
    shuffle(items) {
      const list = [...checkedList('shuffle', items)];
      for (let at = 0; at < list.length - 1; at++) {
        const other = at + index(list.length - at);
        [list[at], list[other]] = [list[other]!, list[at]!];
      }
      return list;
    },
  };
  return { draw, tape };
}

/** Numbers from 0 up to 1, the same for the same key in every version. */
export function randomStream(key: string): () => number {
  return alea(key).double;
}

function uniform({ min, max, whole }: Range, share: number): number {
  return whole ? min + Math.floor(share * (max - min + 1)) : min * (1 - share) + max * share;
}

function moveInto({ min, max, whole }: Range, value: number): number {
  const wanted = (whole ? Math.trunc(value) : value) || 0;
  return Math.min(max, Math.max(min, wanted)) + 0;
}

function checkedRange(method: 'int' | 'float', min: number, max: number): Range {
  const whole = method === 'int';
  const isAllowed = whole ? Number.isSafeInteger : Number.isFinite;
  if (isAllowed(min) && isAllowed(max) && min <= max) return { min, max, whole };
  const [from, to] = [min, max].map((end: unknown) => (typeof end === 'string' ? `"${end}"` : String(end)));
  const needs = whole ? 'two whole numbers' : 'two finite numbers';
  throw new RangeError(`draw.${method}(${from}, ${to}) needs ${needs}, the smaller one first.`);
}

/** Generators are not always typed, so a string passes for the list of its characters. */
function checkedList<Item>(method: string, items: readonly Item[]): readonly Item[] {
  if (Array.isArray(items)) return items;
  if (typeof items?.[Symbol.iterator] === 'function') return [...items];
  throw new TypeError(`draw.${method} needs a list, as in draw.${method}(['a', 'b']).`);
}
