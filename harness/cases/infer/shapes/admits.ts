import { childrenOf, isKind, isUndefined, type Value } from '../../../model/value.js';
import { allFit } from '../../schema/schema.js';
import { keyOf, leavesOf, lengthOf } from '../../values.js';
import { decode, decodeAll } from './codecs.js';
import type { Measure, NumberShape, Relation, Shape } from './shape.js';
import { hasTrait } from './traits.js';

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
  const inner = of === 'value' || of === 'parts' ? decodeAll(shapes[at]!, value) : undefined;
  switch (of) {
    case 'value':
      return typeof inner === 'number' ? inner : undefined;
    case 'length':
      return lengthOf(value);
    case 'parts':
      return Array.isArray(inner) ? inner.length : undefined;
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
  const keys = isKind(whole, 'object') ? whole.fields.map(([name]) => name) : [];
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
