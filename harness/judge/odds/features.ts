// This file chooses the features to compare. Every choice looks only at the pooled sample, which keeps the test exact.
import { showMember } from '../../model/show.js';
import { typeOf } from '../value-facts.js';
import { choice, quantity, wholeValue, type Feature } from './feature.js';
import { listFeatures, orderFeatures, type ListValues } from './list-features.js';
import { varies, type PooledSample, type SampleColumn } from './sample.js';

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
