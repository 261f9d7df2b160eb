import type { Value } from '../../../model/value.js';
import { distinct, lengthOf, sum, times } from '../../values.js';
import type { ListColumn, Shape, Trait } from '../shapes/shape.js';
import { cellsOf, columnOf, hasTrait } from '../shapes/traits.js';
import type { InputClues } from './clues.js';
import { statedLimits } from './stated-ranges.js';

const LONGEST = 60;
/** Samples that are all longer than this test speed, and say little about the shortest valid input. */
const HIGHEST_FLOOR = 100;
const FLOOR_OF_LONG_SAMPLES = 20;
const LONGEST_OF_ALL = 500;
const LONGEST_INNER = 20;
const LONGEST_NAMED_LENGTH = 40;
const MOST_COLUMNS = 4;

/**
 * Returns a range from the shortest sample to a little past the longest, and past any length that the reference names.
 * The length `enough` is taken to be valid even if every sample is longer.
 */
export function lengthsOf(lists: unknown[][], usual: number, clues: InputClues, enough = Infinity): [number, number] {
  const shown = lists.reduce((most, { length }) => Math.max(most, length), 0);
  const shortest = lists.reduce((least, { length }) => Math.min(least, length), shown);
  const [low, high] = lists.length > 0 ? statedLimits('length', [shortest, shown], clues) : [0, Infinity];
  const leastWidened = /\b(non ?empty|(not|never) (be )?empty)\b/.test(clues.task) ? Math.min(1, shortest) : 0;
  const floor = lists.length === 0 ? 1 : shortest > HIGHEST_FLOOR ? FLOOR_OF_LONG_SAMPLES : shortest;
  const min = clues.widening === 'short' ? leastWidened : Math.min(floor, enough);
  // One very long sample is a test of speed. If all the samples are long, long inputs are part of the task.
  const ceiling = clues.depth > 0 && shortest > HIGHEST_FLOOR ? 2 * LONGEST_INNER : LONGEST_OF_ALL;
  const longest = Math.min(shown, ceiling, Math.max(shortest, clues.depth > 0 ? LONGEST_INNER : LONGEST));
  return [
    Math.max(min, Math.min(Math.ceil(low), longest)),
    Math.min(longestDrawn(longest, usual, clues), Math.floor(high)),
  ];
}

function longestDrawn(longest: number, usual: number, { constants, depth, siblings }: InputClues): number {
  if (depth > 3) return Math.max(longest, 2);
  if (depth > 0) return Math.max(longest + 1, Math.min(usual, 5));
  // With several inputs, a plain recursive solution takes time exponential in their sum.
  if (siblings.length > 0) return Math.max(longest, usual);
  const named = constants.numbers.filter(
    (constant) => Number.isInteger(constant) && constant <= Math.min(LONGEST_NAMED_LENGTH, 3 * usual),
  );
  return Math.max(longest + 2, usual + 2, ...named.map((constant) => constant + 2));
}

/** Finds a length that all the samples share. The rule is soft, except for the side of a grid. */
export function sharedLength(lists: unknown[][], { widening, isRow, depth }: InputClues): Trait[] {
  const length = lists[0]?.length ?? 0;
  const isShared = distinct(lists).length >= 2 && length > 0 && lists.every((list) => list.length === length);
  return isShared && length <= (depth > 0 ? HIGHEST_FLOOR : LONGEST_OF_ALL) && widening !== 'short'
    ? [{ kind: 'length', length, ...(!isRow && { soft: true }) }]
    : [];
}

/** Three samples whose lengths are all multiples of three or more are seldom so by chance. */
export function sharedStep(lists: unknown[][], { isRow }: InputClues): Trait[] {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  const lengths = distinct(lists).flatMap(({ length }) => length || []);
  const step = lengths.reduce(divisor, 0);
  const isShown = step >= 3 && new Set(lengths).size > 1 && (isRow || lengths.length >= 3);
  return isShown ? [{ kind: 'multiple', step, ...(!isRow && { soft: true }) }] : [];
}

/** Whether each sample is rows of text of one width. Plain words may be of one length by chance. */
export function isTextGrid(lists: Value[][]): boolean {
  const rows = lists.flat();
  return (
    rows.every((row) => typeof row === 'string') &&
    !rows.every((row) => /^([A-Z]?[a-z]*|.)$/.test(row)) &&
    layoutOf(lists).length > 0
  );
}

/** Keeps the traits that every list has. */
export function sharedBy(lists: Value[][], traits: Trait[]): Trait[] {
  return traits.filter((trait) => lists.every((list) => hasTrait(list, trait)));
}

/** Finds the traits that all the samples have, and that a random list is unlikely to have. */
export function learnTraits(lists: Value[][], items: Shape, clues: InputClues): Trait[] {
  const sortings = columnsOf(lists.flat()).flatMap((column) => orders(lists, column));
  return [
    ...sharedLength(lists, clues),
    ...layoutOf(lists, items),
    ...sharedBy(lists, indexRanges(lists)),
    ...sharedBy(lists, /digit/.test(clues.name) ? [{ kind: 'no-leading-zero', alone: false }] : []),
    ...noRepeats(lists, clues),
    ...sharedBy(lists, sortings).slice(0, 1),
  ];
}

/** Items may repeat only if a sample or the prompt has repeats. Booleans may always repeat. */
export function noRepeats(lists: Value[][], clues: InputClues): Trait[] {
  if (mayRepeat(clues) || !lists.some(({ length }) => length > 1)) return [];
  const items = lists.flat();
  const traits = columnsOf(items)
    .filter((column) => !columnOf(items, column).some((cell) => typeof cell === 'boolean'))
    .map((column): Trait => ({ kind: 'distinct', column, soft: true }));
  return sharedBy(lists, traits);
}

function mayRepeat({ task, widening }: InputClues): boolean {
  const isRuledOut =
    /\b(distinct|different|unique) (\w+ )?(numbers|integers|values|elements|items)\b|\bare (all )?(distinct|different|unique)\b/.test(
      task,
    ) || /\b(no|not|never|without)( \w+){0,2} (duplicat\w+|repeat\w*|twice|more than once)\b/.test(task);
  const isAllowed = /\b(duplicates?|repeated|repeats|ties?|tied|stable|more than once|(first|last) occurrence)\b/.test(
    task,
  );
  return !isRuledOut && (isAllowed || widening === 'repeats');
}

function columnsOf(items: Value[]): ListColumn[] {
  if (items.every((item) => typeof item === 'number' || typeof item === 'string')) return ['items'];
  const width = cellsOf(items[0] ?? []).length;
  // Long arrays are the rows of a grid. Records of any width have columns, and their key is among the first.
  const isTable =
    (width <= MOST_COLUMNS || !items.some(Array.isArray)) && items.every((item) => cellsOf(item).length === width);
  return ['leaves', ...(isTable ? times(Math.min(width, MOST_COLUMNS), (at) => at) : [])];
}

/** The samples count as sorted only if they rise or fall at least twice. */
function orders(lists: Value[][], column: ListColumn): Trait[] {
  const steps = sum(lists.map((list) => Math.max(0, distinct(columnOf(list, column)).length - 1)));
  return steps < 2 ? [] : [false, true].map((descending) => ({ kind: 'sorted', column, descending }));
}

/** Finds whether all the samples are square or rectangular. A row of separated text is measured in parts. */
export function layoutOf(lists: Value[][], rows?: Shape): Trait[] {
  const tall = lists.filter(({ length }) => length > 1);
  if (tall.length === 0 || lists.flat().some((row) => lengthOf(row) === undefined)) return [];
  if (lists.flat().every((row) => typeof row === 'string' && row.length === 1)) return [];
  const separators = rows?.kind === 'coded' && rows.codec.kind === 'separated' ? [rows.codec.separator] : [];
  const layouts = [...separators, undefined].flatMap((separator): Trait[] => [
    { kind: 'square', separator },
    { kind: 'rectangular', separator },
  ]);
  return sharedBy(lists, layouts).slice(0, 1);
}

/** Items count as indexes only if the largest in each sample is close to its length, as in a permutation. */
function indexRanges(lists: Value[][]): Trait[] {
  const filled = lists.filter(({ length }) => length > 0);
  const isIndex = (item: Value): boolean => Number.isInteger(item) && (item as number) >= 0;
  if (filled.length < 2 || !filled.flat().every(isIndex) || new Set(filled.flat()).size < 3) return [];
  const slacks = filled.map((list) => (list as number[]).reduce((a, b) => Math.max(a, b)) - list.length);
  const slack = Math.max(...slacks);
  const isReached = slacks.every((each) => each >= slack - 1);
  return Math.abs(slack) <= 1 && isReached ? [{ kind: 'indexes', slack, soft: true }] : [];
}
