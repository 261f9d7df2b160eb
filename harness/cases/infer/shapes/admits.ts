import { codeUnitOrder } from '../../../model/code-unit-order.js';
import { childrenOf, isKind, isUndefined, type Value } from '../../../model/value.js';
import { allFit } from '../../schema/schema.js';
import { isDistinct, keyOf, leavesOf, lengthOf } from '../../values.js';
import { decode, decodeAll } from './codecs.js';
import type { ListColumn, Measure, NumberShape, Relation, Shape, Trait } from './shape.js';

/** Says whether a value fits a shape. Every drawn, varied or shrunk input must pass this check. */
export function admits(shape: Shape, value: Value): boolean {
  switch (shape.kind) {
    case 'choice':
      if (typeof value !== 'object') return shape.values.includes(value);
      return shape.values.some((each) => keyOf(each) === keyOf(value));
    case 'number':
      return typeof value === 'number' && value >= shape.min && value <= shape.max && rounded(shape, value) === value;
    case 'list':
      if (!Array.isArray(value) || value.length < shape.min || value.length > shape.max) return false;
      return value.every((item) => admits(shape.items, item)) && shape.traits.every((trait) => hasTrait(value, trait));
    case 'tuple':
      if (!Array.isArray(value) || value.length !== shape.items.length) return false;
      if (!shape.items.every((item, at) => admits(item, value[at]!))) return false;
      return shape.relations.every((relation) => isRelated(value, relation, shape.items));
    case 'schemas':
      return Array.isArray(value) && allFit(shape.args, value);
    case 'union':
      return shape.options.some((option) => admits(option, value));
    case 'coded': {
      const inner = decode(shape.codec, value);
      return inner !== undefined && admits(shape.inner, inner);
    }
  }
}

export function rounded({ decimals }: NumberShape, value: number): number {
  return (decimals === 0 ? Math.round(value) : Number(value.toFixed(decimals))) + 0;
}

/** A relation says nothing about an argument that was left out, or about the width of an empty matrix. */
export function isRelated(values: Value[], relation: Relation, shapes: Shape[]): boolean {
  const read = (at: number): number => measure(values, { at, of: 'value' }, shapes) ?? NaN;
  switch (relation.kind) {
    case 'compare': {
      const [left, right] = [measure(values, relation.left, shapes), measure(values, relation.right, shapes)];
      if (left === undefined || right === undefined) return true;
      return relation.operator === '=' ? left === right + relation.offset : left <= right + relation.offset;
    }
    case 'member':
      return isMember(values[relation.item]!, values[relation.of]!);
    case 'same-type': {
      const leaves = leavesOf([values[relation.item]!, values[relation.of]!]).filter((leaf) => !isUndefined(leaf));
      return leaves.every((leaf) => typeof leaf === typeof leaves[0]);
    }
    case 'triangle': {
      const [a, b, c] = [read(0), read(1), read(2)];
      return a + b > c && a + c > b && b + c > a;
    }
    case 'date': {
      const year = relation.year === undefined ? 1 : read(relation.year);
      const [month, day] = [read(relation.month), read(relation.day)];
      return month >= 1 && month <= 12 && day >= 1 && day <= new Date(Date.UTC(year, month, 0)).getUTCDate();
    }
  }
}

export function measure(values: Value[], { at, of }: Measure, shapes: Shape[]): number | undefined {
  const value = values[at]!;
  switch (of) {
    case 'value': {
      const inner = decodeAll(shapes[at]!, value);
      return typeof inner === 'number' ? inner : undefined;
    }
    case 'length':
      return lengthOf(value);
    case 'parts': {
      const inner = decodeAll(shapes[at]!, value);
      return Array.isArray(inner) ? inner.length : undefined;
    }
    case 'width':
      return Array.isArray(value) && value.length > 0 ? lengthOf(value[0]!) : undefined;
    case 'largest': {
      const leaves = Array.isArray(value) ? leavesOf(value) : [];
      const numbers = leaves.filter((leaf) => typeof leaf === 'number');
      return numbers.length > 0 ? numbers.reduce((a, b) => Math.max(a, b)) : undefined;
    }
  }
}

/** Returns what can be searched for in a value: the items of a list at any depth, and the keys of an object. */
export function membersOf(whole: Value): Value[] {
  if (typeof whole === 'string') return [...whole];
  const keys = typeof whole === 'object' && whole && 'fields' in whole ? whole.fields.map(([name]) => name) : [];
  return [
    ...keys,
    ...childrenOf(whole).flatMap((child) => (childrenOf(child).length > 0 ? [child, ...membersOf(child)] : [child])),
  ];
}

function isMember(item: Value, whole: Value): boolean {
  if (typeof whole === 'string') return typeof item === 'string' && whole.includes(item);
  return membersOf(whole).some(
    (member) => member === item || (typeof item === 'object' && keyOf(member) === keyOf(item)),
  );
}

export const OPENERS = '([{<';
export const CLOSERS = ')]}>';

export function hasTrait(items: Value[], trait: Trait): boolean {
  switch (trait.kind) {
    case 'sorted':
      return isSorted(columnOf(items, trait.column), trait.descending);
    case 'distinct':
      return isDistinct(columnOf(items, trait.column));
    case 'length':
      return items.length === trait.length;
    case 'holds':
      return items.some((item) => trait.anyOf.includes(item as string));
    case 'indexes':
      return leavesOf(items).every((leaf) => typeof leaf === 'number' && leaf <= items.length + trait.slack);
    case 'multiple':
      return items.length % trait.step === 0;
    case 'rectangular':
      return items.every((row) => widthOf(row, trait.separator) === widthOf(items[0]!, trait.separator));
    case 'square':
      return items.every((row) => widthOf(row, trait.separator) === items.length);
    case 'balanced':
      return isBalanced(items as string[]);
    case 'no-leading-zero':
      return !(trait.alone ? /(?<![\d.])0\d/ : /(?<![\d.])0/).test(items.join(''));
    case 'neighbours':
      return neighboursIn(items as string[], trait.alike).every((pair) => trait.pairs.includes(pair));
  }
}

export function widthOf(row: Value, separator?: string): number | undefined {
  return typeof row === 'string' && separator !== undefined ? row.split(separator).length : lengthOf(row);
}

export function columnOf(items: Value[], column: ListColumn): Value[] {
  if (column === 'items') return items;
  return column === 'leaves' ? leavesOf(items) : items.map((item) => cellsOf(item)[column] ?? null);
}

/** Returns the cells of a row. An array in a record is left out, since its length would move the later fields. */
export function cellsOf(row: Value): Value[] {
  if (!isKind(row, 'object')) return leavesOf(row);
  return row.fields.flatMap(([, value]) => (Array.isArray(value) ? [] : cellsOf(value)));
}

/** Compares numbers by size and strings by code unit. Anything else gives NaN. */
export function compareLeaves(a: Value, b: Value): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  return typeof a === 'string' && typeof b === 'string' ? codeUnitOrder(a, b) : NaN;
}

function isSorted(values: Value[], descending: boolean): boolean {
  return values.slice(1).every((value, at) => compareLeaves(values[at]!, value) * (descending ? -1 : 1) <= 0);
}

function isBalanced(characters: string[]): boolean {
  const open: number[] = [];
  for (const character of characters) {
    if (OPENERS.includes(character)) open.push(OPENERS.indexOf(character));
    else if (CLOSERS.includes(character) && open.pop() !== CLOSERS.indexOf(character)) return false;
  }
  return open.length === 0;
}

/** Returns `a` for a small letter, `A` for a capital and `0` for a digit. Any other character is its own kind. */
export function kindOfCharacter(character: string, alike: Record<string, string> = {}): string {
  if (/\p{Lu}/u.test(character)) return 'A';
  if (/\p{L}/u.test(character)) return 'a';
  return /\d/.test(character) ? '0' : (alike[character] ?? character);
}

/** Returns the kinds of each pair of neighbouring characters. `S` and `E` stand for the start and the end. */
export function neighboursIn(characters: string[], alike: Record<string, string>): string[] {
  if (characters.length === 0) return [];
  const kinds = ['S', ...characters.map((character) => kindOfCharacter(character, alike)), 'E'];
  return kinds.slice(1).map((kind, at) => kinds[at] + kind);
}
