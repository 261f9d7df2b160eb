import type { CompareSpec } from '../model/spec.js';
import { isKind, isTagged, type ObjectValue, type TaggedValue, type Value } from '../model/value.js';

/** The settings that decide whether two values are equal. */
export type ValueRules = Pick<CompareSpec, 'unordered' | 'anyValue' | 'tolerance'>;

const DEFAULT_TOLERANCE = { absolute: 1e-12, relative: 1e-9 };

/** Recognises the value that the sandbox reports when a method returns its own object. */
export function isThis(value: Value): boolean {
  return isKind(value, 'symbol') && value.description === 'this';
}

/** A question's own tolerance holds for integers too. */
export function numbersAgree(a: number, b: number, tolerance: ValueRules['tolerance']): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (!Number.isFinite(a) || !Number.isFinite(b)) return false;
  if (!tolerance && Number.isSafeInteger(a) && Number.isSafeInteger(b)) return false;
  const { absolute, relative } = tolerance ?? DEFAULT_TOLERANCE;
  const size = Math.max(Math.abs(a), Math.abs(b));
  // The last term lets 1.01 lie within 0.01 of 1, which in binary it just fails to.
  const allowed = Math.max(absolute, relative * size);
  return Math.abs(a - b) <= allowed + Math.min(allowed / 1e6, size * Number.EPSILON);
}

/** Whether the order of a value's items is free. `unordered: true` frees only that of the outermost value. */
export function isOrderFree(value: Value, rules: ValueRules, outermost: boolean): boolean {
  return isKind(value, 'set') || rules.unordered === 'deep' || (rules.unordered === true && outermost);
}

const TYPE_NAMES: Partial<Record<TaggedValue['kind'], string>> = {
  undefined: 'undefined',
  bigint: 'a BigInt',
  map: 'a Map',
  set: 'a Set',
  date: 'a Date',
  regexp: 'a regular expression',
  cycle: 'an object',
};

/** Names a value's type for use in a sentence: "a number", "an array", "null". */
export function typeOf(value: Value): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'an array';
  if (!isTagged(value)) return `a ${typeof value}`;
  if (isThis(value)) return 'the object itself';
  // A Buffer is a Uint8Array.
  if ('type' in value) return withArticle(value.type === 'Buffer' ? 'Uint8Array' : value.type.slice(0, 40));
  return TYPE_NAMES[value.kind] ?? withArticle(value.kind);
}

export function withArticle(noun: string): string {
  return `${/^[aeio]/i.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** On an instance, a leading underscore marks a member as private. */
export function isPrivateByName(object: ObjectValue, name: string): boolean {
  return object.className !== undefined && name.startsWith('_');
}

export function hasPrivateState(object: ObjectValue): boolean {
  return object.hasPrivateState === true || object.fields.some(([name]) => isPrivateByName(object, name));
}
