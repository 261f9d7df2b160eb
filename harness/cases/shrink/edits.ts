// Ways to make a number or a list smaller, for tapes and values alike.
import { groupBy } from '../../model/group-by.js';
import { times } from '../values.js';

/** A list longer than this loses only large pieces, so that the work of a round is bounded. */
const MOST_PIECES = 24;

/** Numbers nearer zero: steps that double away from zero, then steps that halve towards the number. */
export function smallerNumbers(value: number): number[] {
  const [size, sign] = [Math.abs(value), Math.sign(value)];
  const whole = Math.floor(size);
  const sizes = [0, 1, 2, 3];
  for (let step = 4; step < whole; step *= step < 64 ? 2 : 8) sizes.push(step);
  for (let gap = Math.floor(whole / 2); gap >= 1; gap = Math.floor(gap / (gap > 4096 ? 4 : 2))) sizes.push(whole - gap);
  sizes.push(whole - 2, whole - 1, whole - 10, Math.floor(whole / 10));
  const smaller = sizes.filter((each) => each >= 0 && each < size);
  const rounded = size === whole ? [] : [whole, whole + 1, 0.5, size % 1, ...[1, 2, 4].map((n) => +size.toFixed(n))];
  const signed = [...smaller, ...rounded].map((each) => each * sign + 0);
  return [...new Set([...signed, ...(sign < 0 ? [1, size] : [])])].filter((each) => each !== value);
}

/** Whole numbers are simpler than fractions, and positive ones than negative ones. */
export function numberComplexity(value: number): number {
  const decimals = Number.isInteger(value) ? 0 : String(value).replace(/^-?\d*/, '').length;
  return Math.log2(1 + Math.abs(value) + (value < 0 ? 0.5 : 0)) + decimals * 64;
}

/** The items that come up more than once. A failure that hangs on a tie needs all its copies changed together. */
export function repeatedIn<Item>(items: Item[]): Item[] {
  return [...groupBy(items, (item) => item)].flatMap(([item, copies]) => (copies.length > 1 ? [item] : []));
}

export type Slice = [start: number, length: number];

/** Pieces to take out of a list: all of it, halves, quarters and so on, and in a short list every one and two. */
export function slicesOf(length: number): Slice[] {
  const slices: Slice[] = [];
  for (let size = length; size > 2 && size * MOST_PIECES >= length; size = Math.ceil(size / 2)) {
    for (let start = 0; start < length; start += size) slices.push([start, Math.min(size, length - start)]);
  }
  for (const kept of [1, 2].filter((each) => each < length)) slices.push([0, length - kept], [kept, length - kept]);
  const stride = Math.ceil(length / (MOST_PIECES * 3));
  for (const size of [2, 1])
    slices.push(...times(Math.ceil((length - size + 1) / stride), (at): Slice => [at * stride, size]));
  return slices;
}

export function without<Item>(items: Item[], [start, length]: Slice): Item[] {
  return items.toSpliced(start, length);
}

/** Each list with a piece taken out, and each item alone. */
export function shorterLists<Item>(items: Item[]): Item[][] {
  if (items.length === 0) return [];
  const alone = items.length > 2 ? items.slice(0, MOST_PIECES).map((item) => [item]) : [];
  return [...slicesOf(items.length).map((slice) => without(items, slice)), ...alone];
}
