import type { RealmRuntime } from '../runtime.js';
import type { EventClasses } from './event-target.js';

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const UNCLONEABLE = /^(Promise|Weak(Map|Set|Ref)|(Async)?Generator|.* Iterator)$/;

const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice('[object '.length, -1);

function copyOfError(error: Error): Error {
  const Type = ERRORS.find(({ name }) => name === error.name) ?? Error;
  return Object.assign(new Type(error.message), { stack: error.stack });
}

/** The whole copy of a value that holds no other values, or undefined for one that may. */
function copyOfLeaf(value: object, clone: <Value>(value: Value) => Value): object | undefined {
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof DataView) return new DataView(clone(value.buffer), value.byteOffset, value.byteLength);
  if (ArrayBuffer.isView(value)) {
    const { buffer, byteOffset, length } = value as Uint8Array;
    return Reflect.construct(Reflect.get(globalThis, tagOf(value)), [clone(buffer), byteOffset, length]);
  }
  return [Number, String, Boolean, BigInt].some((Box) => value instanceof Box) ? Object(value.valueOf()) : undefined;
}

function emptyCopy(value: object): object {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  return value instanceof Error ? copyOfError(value) : {};
}

function fill(copy: object, value: object, clone: (value: unknown) => unknown): void {
  const define = (key: string, enumerable: boolean): void => {
    const field = clone(Reflect.get(value, key));
    if (enumerable && key !== '__proto__') (copy as Record<string, unknown>)[key] = field;
    else Object.defineProperty(copy, key, { value: field, enumerable, writable: true, configurable: true });
  };
  if (value instanceof Map) value.forEach((item, key) => (copy as typeof value).set(clone(key), clone(item)));
  else if (value instanceof Set) value.forEach((item) => (copy as typeof value).add(clone(item)));
  else if (!(value instanceof Error)) for (const key of Object.keys(value)) define(key, true);
  else if ('cause' in value) define('cause', false);
}

export default (runtime: RealmRuntime): object => {
  function refuse(what: string): never {
    const { DOMException } = runtime.library<EventClasses>('event-target');
    throw new DOMException(`${what} could not be cloned.`, 'DataCloneError');
  }

  return function structuredClone(root: unknown): unknown {
    const copies = new Map<object, object>();
    function clone<Value>(value: Value): Value {
      if (typeof value === 'symbol') refuse(String(value));
      if (typeof value === 'function') refuse(value.name || 'A function');
      if (typeof value !== 'object' || value === null) return value;
      if (copies.has(value)) return copies.get(value) as Value;
      if (!Array.isArray(value) && UNCLONEABLE.test(tagOf(value))) refuse(`#<${tagOf(value)}>`);
      runtime.charge(1);
      const leaf = copyOfLeaf(value, clone);
      const copy = leaf ?? emptyCopy(value);
      copies.set(value, copy);
      if (!leaf) fill(copy, value, clone);
      return copy as Value;
    }
    return clone(root);
  };
};
