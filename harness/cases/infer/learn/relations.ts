import type { Value } from '../../../model/value.js';
import { distinct, leavesOf } from '../../values.js';
import { isRelated, measure } from '../shapes/admits.js';
import type { Measure, Relation, Shape, TupleShape } from '../shapes/shape.js';
import { wordsOf, type InputClues } from './clues.js';

const MOST_ITEMS = 8;

/** Finds the relations that hold in every sample. Equalities come first, since drawing satisfies them in this order. */
export function learnRelations(rows: Value[][], tuple: TupleShape, clues: InputClues): Relation[] {
  if (rows.length === 0 || tuple.items.length > MOST_ITEMS) return [];
  const holds = (relation: Relation): boolean => rows.every((row) => isRelated(row, relation, tuple.items));
  const dates = possibleDates(rows, tuple).filter(holds);
  if (dates.length > 0) return dates;
  const places = [...tuple.items.keys()];
  const pairs = places.flatMap((a) => places.filter((b) => b !== a).map((b): [number, number] => [a, b]));
  const compared = pairs.flatMap(([a, b]) =>
    comparisons({ rows, tuple, a, b, isInner: clues.depth > 0 }).flatMap((each) => each.find(holds) ?? []),
  );
  const equal = compared.filter(({ operator }) => operator === '=');
  const isSettled = ({ left, right }: SizeRelation): boolean =>
    equal.some((other) => [other.left.at, other.right.at].every((at) => at === left.at || at === right.at));
  const ordered = compared.filter((relation) => relation.operator === '<=' && !isSettled(relation));
  const others = [...pairs.flatMap(([a, b]) => memberships(rows, tuple, a, b)), ...triangles(tuple, clues)];
  return [...equal, ...ordered, ...others.filter(holds)];
}

function memberships(rows: Value[][], { names }: TupleShape, item: number, of: number): Relation[] {
  const types = (at: number): number =>
    distinct(rows.flatMap((row) => leavesOf(row[at]!).map((leaf) => typeof leaf))).length;
  const sameType: Relation[] = item > of && types(item) > 1 && types(of) > 1 ? [{ kind: 'same-type', item, of }] : [];
  const isSame = rows.every((row) => row[item] === row[of]);
  return isSame || isIndexOrCountName(names[item]!)
    ? sameType
    : [...sameType, { kind: 'member', item, of, soft: true }];
}

function triangles({ items }: TupleShape, { task }: InputClues): Relation[] {
  return items.length === 3 && /triang/.test(task) ? [{ kind: 'triangle', soft: true }] : [];
}

/** Recognises a date by the names of the parameters, or by a four-digit year at one end of three numbers. */
function possibleDates(rows: Value[][], { names }: TupleShape): Relation[] {
  const [year, month, day] = [/^(year|y)$/, /^(month|m)$/, /^(day|d)$/].map((name) =>
    names.findIndex((each) => name.test(each)),
  );
  if (month! >= 0 && day! >= 0) return [{ kind: 'date', month: month!, day: day!, ...(year! >= 0 && { year }) }];
  const isYear = (at: number): boolean =>
    rows.every((row) => typeof row[at] === 'string' && /^[12]\d{3}$/.test(row[at]));
  if (isYear(0)) return names.length >= 3 ? [{ kind: 'date', year: 0, month: 1, day: 2 }] : [];
  return isYear(2) ? [0, 1].map((at) => ({ kind: 'date', year: 2, month: at, day: 1 - at })) : [];
}

type SizeRelation = Extract<Relation, { kind: 'compare' }>;

type OperatorAndOffset = [operator: SizeRelation['operator'], offset: number];

const EQUAL: OperatorAndOffset = ['=', 0];
const ONE_LESS: OperatorAndOffset = ['=', -1];
const LESS: OperatorAndOffset = ['<=', -1];
const AT_MOST: OperatorAndOffset = ['<=', 0];

const ROW_NAME = /^(r|y)$|\brow\b/;
const COLUMN_NAME = /^(c|x)$|\b(col|column)\b/;
const INDEX_NAME = /^(i|j|x|y|r|c|lo|hi|low|high|left|right|from)$|\b(index|idx|pos|position|row|col|column|start)\b/;
const AXIS_NAME = /\b(rows?|cols?|columns?|width|height|price|weight)\b/;

function isIndexOrCountName(name: string): boolean {
  return /^(i|j|k)$|\b(index|idx|pos|position|row|col|column|size|count|length|times|steps)\b/.test(wordsOf(name));
}

/** A pair names two items of a tuple by their indexes, and holds the samples of the whole tuple. */
interface Pair {
  rows: Value[][];
  tuple: TupleShape;
  a: number;
  b: number;
  /** Whether the tuple lies inside an argument, where most relations hold only by chance. */
  isInner: boolean;
}

/** Guesses how the sizes of two items compare. Each list starts with the strictest, and the first to hold is kept. */
function comparisons(pair: Pair): SizeRelation[][] {
  const isNumber = (at: number): boolean => read(pair, { at, of: 'value' }).length > 0;
  if (isNumber(pair.a) && isNumber(pair.b)) return [orders(pair)];
  // The length of a word from a fixed set means nothing.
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

/** Guesses that a number is an index into a list or text, or a count of its items. */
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
