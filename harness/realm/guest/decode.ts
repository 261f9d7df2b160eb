// Turns plain data into a new live value.
import type { TaggedValue, Value } from '../../model/value.js';
import { flatCopy } from './flat.js';
import { append, create, defineProperty, isArray, mapList } from './primordials.js';

export interface DecodeScope {
  evaluate(expression: string): unknown;
  /** The prototype of the class of this name, if it is in scope. */
  prototypeOf(className: string): object | undefined;
}

const globals = globalThis as unknown as Record<string, new (items: unknown) => object>;

function leaf(value: TaggedValue, scope: DecodeScope): unknown {
  switch (value.kind) {
    case 'number':
      return Number(value.text);
    case 'bigint':
      return BigInt(value.text);
    case 'symbol':
      return Symbol.for(value.description);
    case 'function':
      return defineProperty(() => {}, 'name', { value: value.name });
    case 'date':
      return new Date(value.time ?? NaN);
    case 'regexp':
      return new RegExp(value.source, value.flags);
    case 'error':
      return Object.assign(new Error(value.message), { name: value.name });
    case 'opaque':
      return {};
    case 'expression':
      return scope.evaluate(value.code);
    default:
      return undefined;
  }
}

export function decode(root: Value, scope: DecodeScope): unknown {
  return typeof root === 'object' ? (flatCopy(root) ?? decodeNested(root, scope)) : root;
}

function decodeNested(root: Value, scope: DecodeScope): unknown {
  const enclosing: unknown[] = [];
  const filled = <Container>(container: Container, fill: (container: Container) => unknown): Container => {
    append(enclosing, container);
    fill(container);
    enclosing.length--;
    return container;
  };
  const list = (items: Value[]): unknown[] =>
    filled<unknown[]>([], (array) => mapList(items, (item) => append(array, build(item))));

  function build(value: Value): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (isArray(value)) return list(value);
    switch (value.kind) {
      case 'object': {
        const prototype = value.className === undefined ? undefined : scope.prototypeOf(value.className);
        const fields = prototype || !value.getters ? value.fields : [...value.fields, ...value.getters];
        return filled(prototype ? (create(prototype) as object) : {}, (object) =>
          mapList(fields, (field) =>
            defineProperty(object, field[0], {
              value: build(field[1]),
              writable: true,
              enumerable: true,
              configurable: true,
            }),
          ),
        );
      }
      case 'map':
        return filled(new Map(), (map) => mapList(value.entries, (entry) => map.set(build(entry[0]), build(entry[1]))));
      case 'set':
        return filled(new Set(), (set) => mapList(value.items, (item) => set.add(build(item))));
      case 'iterator':
        return list(value.items).values();
      case 'typed-array': {
        const Type = /^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/.test(value.type) ? globals[value.type] : undefined;
        return Type ? new Type(list(value.items)) : new Uint8Array(list(value.items) as number[]).buffer;
      }
      case 'cycle':
        return enclosing[enclosing.length - value.up];
      default:
        return leaf(value, scope);
    }
  }
  return build(root);
}
