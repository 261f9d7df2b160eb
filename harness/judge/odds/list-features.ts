import { mix } from '../hash.js';
import { compareData, listDatum, type Datum } from './datum.js';
import { brief, choice, quantity, type Feature } from './feature.js';

/** A column whose values are lists. */
export interface ListValues {
  name: string;
  /** What one part is called: an item, a word or a character. */
  noun: string;
  rows: (Datum[] | undefined)[];
}

/** The neighbouring pairs are compared one by one among the first items, and after that only in total. */
const PAIRED_ITEMS = 10;

/** Features of what a list holds, and of how its neighbours go together. */
export function listFeatures(lists: ListValues): Feature[] {
  const { name, noun, rows } = lists;
  const longest = rows.reduce((most, list) => Math.max(most, list?.length ?? 0), 0);
  if (longest < 2) return [];
  const neighbours = (list: Datum[], holds: (a: Datum, b: Datum) => boolean): number => {
    let count = 0;
    for (let index = 1; index < list.length; index++) if (holds(list[index - 1]!, list[index]!)) count++;
    return count;
  };
  return [
    sortedContents(lists),
    ...Array.from({ length: Math.min(longest, PAIRED_ITEMS) - 1 }, (_, index) => pairFeatures(lists, index)).flat(),
    quantity(`the number of different ${noun}s in ${name}`, rows, distinctCounter()),
    quantity(`the number of equal neighbours in ${name}`, rows, (list) =>
      neighbours(list, (a, b) => a.hash === b.hash),
    ),
    ...numberFeatures(lists),
  ];
}

/** A hash that ignores order. */
function contentsOf(list: Datum[]): number {
  let sum = 0;
  for (const { hash } of list) sum = (sum + mix(hash, 1)) | 0;
  return sum;
}

/** Counts different items once for each set of contents, since every shuffle of a list has the same. */
function distinctCounter(): (list: Datum[]) => number {
  const known = new Map<number, number>();
  return (list) => {
    const contents = contentsOf(list);
    if (!known.has(contents)) known.set(contents, new Set(list.map(({ hash }) => hash)).size);
    return known.get(contents)!;
  };
}

function sortedContents({ name, rows }: ListValues): Feature {
  const label = (row: number): string => brief(listDatum(rows[row]!.toSorted(compareData)));
  return { ...quantity(`${name}, when sorted,`, rows, contentsOf), label };
}

function pairFeatures({ name, noun, rows }: ListValues, index: number): Feature[] {
  const [first, second] = [`${noun} [${index}]`, `${noun} [${index + 1}]`];
  const pairs = rows.map((list) => (list && list.length > index + 1 ? list : undefined));
  const hashOfPair = (list: Datum[]): number => mix(list[index]!.hash, list[index + 1]!.hash);
  const label = (row: number): string => brief(listDatum(rows[row]!.slice(index, index + 2)));
  const [equal, less, more, other] = ['equal to', 'less than', 'more than', 'different from'].map(
    (is) => `${is} ${second}`,
  );
  const relation = (list: Datum[]): string | undefined => {
    const [a, b] = [list[index]!, list[index + 1]!];
    if (a.hash === b.hash) return equal;
    return a.number === undefined || b.number === undefined ? other : a.number < b.number ? less : more;
  };
  return [
    choice(`${first} of ${name}`, pairs, relation),
    { ...quantity(`the pair of ${first} and ${second} of ${name}`, pairs, hashOfPair), label },
  ];
}

function numberFeatures({ name, rows }: ListValues): Feature[] {
  const numeric = rows.map((list) => (list?.some(({ number }) => number !== undefined) ? list : undefined));
  if (!numeric.some(Boolean)) return [];
  const fold = (start: number, combine: (sofar: number, next: number) => number) => (list: Datum[]) => {
    let result = start;
    for (const { number } of list) if (number !== undefined) result = combine(result, number);
    return result;
  };
  const [smallest, largest] = [fold(Infinity, Math.min), fold(-Infinity, Math.max)];
  return [
    quantity(`the smallest number in ${name}`, numeric, smallest),
    quantity(`the largest number in ${name}`, numeric, largest),
    quantity(
      `the gap between the smallest and largest number in ${name}`,
      numeric,
      (list) => largest(list) - smallest(list),
    ),
    quantity(
      `the sum of the numbers in ${name}`,
      numeric,
      fold(0, (sum, number) => sum + number),
    ),
    quantity(
      `the sum of the squares of the numbers in ${name}`,
      numeric,
      fold(0, (sum, number) => sum + number ** 2),
    ),
  ];
}
