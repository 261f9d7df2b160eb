// Copies the start of a live value for a trace. Unlike `encode`, it takes little time however large the value is, and
// it runs no getter and uses up no iterator.
import type { Field, Value } from '../../model/value.js';
import { encode } from './encode.js';
import { askHost } from './host.js';
import { append, getOwnPropertyDescriptor, getPrototypeOf, isArray, keys, uncurry } from './primordials.js';
import { sourceText } from './source-text.js';

const MOST_ITEMS = 40;
const DEEPEST = 4;
const LONGEST_TEXT = 200;

const slice = uncurry(String.prototype.slice);
const ownClasses = new WeakMap<object, boolean>();

const inWords = (type: string): Value => ({ kind: 'opaque', type });

/** The fields of any other class are not shown, since it may be the reference's or a test's. */
function isOwnClass(maker: unknown): boolean {
  if (typeof maker !== 'function') return false;
  if (!ownClasses.has(maker))
    ownClasses.set(
      maker,
      askHost((host) => host.isSolutionText(sourceText(maker))),
    );
  return ownClasses.get(maker) === true;
}

export function preview(root: unknown): Value {
  let left = MOST_ITEMS;

  function first<Item, Shown>(items: Iterable<Item>, show: (item: Item) => Shown, more: Shown): Shown[] {
    const shown: Shown[] = [];
    for (const item of items) {
      append(shown, left-- > 0 ? show(item) : more);
      if (shown[shown.length - 1] === more) break;
    }
    return shown;
  }

  function copy(value: unknown, depth: number): Value {
    if (typeof value === 'string') return value.length > LONGEST_TEXT ? `${slice(value, 0, LONGEST_TEXT)}…` : value;
    if (typeof value !== 'object' || value === null) return encode(value);
    if (value instanceof Date || value instanceof RegExp || value instanceof Error) return encode(value);
    const more = inWords('…');
    if (depth >= DEEPEST) return more;
    const inner = (item: unknown): Value => copy(item, depth + 1);
    if (isArray(value)) return first(value, inner, more);
    if (value instanceof Set) return { kind: 'set', items: first(value, inner, more) };
    if (value instanceof Map) {
      const entry = ([key, item]: [unknown, unknown]): [Value, Value] => [inner(key), inner(item)];
      return { kind: 'map', entries: first(value, entry, [more, more]) };
    }
    const prototype = getPrototypeOf(value);
    const isPlain = prototype === null || prototype === Object.prototype;
    if (!isPlain && !isOwnClass(prototype.constructor)) return inWords('object');
    const field = (name: string): Field => {
      const descriptor = getOwnPropertyDescriptor(value, name);
      return [name, descriptor?.get ? inWords('getter') : inner(descriptor?.value)];
    };
    const className = isPlain ? undefined : `${prototype.constructor.name}`;
    return { kind: 'object', className, fields: first(keys(value), field, ['…', more]) };
  }

  return copy(root, 0);
}
