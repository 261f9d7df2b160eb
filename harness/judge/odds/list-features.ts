import { mix } from '../hash.js';
import { compareData, listDatum, type Datum } from './datum.js';
import { brief, choice, quantity, type Feature } from './feature.js';
import type { PooledSample } from './sample.js';

/** A column whose values are lists. */
export interface ListValues {
  name: string;
  /** What one part is called: an item, a word or a character. */
  noun: string;
  rows: (Datum[] | undefined)[];
}

/** The neighbouring pairs are compared one by one among the first items, and after that only in total. */
const PAIRED_ITEMS = 10;

/** Returns features of a list's contents and of its neighbouring items. */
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

/** Hashes a list without regard to its order. */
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
  const gap = (list: Datum[]): number => largest(list) - smallest(list);
  const sum = fold(0, (total, number) => total + number);
  const sumOfSquares = fold(0, (total, number) => total + number ** 2);
  return [
    quantity(`the smallest number in ${name}`, numeric, smallest),
    quantity(`the largest number in ${name}`, numeric, largest),
    quantity(`the gap between the smallest and largest number in ${name}`, numeric, gap),
    quantity(`the sum of the numbers in ${name}`, numeric, sum),
    quantity(`the sum of the squares of the numbers in ${name}`, numeric, sumOfSquares),
  ];
}

/** A list, with each item replaced by its place in the starting order. */
type Ranks = number[];

const MOST_KINDS = 1_000;
const FEW_KINDS = 6;

/** A biased shuffle of a long list is only slightly off at each position. These features add up those errors. */
export function orderFeatures(lists: ListValues, sample: PooledSample): Feature[] {
  const { name, noun, rows } = lists;
  const order = startingOrder(lists, sample);
  if (!order || !rows.some((list) => list && list.length > 2)) return [];
  const rankOf = new Map(order.map(({ hash }, rank) => [hash, rank]));
  const ranks = rows.map((list) => list?.map(({ hash }) => rankOf.get(hash)!));
  const total = (what: string, term: (rank: number, index: number, list: Ranks) => number | boolean): Feature =>
    quantity(what, ranks, (list) => {
      let sum = 0;
      for (let index = 0; index < list.length; index++) sum += +term(list[index]!, index, list);
      return sum;
    });
  const kinds = rankOf.size <= FEW_KINDS ? [...rankOf.values()] : [];
  const howMany = `the number of ${noun}s in ${name} that`;
  return [
    ...kinds.map((kind) => total(`${howMany} are ${brief(order[kind]!)}`, (rank) => rank === kind)),
    total(`${howMany} stay in their place`, (rank, index) => order[rank]!.hash === order[index]?.hash),
    total(`${howMany} move towards the front`, (rank, index) => rank > index),
    total(`${howMany} keep their left neighbour`, (rank, index, list) => index > 0 && rank === list[index - 1]! + 1),
    total(
      `${howMany} are in order with their left neighbour`,
      (rank, index, list) => index > 0 && rank > list[index - 1]!,
    ),
    total(`the distance that the ${noun}s of ${name} move in all`, (rank, index) => Math.abs(rank - index)),
    learntScore(`a score for which ${noun}s are in which places in ${name}`, ranks, order.length, sample),
  ];
}

/**
 * Returns the argument that holds all the items seen, or else those items sorted. It gives up if there are too many.
 */
function startingOrder({ rows }: ListValues, { inputLists }: PooledSample): Datum[] | undefined {
  const kinds = new Map<number, Datum>();
  for (const list of rows) {
    for (const item of list ?? []) if (!kinds.has(item.hash)) kinds.set(item.hash, item);
    if (kinds.size > MOST_KINDS) return undefined;
  }
  const holdsAll = (input: Datum[]): boolean => {
    const held = new Set(input.map(({ hash }) => hash));
    return input.length <= MOST_KINDS && [...kinds.keys()].every((hash) => held.has(hash));
  };
  return inputLists.find(holdsAll) ?? [...kinds.values()].sort(compareData);
}

/**
 * Finds a bias without knowing the starting order. One half of the rows is used to learn which items the submission
 * favours in which places, and only the other half is tested. A row's half depends only on its contents.
 */
function learntScore(name: string, ranks: (Ranks | undefined)[], kinds: number, { counts }: PooledSample): Feature {
  const isTraining = ranks.map((list) => list !== undefined && (list.reduce(mix, 1) & 1) === 1);
  const cell = (rank: number, index: number): number => (index % MOST_KINDS) * kinds + rank;
  const bias = new Int32Array(MOST_KINDS * kinds);
  ranks.forEach((list, row) => {
    const [reference, student] = counts[row]!;
    if (isTraining[row]) list?.forEach((rank, index) => (bias[cell(rank, index)]! += student - reference));
  });
  const tested = ranks.map((list, row) => (isTraining[row] ? undefined : list));
  return quantity(name, tested, (list) => list.reduce((sum, rank, index) => sum + bias[cell(rank, index)]!, 0));
}
