// Guesses at how the sizes of two items of a tuple compare.
import type { Value } from '../../../model/value.js';
import { measure } from '../shapes/relations.js';
import type { Measure, Relation, Shape, TupleShape } from '../shapes/shape.js';
import { wordsOf } from './clues.js';

export type SizeRelation = Extract<Relation, { kind: 'compare' }>;

type OperatorAndOffset = [operator: SizeRelation['operator'], offset: number];

const EQUAL: OperatorAndOffset = ['=', 0];
const ONE_LESS: OperatorAndOffset = ['=', -1];
const LESS: OperatorAndOffset = ['<=', -1];
const AT_MOST: OperatorAndOffset = ['<=', 0];

const ROW_NAME = /^(r|y)$|\brow\b/;
const COLUMN_NAME = /^(c|x)$|\b(col|column)\b/;
const INDEX_NAME = /^(i|j|x|y|r|c|lo|hi|low|high|left|right|from)$|\b(index|idx|pos|position|row|col|column|start)\b/;
const AXIS_NAME = /\b(rows?|cols?|columns?|width|height|price|weight)\b/;

export function isIndexOrCountName(name: string): boolean {
  return /^(i|j|k)$|\b(index|idx|pos|position|row|col|column|size|count|length|times|steps)\b/.test(wordsOf(name));
}

/** Two items of a tuple, and the samples of the whole. */
export interface Pair {
  rows: Value[][];
  tuple: TupleShape;
  a: number;
  b: number;
  /** Whether the tuple lies inside an argument, where most likenesses are chance. */
  isInner: boolean;
}

/** Lists of guesses, each from the strictest down. The first of each list that holds is kept. */
export function comparisons(pair: Pair): SizeRelation[][] {
  const isNumber = (at: number): boolean => read(pair, { at, of: 'value' }).length > 0;
  if (isNumber(pair.a) && isNumber(pair.b)) return [orders(pair)];
  // The length of one of a few listed words is no quantity.
  if ([pair.a, pair.b].some((at) => pair.tuple.items[at]!.kind === 'choice')) return [];
  if (isNumber(pair.a)) return bounds(pair);
  const isCount = /^(n|size|count)$/.test(pair.tuple.names[pair.b]!);
  return isNumber(pair.b) ? [guesses(pair, 'largest', 'value', isCount ? [LESS, AT_MOST] : [])] : sizes(pair);
}

function orders(pair: Pair): SizeRelation[] {
  const { a, b, tuple, rows, isInner } = pair;
  const [low, high] = [tuple.items[a]!, tuple.items[b]!];
  const isBoundToHold = low.kind === 'number' && high.kind === 'number' && low.max <= high.min;
  const areAxes = [a, b].some((at) => AXIS_NAME.test(wordsOf(tuple.names[at]!)));
  return guesses(pair, 'value', 'value', isBoundToHold || areAxes || (isInner && rows.length < 2) ? [] : [AT_MOST]);
}

/** A number as an index into a list or text, or a count of its items. */
function bounds(pair: Pair): SizeRelation[][] {
  const { a, b, tuple, rows, isInner } = pair;
  const name = wordsOf(tuple.names[a]!);
  // A count may reach the length even where no sample's does. An index may not.
  const isIndex = INDEX_NAME.test(name) || read(pair, { at: a, of: 'value' }).includes(0);
  const exact = rows.length > 1 ? [EQUAL, ONE_LESS] : [];
  const rules = isInner ? exact : [...exact, ...(isIndex ? [LESS] : []), AT_MOST];
  const ofParts = hasParts(tuple.items[b]!) ? guesses(pair, 'value', 'parts', rules) : [];
  const byLength = [...ofParts, ...guesses(pair, 'value', 'length', rules)];
  if (!isMatrix(pair, b)) return [byLength];
  const byWidth = guesses(pair, 'value', 'width', rules);
  if (name.length === 1) return [byLength, byWidth];
  return ROW_NAME.test(name) ? [byLength] : COLUMN_NAME.test(name) ? [byWidth] : [byLength, byWidth];
}

function sizes(pair: Pair): SizeRelation[][] {
  const { a, b, isInner } = pair;
  if (read(pair, { at: a, of: 'length' }).every((length) => length === 1)) return [];
  const equal = a > b ? [EQUAL] : [];
  const uneven = pair.rows.length > 2 && pair.rows.every((row) => Array.isArray(row[a])) ? [ONE_LESS] : [];
  const byLength = guesses(pair, 'length', 'length', isInner ? equal : [...equal, ...uneven, AT_MOST]);
  if ([a, b].every((at) => hasParts(pair.tuple.items[at]!)) && pair.rows.length > 1)
    return [[...guesses(pair, 'parts', 'parts', isInner ? equal : []), ...byLength]];
  if (!isMatrix(pair, b)) return [byLength];
  return [byLength, [...guesses(pair, 'width', 'width', equal), ...guesses(pair, 'length', 'width', [EQUAL])]];
}

function guesses(pair: Pair, from: Measure['of'], to: Measure['of'], rules: OperatorAndOffset[]): SizeRelation[] {
  const left: Measure = { at: pair.a, of: from };
  const right: Measure = { at: pair.b, of: to };
  const samples = [read(pair, left), read(pair, right)];
  const isKnown = samples.every(({ length }) => length >= Math.min(2, pair.rows.length));
  const areCounts = samples.flat().every((each) => Number.isInteger(each) && each >= 0);
  if (!isKnown || (from !== to && !areCounts)) return [];
  return rules.map(([operator, offset]) => {
    const areEqualLengths = operator === '=' && offset === 0 && from !== 'value';
    return { kind: 'compare', left, right, operator, offset, ...(!areEqualLengths && { soft: true }) };
  });
}

function read({ rows, tuple }: Pair, what: Measure): number[] {
  return rows.flatMap((row) => measure(row, what, tuple.items) ?? []);
}

function hasParts(shape: Shape): boolean {
  return shape.kind === 'coded' && shape.inner.kind === 'list' && shape.codec.kind !== 'characters';
}

function isMatrix({ rows }: Pair, at: number): boolean {
  return rows.every((row) => Array.isArray(row[at]) && row[at].every(Array.isArray));
}
