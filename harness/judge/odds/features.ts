// This file chooses the features to compare. Every choice looks only at the pooled sample, which keeps the test exact.
import { showMember, showValue } from '../../model/show.js';
import { mix } from '../hash.js';
import { typeOf } from '../value-facts.js';
import { compareData, listDatum, type Datum } from './datum.js';
import { varies, type PooledSample, type SampleColumn } from './sample.js';

/** A feature is one measurement of a run. Its odds are compared between the two samples. */
export interface Feature {
  name: string;
  /** Measures one row. Returns undefined if the row has no such measurement. */
  measure(row: number): number | undefined;
  /** Describes a row's measurement. A quantity has no label, and its ranges are compared as well as its values. */
  label?(row: number): string;
  /** This is set if the quantity is a number in the result itself, and not one computed from it. */
  isResult?: true;
}

/** After this many features, no further column is split into parts. The outer levels come first. */
const MOST_FEATURES = 300;
const MOST_POSITIONS = 64;
/** A column with at most this many texts, such as the names of cards, is not split into words or characters. */
const FEW_TEXTS = 100;

/** Returns the features of a sample, with the easiest to understand first. */
export function featuresOf(sample: PooledSample): Feature[] {
  const features: Feature[] = [];
  const ofLists: Feature[] = [];
  const queue = [...sample.columns];
  for (const column of queue) {
    if (features.length + ofLists.length >= MOST_FEATURES) break;
    if (!varies(column)) continue;
    features.push(...valueFeatures(column));
    for (const lists of listsIn(column, sample)) {
      const length = quantity(`the number of ${lists.noun}s in ${column.name}`, lists.rows, (list) => list.length);
      features.push(length);
      ofLists.push(...listFeatures(lists), ...orderFeatures(lists, sample));
      queue.push(...(column.data.some((datum) => datum?.names) ? fieldsOf(column) : positionsOf(lists)));
    }
  }
  return [...features, ...ofLists];
}

function valueFeatures(column: SampleColumn): Feature[] {
  const { name, data } = column;
  const first = typeOf(data.find(Boolean)!.value);
  const isMixed = data.some((datum) => datum && typeOf(datum.value) !== first);
  const type = isMixed ? [choice(`the type of ${name}`, data, ({ value }) => typeOf(value))] : [];
  const numbers = data.map((datum) => datum?.number);
  if (numbers.every((number) => number === undefined)) return [...type, wholeValue(column)];

  const size: Feature = { ...quantity(name, numbers, (number) => number), isResult: true };
  const form = numbers.some((number) => number !== undefined && !Number.isInteger(number))
    ? choice(name, numbers, decimalsOf)
    : choice(name, numbers, (number) => (number % 2 === 0 ? 'even' : 'odd'));
  return [...type, ...(isMixed || numbers.includes(undefined) ? [wholeValue(column)] : []), size, form];
}

function decimalsOf(number: number): string {
  if (Number.isInteger(number)) return 'a whole number';
  return Math.round(number * 1e4) / 1e4 === number ? 'a number with 1 to 4 decimals' : 'a number with many decimals';
}

/** Reads a column's values as lists: of items, or for a text, of words and of characters. */
function listsIn({ name, data }: SampleColumn, { normaliser }: PooledSample): ListValues[] {
  if (data.some((datum) => datum?.parts)) return [{ name, noun: 'item', rows: data.map((datum) => datum?.parts) }];
  const texts = data.map((datum) => (typeof datum?.value === 'string' ? datum.value : undefined));
  if (new Set(texts).size <= FEW_TEXTS) return [];
  const split = (noun: string, pieces: (text: string) => (string | number)[]): ListValues => {
    const rows = texts.map((text) =>
      text === undefined ? text : pieces(text).map((piece) => normaliser.reduce(piece)),
    );
    return { name, noun, rows };
  };
  const characters = split('character', (text) => [...text.slice(0, 4 * MOST_POSITIONS)]);
  return texts.some((text) => text && /[\s,]|\d\.\d/.test(text)) ? [split('word', wordsOf), characters] : [characters];
}

function wordsOf(text: string): (string | number)[] {
  const words = text.match(/-?\d{1,15}(\.\d+)?|[^\s,\d]+/g) ?? [];
  return words.map((word) => (/\d/.test(word) ? Number(word) + 0 : word));
}

/** Makes a column for each of the first positions, and for the last one if the lists are long or vary in length. */
function positionsOf({ name, noun, rows }: ListValues): SampleColumn[] {
  const longest = rows.reduce((most, list) => Math.max(most, list?.length ?? 0), 0);
  const columns = Array.from({ length: Math.min(longest, MOST_POSITIONS) }, (_, index) => ({
    name: `${noun} [${index}] of ${name}`,
    data: rows.map((list) => list?.[index]),
  }));
  const hasOwnEnd = longest > MOST_POSITIONS || rows.some((list) => list && list.length < longest);
  return hasOwnEnd
    ? [...columns, { name: `the last ${noun} of ${name}`, data: rows.map((list) => list?.at(-1)) }]
    : columns;
}

function fieldsOf({ name, data }: SampleColumn): SampleColumn[] {
  const names = [...new Set(data.flatMap((datum) => datum?.names ?? []))].sort().slice(0, MOST_POSITIONS);
  return names.map((field) => ({
    name: `${showMember(field)} of ${name}`,
    data: data.map((datum) => datum?.parts?.[datum.names?.indexOf(field) ?? -1]),
  }));
}

const brief = (datum: Datum): string => showValue(datum.value, [], 120);

function wholeValue({ name, data }: SampleColumn): Feature {
  return { name, measure: (row) => data[row]?.hash, label: (row) => brief(data[row]!) };
}

function quantity<Item>(
  name: string,
  items: (Item | undefined)[],
  measure: (item: Item) => number | undefined,
): Feature {
  return { name, measure: (row) => (items[row] === undefined ? undefined : measure(items[row])) };
}

/** Makes a feature with a few possible answers, each of which is its own label. */
function choice<Item>(name: string, items: (Item | undefined)[], answer: (item: Item) => string | undefined): Feature {
  const labelOf = (row: number): string | undefined => (items[row] === undefined ? undefined : answer(items[row]));
  const codes = new Map<string, number>();
  const measure = (row: number): number | undefined => {
    const label = labelOf(row);
    if (label === undefined) return undefined;
    if (!codes.has(label)) codes.set(label, codes.size);
    return codes.get(label);
  };
  return { name, measure, label: (row) => labelOf(row)! };
}

/** A column whose values are lists. */
interface ListValues {
  name: string;
  /** What one part is called: an item, a word or a character. */
  noun: string;
  rows: (Datum[] | undefined)[];
}

/** The neighbouring pairs are compared one by one among the first items, and after that only in total. */
const PAIRED_ITEMS = 10;

/** Returns features of a list's contents and of its neighbouring items. */
function listFeatures(lists: ListValues): Feature[] {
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
function orderFeatures(lists: ListValues, sample: PooledSample): Feature[] {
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
