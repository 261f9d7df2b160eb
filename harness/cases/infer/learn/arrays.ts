import { groupBy } from '../../../model/group-by.js';
import type { TypeShape } from '../../../model/signature.js';
import type { Value } from '../../../model/value.js';
import { distinct, times } from '../../values.js';
import { choice, union, type ListShape, type Shape, type TupleShape } from '../shapes/shape.js';
import { categoryOf, isEmpty, UNKNOWN, type Learn } from './categories.js';
import { inside, named, type InputClues } from './clues.js';
import { isTextGrid, learnTraits, lengthsOf } from './lists.js';
import { learnRelations } from './relations.js';

const LONGEST_TUPLE = 4;

export function learnArray(lists: Value[][], type: TypeShape, clues: InputClues, learn: Learn): Shape {
  const width = type.kind === 'tuple' ? type.items.length : (lists[0]?.length ?? 0);
  const isOneWidth = lists.every(({ length }) => length === width);
  const itemType = type.kind === 'array' ? type.items : UNKNOWN;
  if (isOneWidth && (type.kind === 'tuple' || looksLikeTuples(lists, clues))) {
    const types = type.kind === 'tuple' ? type.items : times(width, () => itemType);
    return learnTuple(
      lists,
      types,
      times(width, (at) => `item ${at + 1}`),
      inside(clues),
      learn,
    );
  }
  if (isTokens(lists.flat())) return learnTokens(lists, clues, learn);
  // A generic function is shown with numbers and with strings, and is not meant for a mix of them.
  const byCategory = groupBy(
    lists.filter(({ length }) => length > 0),
    (list) => distinct(list.map(categoryOf)).sort().join(),
  );
  if (
    byCategory.size < 2 ||
    [...byCategory.keys()].some((categories) => categories.includes(',')) ||
    itemType.kind === 'union'
  )
    return learnList(lists, itemType, clues, learn);
  const empty = lists.filter(({ length }) => length === 0);
  return union([...byCategory.values()].map((group) => learnList([...group, ...empty], itemType, clues, learn)));
}

const isOperator = (token: Value): boolean => typeof token === 'string' && /^[-+*/^%()]$/.test(token);

function isTokens(items: Value[]): boolean {
  const isOperand = (item: Value): boolean => /^-?\d+$/.test(String(item));
  return items.some(isOperator) && items.some(isOperand) && items.every((item) => isOperator(item) || isOperand(item));
}

/** The tokens of a sum keep the layout of a sample, since only some orders of them mean anything. */
function learnTokens(lists: Value[][], clues: InputClues, learn: Learn): Shape {
  const isBracket = (token: Value): boolean => token === '(' || token === ')';
  const ofKind = (test: (token: Value) => boolean): Shape => learn(lists.flat().filter(test), UNKNOWN, inside(clues));
  const [operands, operators] = [
    ofKind((token) => !isOperator(token)),
    ofKind((token) => isOperator(token) && !isBracket(token)),
  ];
  const layoutOf = (tokens: Value[]): Shape => ({
    kind: 'tuple',
    items: tokens.map((token) => (isBracket(token) ? choice([token]) : isOperator(token) ? operators : operands)),
    names: tokens.map((_, at) => `item ${at + 1}`),
    relations: [],
  });
  return union(lists.map(layoutOf));
}

/** Pairs inside a list, or short arrays whose places each have a type of their own. */
function looksLikeTuples(lists: Value[][], { depth }: InputClues): boolean {
  const categories = distinct(lists.map((list) => list.map(categoryOf)));
  const [first = []] = categories;
  const isMixed = categories.length === 1 && new Set(first).size > 1 && first.length <= LONGEST_TUPLE;
  return lists.length >= 2 && (isMixed || (first.length === 2 && (depth > 0 || !first.includes('array'))));
}

export function learnList(lists: Value[][], itemType: TypeShape, clues: InputClues, learn: Learn): ListShape {
  const isRow = isTextGrid(lists);
  const items = learn(lists.flat(), itemType, { ...inside(clues), isRow });
  const isNested = items.kind === 'list';
  const own = isNested ? { ...clues, depth: 1 } : clues;
  const [min, max] = lengthsOf(lists, isNested ? 3 : 8, own);
  return {
    kind: 'list',
    items,
    min,
    max: isEmpty(items) ? 0 : max,
    traits: learnTraits(lists, items, { ...own, isRow }),
  };
}

export function learnTuple(
  rows: Value[][],
  types: TypeShape[],
  names: string[],
  clues: InputClues,
  learn: Learn,
): TupleShape {
  const column = (at: number): Value[] => rows.map((row) => row[at]!);
  const isNumbered = names.every((name) => /^item \d/.test(name));
  const items = names.map((_, at) =>
    learn(column(at), types[at] ?? UNKNOWN, isNumbered ? clues : named(clues, names, at)),
  );
  const tuple: TupleShape = { kind: 'tuple', items, names, relations: [] };
  return { ...tuple, relations: learnRelations(rows, tuple, clues) };
}
