import type { Value } from '../../../model/value.js';
import { distinct, leavesOf, lengthOf, sum, times } from '../../values.js';
import type { Column, Trait } from '../shapes/shape.js';
import { columnOf, hasTrait } from '../shapes/traits.js';
import { speaksOfTies, type Clues } from './clues.js';

const LONGEST = 60;
const LONGEST_INNER = 20;
const LONGEST_MARK = 40;
const MOST_COLUMNS = 4;

/** From one item (none, if that is shown) to a little past the samples, and past any length that the code names. */
export function lengthsOf(lists: unknown[][], usual: number, { constants, depth, siblings }: Clues): [number, number] {
  const shown = lists.reduce((most, { length }) => Math.max(most, length), 0);
  // One very long sample is about speed. Where all are long, that is the task.
  const shortest = lists.reduce((least, { length }) => Math.min(least, length), shown);
  const longest = Math.min(shown, Math.max(shortest, depth > 0 ? LONGEST_INNER : LONGEST));
  const min = lists.some(({ length }) => length === 0) ? 0 : 1;
  if (depth > 3) return [min, Math.max(longest, 2)];
  if (depth > 0) return [min, Math.max(longest + 1, Math.min(usual, 5))];
  // With several inputs, a plain recursive solution takes time exponential in their sum.
  if (siblings.length > 0) return [min, Math.max(longest, usual)];
  const marks = constants.numbers.filter((mark) => Number.isInteger(mark) && mark <= Math.min(LONGEST_MARK, 3 * usual));
  return [min, Math.max(longest + 2, usual + 2, ...marks.map((mark) => mark + 2))];
}

export function sameLength(lists: unknown[][]): Trait[] {
  const length = lists[0]?.length ?? 0;
  const isShared = distinct(lists).length >= 2 && length > 0 && lists.every((list) => list.length === length);
  return isShared ? [{ kind: 'length', length, soft: true }] : [];
}

/** What holds for all the sample lists, and is unlikely to hold for a random one. */
export function learnTraits(lists: Value[][], clues: Clues): Trait[] {
  const holds = (trait: Trait): boolean => lists.every((list) => hasTrait(list, trait));
  const columns = columnsOf(lists.flat());
  const sorted = columns.flatMap((column) => orders(lists, column)).find(holds);
  const distinctness = mayRepeat(clues)
    ? []
    : columns.map((column): Trait => ({ kind: 'distinct', column, soft: true }));
  const unrepeated = distinctness.filter((trait) => lists.some(({ length }) => length > 1) && holds(trait));
  const layout = layouts(lists).find(holds);
  const indexes = indexRanges(lists).find(holds);
  const digits: Trait = { kind: 'no-leading-zero', alone: false };
  const numeral = /digit/.test(clues.name) && holds(digits) ? digits : undefined;
  return [...sameLength(lists), layout, indexes, numeral, ...unrepeated, sorted].filter((trait) => trait !== undefined);
}

function mayRepeat(clues: Clues): boolean {
  if (
    /\b(distinct|different|unique) (\w+ )?(numbers|integers|values|elements|items)\b|\bno duplicates\b/.test(clues.task)
  )
    return false;
  const isExpected = /\b(duplicates?|repeat\w*|occur\w*|frequen\w*)\b/.test(clues.task) || speaksOfTies(clues);
  return isExpected || clues.repeatsAreHarmless || clues.constants.names.includes('Set');
}

function columnsOf(items: Value[]): Column[] {
  if (items.every((item) => typeof item === 'number' || typeof item === 'string')) return ['items'];
  const width = leavesOf(items[0] ?? []).length;
  const isTable = width <= MOST_COLUMNS && items.every((item) => leavesOf(item).length === width);
  return ['leaves', ...(isTable ? times(width, (at) => at) : [])];
}

/** An order needs two steps up or down to show. */
function orders(lists: Value[][], column: Column): Trait[] {
  const steps = sum(lists.map((list) => Math.max(0, distinct(columnOf(list, column)).length - 1)));
  return steps < 2 ? [] : [false, true].map((descending) => ({ kind: 'sorted', column, descending }));
}

function layouts(lists: Value[][]): Trait[] {
  const tall = lists.filter(({ length }) => length > 1);
  if (tall.length === 0 || lists.flat().some((row) => lengthOf(row) === undefined)) return [];
  const isCharacters = lists.flat().every((row) => typeof row === 'string' && row.length === 1);
  return isCharacters ? [] : [{ kind: 'square' }, { kind: 'rectangular' }];
}

/** Only where the samples reach that bound, as permutations do. */
function indexRanges(lists: Value[][]): Trait[] {
  const filled = lists.filter(({ length }) => length > 0);
  const isIndex = (item: Value): boolean => Number.isInteger(item) && (item as number) >= 0;
  if (filled.length < 2 || !filled.flat().every(isIndex) || new Set(filled.flat()).size < 3) return [];
  const slacks = filled.map((list) => (list as number[]).reduce((a, b) => Math.max(a, b)) - list.length);
  const slack = Math.max(...slacks);
  const isReached = slacks.filter((each) => each >= slack - 1).length === slacks.length;
  return Math.abs(slack) <= 1 && isReached ? [{ kind: 'indexes', slack, soft: true }] : [];
}
