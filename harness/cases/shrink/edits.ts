// These edits make a number or a list smaller. They serve both for inputs and for tapes.
import { groupBy } from '../../model/group-by.js';
import { times } from '../values.js';

/** From a list longer than this only large slices are removed, which bounds the work of one round. */
const MOST_PIECES = 24;

/** Returns numbers nearer to zero. They are dense near zero and near `value`, and sparse between the two. */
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

/** Returns the repeated items. If a failure depends on equal items, all the copies must change together. */
export function repeatedIn<Item>(items: Item[]): Item[] {
  return [...groupBy(items, (item) => item)].flatMap(([item, copies]) => (copies.length > 1 ? [item] : []));
}

export type Slice = [start: number, length: number];

/** Returns the slices to try removing: the whole list, its halves, its quarters and so on, then one or two items. */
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

/** Returns the list without each slice in turn, and each item as a list of its own. */
export function shorterLists<Item>(items: Item[]): Item[][] {
  if (items.length === 0) return [];
  const alone = items.length > 2 ? items.slice(0, MOST_PIECES).map((item) => [item]) : [];
  return [...slicesOf(items.length).map((slice) => items.toSpliced(...slice)), ...alone];
}
