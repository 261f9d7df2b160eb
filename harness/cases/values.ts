import { childrenOf, isTagged, type Value } from '../model/value.js';

export const LOWER = 'abcdefghijklmnopqrstuvwxyz';
export const UPPER = LOWER.toUpperCase();
export const DIGITS = '0123456789';

/** Equal data has equal keys. */
export function keyOf(data: unknown): string {
  return JSON.stringify(data);
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

export function isDistinct(items: unknown[]): boolean {
  return new Set(items.map(keyOf)).size === items.length;
}

export function lengthOf(value: Value): number | undefined {
  return Array.isArray(value) || typeof value === 'string' ? value.length : undefined;
}

/** Returns the leaves of a value, which are the values inside it that contain no others. */
export function leavesOf(value: Value): Value[] {
  const leaves: Value[] = [];
  const visit = (next: Value): void => {
    const children = typeof next === 'object' && childrenOf(next);
    if (children && (children.length > 0 || Array.isArray(next))) children.forEach(visit);
    else leaves.push(next);
  };
  visit(value);
  return leaves;
}

/** Copies a container, and applies `change` to each value directly inside it. */
export function mapChildren(value: Value, change: (child: Value, index: number) => Value): Value {
  if (Array.isArray(value)) return value.map(change);
  if (!isTagged(value)) return value;
  switch (value.kind) {
    case 'object':
      return { ...value, fields: value.fields.map(([name, field], at) => [name, change(field, at)]) };
    case 'map':
      return {
        ...value,
        entries: value.entries.map(([key, item], at) => [change(key, 2 * at), change(item, 2 * at + 1)]),
      };
    case 'set':
      return { ...value, items: value.items.map(change) };
    default:
      return value;
  }
}

export function mapLeaves(value: Value, change: (leaf: Value) => Value): Value {
  return typeof value === 'object' && value ? mapChildren(value, (child) => mapLeaves(child, change)) : change(value);
}
