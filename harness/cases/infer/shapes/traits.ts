import { codeUnitOrder } from '../../../model/code-unit-order.js';
import { isKind, type Value } from '../../../model/value.js';
import { isDistinct, leavesOf, lengthOf } from '../../values.js';
import type { ListColumn, Trait } from './shape.js';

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
