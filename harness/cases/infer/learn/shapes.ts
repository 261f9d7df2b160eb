// This file learns the shape of one place in the input from its samples and its declared type.
import { groupBy } from '../../../model/group-by.js';
import type { TypeShape } from '../../../model/signature.js';
import { isKind, isTagged, isUndefined, UNDEFINED, type ObjectValue, type Value } from '../../../model/value.js';
import { distinct, keyOf, times } from '../../values.js';
import { decode } from '../shapes/codecs.js';
import {
  choice,
  coded,
  tupleOf,
  union,
  type Codec,
  type ListShape,
  type Shape,
  type TupleShape,
} from '../shapes/shape.js';
import { inside, named, type InputClues } from './clues.js';
import { isTextGrid, learnTraits, lengthsOf } from './lists.js';
import { learnNumber } from './numbers.js';
import { learnRelations } from './relations.js';
import { learnText } from './texts.js';

const MOST_DEPTH = 12;
const LONGEST_TUPLE = 4;
export const UNKNOWN: TypeShape = { kind: 'unknown' };

/** Samples of one category are learnt together. A `constant` is never varied. */
type ValueCategory = 'number' | 'string' | 'boolean' | 'bigint' | 'array' | 'object' | 'map' | 'set' | 'constant';

/** A shape with no values stands for a type that nothing can be made for, such as a callback with no sample. */
export function learnShape(samples: Value[], type: TypeShape, clues: InputClues): Shape {
  if (clues.depth > MOST_DEPTH) return choice(distinct(samples));
  const options = type.kind === 'union' ? type.options : [type];
  const isSpeltOut = samples.some((sample) => isKind(sample, 'expression'));
  const listed = options.flatMap((option) => listedValues(option, isSpeltOut));
  const groups = groupBy(samples, (sample) =>
    listed.some((each) => keyOf(each) === keyOf(sample)) ? 'constant' : categoryOf(sample),
  );
  const constants = distinct([...listed, ...(groups.get('constant') ?? [])]);
  groups.delete('constant');
  // If a sample had to be written as code, such as a tree with methods, plain data of its type cannot replace it. A
  // declared type that no sample has, as in a wrong JSDoc comment, is not drawn either.
  const isShownOtherwise = options.length === 1 && (isSpeltOut || groups.size > 0);
  const declared = isShownOtherwise ? [] : options.flatMap(categoryOfType);
  if (samples.length === 0 && type.kind === 'unknown') declared.push('number');
  const categories = [...new Set<ValueCategory>([...groups.keys(), ...declared])];
  const shapes = categories.map((category) => {
    const types = options.filter((option) => categoryOfType(option)[0] === category);
    return learnCategory(category, groups.get(category) ?? [], types, clues);
  });
  const all = [...shapes, choice(constants)].filter((shape) => !isEmpty(shape));
  return all.length > 0 ? union(all) : choice([]);
}

function listedValues(type: TypeShape, isSpeltOut: boolean): Value[] {
  if (type.kind === 'literal') return [isSpeltOut && type.code ? { kind: 'expression', code: type.code } : type.value];
  return type.kind === 'null' ? [null] : type.kind === 'undefined' ? [UNDEFINED] : [];
}

function categoryOfType({ kind }: TypeShape): ValueCategory[] {
  if (kind === 'tuple' || kind === 'record') return [kind === 'tuple' ? 'array' : 'object'];
  return ['unknown', 'literal', 'union', 'other', 'null', 'undefined'].includes(kind) ? [] : [kind as ValueCategory];
}

function learnCategory(category: ValueCategory, samples: Value[], types: TypeShape[], clues: InputClues): Shape {
  const [type = UNKNOWN] = types;
  const decoded = <Inner>(codec: Codec): Inner[] => samples.map((sample) => decode(codec, sample) as Inner);
  switch (category) {
    case 'number':
      return learnNumber(samples as number[], clues);
    case 'string':
      return learnText(samples as string[], clues);
    case 'bigint':
      return coded({ kind: 'bigint' }, learnNumber(decoded({ kind: 'bigint' }), clues));
    case 'array':
      return learnArray(samples as Value[][], types.length > 1 && samples.length > 0 ? UNKNOWN : type, clues);
    case 'set':
      return coded(
        { kind: 'set' },
        keyed(learnList(decoded({ kind: 'set' }), type.kind === 'set' ? type.items : UNKNOWN, clues), 'items'),
      );
    case 'map':
      return learnTable({ kind: 'map' }, decoded({ kind: 'map' }), type, clues);
    case 'object':
      return learnObjects(samples as ObjectValue[], types, clues);
    default:
      return choice([false, true]);
  }
}

const itemNames = (count: number): string[] => times(count, (at) => `item ${at + 1}`);

function learnArray(lists: Value[][], type: TypeShape, clues: InputClues): Shape {
  const width = type.kind === 'tuple' ? type.items.length : (lists[0]?.length ?? 0);
  const isOneWidth = lists.every(({ length }) => length === width);
  const itemType = type.kind === 'array' ? type.items : UNKNOWN;
  if (isOneWidth && (type.kind === 'tuple' || looksLikeTuples(lists, clues))) {
    const types = type.kind === 'tuple' ? type.items : times(width, () => itemType);
    return learnTuple(lists, types, itemNames(width), inside(clues));
  }
  if (isTokens(lists.flat())) return learnTokens(lists, clues);
  // A generic function is shown with numbers and with strings, and is not meant for a mix of them.
  const byCategory = groupBy(
    lists.filter(({ length }) => length > 0),
    (list) => distinct(list.map(categoryOf)).sort().join(),
  );
  const hasMixedList = [...byCategory.keys()].some((categories) => categories.includes(','));
  if (byCategory.size < 2 || hasMixedList || itemType.kind === 'union') return learnList(lists, itemType, clues);
  const empty = lists.filter(({ length }) => length === 0);
  return union([...byCategory.values()].map((group) => learnList([...group, ...empty], itemType, clues)));
}

const isOperator = (token: Value): boolean => typeof token === 'string' && /^[-+*/^%()]$/.test(token);

function isTokens(items: Value[]): boolean {
  const isOperand = (item: Value): boolean => /^-?\d+$/.test(String(item));
  return items.some(isOperator) && items.some(isOperand) && items.every((item) => isOperator(item) || isOperand(item));
}

/** The tokens of an arithmetic expression keep the layout of a sample, since few orders of them are valid. */
function learnTokens(lists: Value[][], clues: InputClues): Shape {
  const isBracket = (token: Value): boolean => token === '(' || token === ')';
  const ofKind = (test: (token: Value) => boolean): Shape =>
    learnShape(lists.flat().filter(test), UNKNOWN, inside(clues));
  const operands = ofKind((token) => !isOperator(token));
  const operators = ofKind((token) => isOperator(token) && !isBracket(token));
  const shapeOf = (token: Value): Shape =>
    isBracket(token) ? choice([token]) : isOperator(token) ? operators : operands;
  return union(lists.map((tokens) => tupleOf(tokens.map(shapeOf), itemNames(tokens.length))));
}

/** Recognises pairs, and short arrays in which each position has its own type. */
function looksLikeTuples(lists: Value[][], { depth }: InputClues): boolean {
  const categories = distinct(lists.map((list) => list.map(categoryOf)));
  const [first = []] = categories;
  const isMixed = categories.length === 1 && new Set(first).size > 1 && first.length <= LONGEST_TUPLE;
  return lists.length >= 2 && (isMixed || (first.length === 2 && (depth > 0 || !first.includes('array'))));
}

function learnList(lists: Value[][], itemType: TypeShape, clues: InputClues): ListShape {
  const isRow = isTextGrid(lists);
  const items = learnShape(lists.flat(), itemType, { ...inside(clues), isRow });
  const isNested = items.kind === 'list';
  const own = isNested ? { ...clues, depth: 1 } : clues;
  const [min, max] = lengthsOf(lists, isNested ? 3 : 8, own);
  const traits = learnTraits(lists, items, { ...own, isRow });
  return { kind: 'list', items, min, max: isEmpty(items) ? 0 : max, traits };
}

export function learnTuple(rows: Value[][], types: TypeShape[], names: string[], clues: InputClues): TupleShape {
  const column = (at: number): Value[] => rows.map((row) => row[at]!);
  const isNumbered = names.every((name) => /^item \d/.test(name));
  const items = names.map((_, at) =>
    learnShape(column(at), types[at] ?? UNKNOWN, isNumbered ? clues : named(clues, names, at)),
  );
  const tuple = tupleOf(items, names);
  return { ...tuple, relations: learnRelations(rows, tuple, clues) };
}

/** Adapts a list for a Set, Map or record: the keys must be distinct, and the samples' order and size mean nothing. */
function keyed(list: ListShape, column: 'items' | 0): ListShape {
  const valueTraits = list.traits.filter((trait) => trait.kind === 'distinct' && trait.column === 1);
  return { ...list, traits: [{ kind: 'distinct', column }, ...valueTraits] };
}

function learnTable(codec: Codec, tables: Value[][], type: TypeShape, clues: InputClues): Shape {
  const [keys, values] = 'keys' in type ? [type.keys, type.values] : [UNKNOWN, UNKNOWN];
  const pairs = learnList(tables, { kind: 'tuple', items: [keys, values] }, clues);
  if (pairs.items.kind !== 'tuple') return choice([]);
  const [key, value] = pairs.items.items as [Shape, Shape];
  const isNumbered = codec.kind === 'record' && keys.kind === 'number';
  const keyShape = isNumbered
    ? learnText([...tables.flat().map((pair) => (pair as [string, Value])[0]), '1', '2'], inside(clues))
    : key;
  const items = tupleOf([keyShape, value], ['key', 'value']);
  return coded(codec, keyed({ ...pairs, items }, 0));
}

function learnObjects(objects: ObjectValue[], types: TypeShape[], clues: InputClues): Shape {
  const declared = types.filter((type) => type.kind === 'object');
  if (declared.length > 0) {
    const samplesOf = (fields: DeclaredField[]): ObjectValue[] => objects.filter((object) => isOfType(object, fields));
    return union(declared.map(({ fields }) => learnFields(samplesOf(fields), fields, clues)));
  }
  const layouts = groupBy(objects, ({ fields }) => keyOf(fields.map(([name]) => name).sort()));
  const names = objects.flatMap(({ fields }) => fields.map(([name]) => name));
  const isNamedInCode = names.some((name) => name.length > 1 && clues.constants.names.includes(name));
  const isRecord = types[0]?.kind === 'record' || (layouts.size > 1 && !isNamedInCode);
  if (isRecord) {
    const type: TypeShape = types[0] ?? { kind: 'record', keys: { kind: 'string' }, values: UNKNOWN };
    const tables = objects.map(({ fields }) => fields);
    return learnTable({ kind: 'record' }, tables, type, clues);
  }
  const fieldsOf = ({ fields }: ObjectValue): DeclaredField[] =>
    fields.map(([name]) => ({ name, type: UNKNOWN, optional: false }));
  return union([...layouts.values()].map((group) => learnFields(group, fieldsOf(group[0]!), clues)));
}

type DeclaredField = Extract<TypeShape, { kind: 'object' }>['fields'][number];

/** Tells the members of a union apart, by their fields and their tags. */
function isOfType(object: ObjectValue, fields: DeclaredField[]): boolean {
  const given = new Map(object.fields.filter(([, value]) => !isUndefined(value)));
  return fields.every(({ name, type, optional }) =>
    given.has(name) ? type.kind !== 'literal' || type.value === given.get(name) : optional,
  );
}

function learnFields(objects: ObjectValue[], fields: DeclaredField[], clues: InputClues): Shape {
  const shown = objects.flatMap((object) => object.fields.map(([name]) => name));
  const names = [...new Set([...fields.map(({ name }) => name), ...shown])];
  const codec: Codec = { kind: 'object', names };
  const types = fields.map(({ type, optional }) => (optional ? orAbsent(type) : type));
  const rows = objects.map((object) => decode(codec, object) as Value[]);
  return coded(codec, learnTuple(rows, types, names, inside(clues)));
}

function categoryOf(value: Value): ValueCategory {
  if (Array.isArray(value)) return 'array';
  if (!isTagged(value)) return value === null ? 'constant' : (typeof value as ValueCategory);
  if (value.kind === 'bigint') return Number.isSafeInteger(Number(value.text)) ? 'bigint' : 'constant';
  return value.kind === 'object' || value.kind === 'map' || value.kind === 'set' ? value.kind : 'constant';
}

export function orAbsent(type: TypeShape): TypeShape {
  return { kind: 'union', options: [...(type.kind === 'union' ? type.options : [type]), { kind: 'undefined' }] };
}

export function isEmpty(shape: Shape): boolean {
  if (shape.kind === 'coded') return isEmpty(shape.inner);
  if (shape.kind === 'tuple') return shape.items.some(isEmpty);
  if (shape.kind === 'list') return shape.min > 0 && isEmpty(shape.items);
  return shape.kind === 'union' ? shape.options.every(isEmpty) : shape.kind === 'choice' && shape.values.length === 0;
}
