// Turns a live value into plain data.
import { type Field, type ObjectValue, UNDEFINED, type Value, VALUE_LIMITS } from '../../model/value.js';
import { flatCopy, isOrdinary } from './flat.js';
import { endingSoFar, halt } from './meter.js';
import {
  append,
  apply,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  is,
  isArray,
  keys,
  mapList,
  ownKeys,
  uncurry,
} from './primordials.js';
import { privateMembersOf } from './config.js';

const getter = <Result>(prototype: object, name: PropertyKey): ((self: object) => Result) =>
  uncurry(getOwnPropertyDescriptor(prototype, name)?.get as () => Result);

const typedPrototype = getPrototypeOf(Uint8Array.prototype) as object;
const typedName = getter<string | undefined>(typedPrototype, Symbol.toStringTag);
const forEachInMap = uncurry(Map.prototype.forEach);
const forEachInSet = uncurry(Set.prototype.forEach);
const timeOf = uncurry(Date.prototype.getTime);
const objectPrototype = Object.prototype;
const isPrototypeOf = uncurry(objectPrototype.isPrototypeOf);
const [dates, maps, sets, errors, patterns, buffers] = [Date, Map, Set, Error, RegExp, ArrayBuffer].map(
  ({ prototype }) => prototype as object,
);
const opaqueTypes = [Promise, WeakMap, WeakSet, WeakRef, DataView].map(({ name, prototype }) => ({ name, prototype }));
const boxes = [Number, String, Boolean].map(({ prototype }) => prototype as object);

/** Getters that make new objects, such as `get inverse()`, would never end. */
const DEEPEST_GETTER = 3;

class Encoder {
  private readonly enclosing: object[] = [];
  private items = 0;
  private characters = 0;
  private getterDepth = 0;

  constructor(private readonly readsIterators: boolean) {}

  value(value: unknown): Value {
    if (typeof value === 'string') this.characters += value.length;
    this.guard(1);
    switch (typeof value) {
      case 'string':
      case 'boolean':
        return value;
      case 'number':
        return isOrdinary(value) ? value : { kind: 'number', text: value === 0 ? '-0' : (`${value}` as 'NaN') };
      case 'undefined':
        return UNDEFINED;
      case 'bigint':
        return { kind: 'bigint', text: `${value}` };
      case 'symbol':
        return { kind: 'symbol', description: value.description ?? '' };
      case 'function':
        return { kind: 'function', name: typeof value.name === 'string' ? value.name : '' };
      default:
        return value === null ? null : this.container(value as object);
    }
  }

  private guard(items: number): void {
    const isTooLarge = (this.items += items) > VALUE_LIMITS.items || this.characters > VALUE_LIMITS.characters;
    if (isTooLarge || this.enclosing.length > VALUE_LIMITS.depth) halt({ kind: 'stopped', limit: 'size' });
  }

  private container(value: object): Value {
    const { enclosing } = this;
    for (let up = 1; up <= enclosing.length; up++) {
      if (enclosing[enclosing.length - up] === value) return { kind: 'cycle', up };
    }
    append(enclosing, value);
    try {
      return isArray(value) ? this.list(value) : (this.builtIn(value) ?? this.object(value));
    } finally {
      enclosing.length--;
    }
  }

  private list(items: ArrayLike<unknown>): Value[] {
    const values: Value[] = [];
    for (let index = 0; index < items.length; index++) values[index] = this.value(items[index]);
    return values;
  }

  private builtIn(value: object): Value | undefined {
    const isA = (prototype: object | undefined): boolean => isPrototypeOf(prototype, value);
    const { next } = value as { next?: unknown };
    if (typeof next === 'function' && Symbol.iterator in value)
      return this.iterator(value as IterableIterator<unknown>);
    if (getPrototypeOf(value) === objectPrototype) return undefined;
    if (isA(maps)) {
      const entries: [Value, Value][] = [];
      forEachInMap(value, (item: unknown, key: unknown) => append(entries, [this.value(key), this.value(item)]));
      return { kind: 'map', entries };
    }
    if (isA(sets)) {
      const items: Value[] = [];
      forEachInSet(value, (item: unknown) => append(items, this.value(item)));
      return { kind: 'set', items };
    }
    if (isA(dates)) return { kind: 'date', time: is(timeOf(value), NaN) ? null : timeOf(value) };
    if (isA(patterns))
      return { kind: 'regexp', source: `${(value as RegExp).source}`, flags: `${(value as RegExp).flags}` };
    if (isA(errors)) return { kind: 'error', name: `${(value as Error).name}`, message: `${(value as Error).message}` };
    if (isA(buffers))
      return { kind: 'typed-array', type: 'ArrayBuffer', items: this.list(new Uint8Array(value as ArrayBuffer)) };
    const type = typedName(value);
    if (type !== undefined) return { kind: 'typed-array', type, items: this.list(value as Uint8Array) };
    if (boxes.some(isA))
      return { kind: 'object', className: value.constructor.name, fields: [['value', this.value(value.valueOf())]] };
    const opaque = opaqueTypes.find(({ prototype }) => isA(prototype));
    if (opaque) return { kind: 'opaque', type: opaque.name };
    // URLs keep their contents in private fields, so they are compared as text.
    const tag = (value as Record<symbol, unknown>)[Symbol.toStringTag];
    const isText = tag === 'URL' || tag === 'URLSearchParams';
    return isText ? { kind: 'object', className: tag, fields: [['text', this.value(String(value))]] } : undefined;
  }

  private iterator(iterator: Iterator<unknown>): Value {
    if (!this.readsIterators) return { kind: 'opaque', type: 'Iterator' };
    const items: Value[] = [];
    let size = 0;
    // An endless sequence is read only while its numbers are exact: past that, right answers differ in rounding.
    while (items.length < VALUE_LIMITS.iteratorItems && size <= Number.MAX_SAFE_INTEGER) {
      const { done, value } = iterator.next();
      if (done) return { kind: 'iterator', items, more: false };
      append(items, this.value(value));
      size = typeof value === 'number' && items.length > 50 ? Math.abs(value) : 0;
    }
    return { kind: 'iterator', items, more: true };
  }

  private object(value: object): ObjectValue {
    const prototypes: object[] = [];
    for (let next = getPrototypeOf(value); next && next !== objectPrototype; next = getPrototypeOf(next)) {
      this.guard(1);
      append(prototypes, next);
    }
    const hidden =
      prototypes.length === 0 ? [] : prototypes.flatMap((prototype) => privateMembersOf(prototype.constructor?.name));
    const fields: Field[] = [];
    mapList(keys(value), (name) => {
      this.characters += name.length;
      if (hidden.length === 0 || !hidden.includes(name)) append(fields, [name, this.value((value as never)[name])]);
    });
    if (prototypes.length === 0) return { kind: 'object', fields };
    const getters = this.getterDepth < DEEPEST_GETTER ? this.getters(value, prototypes, hidden, fields) : [];
    return {
      kind: 'object',
      fields,
      className: `${prototypes[0]?.constructor?.name ?? ''}`,
      getters: getters.length > 0 ? getters : undefined,
      hasPrivateState: hidden.length > 0 || undefined,
    };
  }

  private getters(value: object, prototypes: object[], hidden: string[], fields: Field[]): Field[] {
    const found: Field[] = [];
    const isTaken = (name: string): boolean =>
      hidden.includes(name) || [...fields, ...found].some(([taken]) => taken === name);
    for (const prototype of prototypes) {
      for (const name of ownKeys(prototype)) {
        const read = getOwnPropertyDescriptor(prototype, name)?.get;
        if (!read || typeof name !== 'string' || isTaken(name)) continue;
        const { getterDepth } = this;
        try {
          const member: unknown = apply(read, value, []);
          // A getter that only returns a stored object, as `get next()` does, may go as deep as the data.
          if (member !== apply(read, value, [])) this.getterDepth++;
          append(found, [name, this.value(member)]);
        } catch (error) {
          // A getter may throw in some states, as `top` does on an empty stack.
          if (endingSoFar()) throw error;
        }
        this.getterDepth = getterDepth;
      }
    }
    return found;
  }
}

/** Reading an iterator uses it up, so an argument's is left alone. */
export function encode(value: unknown, readsIterators = true): Value {
  if (typeof value === 'boolean' || (typeof value === 'number' && isOrdinary(value))) return value;
  return value === undefined ? UNDEFINED : (flatCopy(value) ?? new Encoder(readsIterators).value(value));
}
