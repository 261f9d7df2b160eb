import type { InspectOptions } from 'node-inspect-extracted';
import { whileReplaced } from './replace.js';
import { CUSTOM_INSPECT } from './share.js';

type Inspect = (value: unknown, options: InspectOptions) => string;
type InspectHook<This> = (this: This, depth: number | null, options: InspectOptions, inspect: Inspect) => unknown;

const MAP_ITERATOR = Object.getPrototypeOf(new Map().keys());
const SET_ITERATOR = Object.getPrototypeOf(new Set().keys());

export function withoutFrames(text: string): string {
  return text.replace(/\n {4,}at .*?(?=( \{|,)?$)/gm, '');
}

/** An error prints as a copy whose stack has no frames. One copy for each error keeps cycles recognisable. */
function errorHook(): InspectHook<Error> {
  const copies = new Map<Error, Error>();
  return function () {
    if (!copies.has(this)) {
      const stack = typeof this.stack === 'string' ? withoutFrames(this.stack) : undefined;
      const own = { ...Object.getOwnPropertyDescriptors(this), stack: { value: stack }, [CUSTOM_INSPECT]: {} };
      copies.set(this, Object.create(Object.getPrototypeOf(this), own));
    }
    return copies.get(this);
  };
}

/** The only way to see an iterator's items is to take them, so it is given them back. */
function peek(iterator: IterableIterator<unknown>): unknown[] {
  const items = [...iterator];
  const again = items.values();
  Object.defineProperty(iterator, 'next', { value: () => again.next(), configurable: true, writable: true });
  return items;
}

/** An iterator is laid out like a set, so it is printed as one whose heading is as wide as its own. */
function iteratorHook(owner: string): InspectHook<IterableIterator<unknown>> {
  return function (depth, options, inspect) {
    const items = peek(this);
    const arePairs = items.length > 0 && items.every((item) => Array.isArray(item) && item.length === 2);
    const heading = `[${owner} ${arePairs && owner === 'Map' ? 'Entries' : 'Iterator'}]`;
    if (depth !== null && depth < 0) return `[Object [${owner} Iterator]]`;
    if (items.length === 0) return `${heading} {  }`;

    class Listing extends Set<unknown> {}
    Object.defineProperty(Listing, 'name', { value: 'x'.repeat(heading.length - `(${items.length})`.length) });
    Object.defineProperty(Listing.prototype, Symbol.toStringTag, { value: '' });
    const boxed = items.map((item) => ({
      [CUSTOM_INSPECT]: () => (typeof item === 'string' ? inspect(item, options) : item),
    }));
    return heading + inspect(new Listing(boxed), { ...options, depth }).slice(heading.length);
  };
}

/** Runs the inspector with what it cannot do by itself: errors without frames, and the items of iterators. */
export function withHooks(work: () => string): string {
  return whileReplaced(Error.prototype, CUSTOM_INSPECT, errorHook(), () =>
    whileReplaced(MAP_ITERATOR, CUSTOM_INSPECT, iteratorHook('Map'), () =>
      whileReplaced(SET_ITERATOR, CUSTOM_INSPECT, iteratorHook('Set'), work),
    ),
  );
}
