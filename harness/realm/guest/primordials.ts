// Built-ins as they were before any student's code ran. Exercises such as "write your own map" replace the real ones.

export type Callable = (...args: unknown[]) => unknown;
export type Members = Record<string, unknown>;

const { bind, call } = Function.prototype;

/** Turns a method into a function that takes its `this` first. */
export const uncurry = bind.bind(call) as <This, Args extends unknown[], Result>(
  method: (this: This, ...args: Args) => Result,
) => (self: This, ...args: Args) => Result;

export const { apply, construct, ownKeys, getPrototypeOf, getOwnPropertyDescriptor, isExtensible } = Reflect;
export const { keys, is, hasOwn, defineProperty, create } = Object;
export const { isArray } = Array;
export const { floor, min, max, imul } = Math;
export const { parse } = JSON;
const { stringify } = JSON;

export function append<Item>(list: Item[], item: Item): void {
  list[list.length] = item;
}

export function mapList<Item, Result>(list: ArrayLike<Item>, change: (item: Item, index: number) => Result): Result[] {
  const changed: Result[] = [];
  for (let index = 0; index < list.length; index++) changed[index] = change(list[index] as Item, index);
  return changed;
}

export function toJson(data: unknown): string {
  if (!('toJSON' in [])) return stringify(data);
  return stringify(data, function (this: Record<string, unknown>, key) {
    return this[key];
  });
}

export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}
