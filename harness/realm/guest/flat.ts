// Most arguments and results are flat lists, and those need none of the general encoder and decoder, which are slower.
import { type Value, VALUE_LIMITS } from '../../model/value.js';
import { is, isArray } from './primordials.js';

/** A copy of a list whose items are all their own encoding: texts, booleans and ordinary numbers. */
export function flatCopy(list: unknown): Value[] | undefined {
  if (!isArray(list)) return undefined;
  const { length } = list;
  if (length >= VALUE_LIMITS.items) return undefined;
  const copy: Value[] = [];
  let characters = 0;
  for (let index = 0; index < length; index++) {
    const item: unknown = list[index];
    if (typeof item === 'string') characters += item.length;
    else if (typeof item === 'number' ? !isOrdinary(item) : typeof item !== 'boolean') return undefined;
    copy[index] = item as Value;
  }
  return characters <= VALUE_LIMITS.characters ? copy : undefined;
}

/** Copies of a call's arguments, where each is plain or a flat list. */
export function flatArguments(given: Value[]): unknown[] | undefined {
  const args: unknown[] = [];
  for (let index = 0; index < given.length; index++) {
    const arg = given[index];
    args[index] = typeof arg === 'object' ? flatCopy(arg) : arg;
    if (args[index] === undefined) return undefined;
  }
  return args;
}

/** Whether the copies that `flatArguments` made are still equal to what was given. */
export function areUnchanged(args: unknown[], given: Value[]): boolean {
  for (let index = 0; index < given.length; index++) {
    const original = given[index];
    if (!isArray(original)) continue;
    const copy = args[index] as unknown[];
    if (copy.length !== original.length) return false;
    for (let at = 0; at < original.length; at++) if (!is(copy[at], original[at])) return false;
  }
  return true;
}

/** Whether a number is finite and is not -0. */
export function isOrdinary(number: number): boolean {
  return number === 0 ? 1 / number > 0 : number - number === 0;
}
