// Cases share a realm for speed. That is fair only while none of them changes the objects that all of them see.
import {
  append,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  is,
  isExtensible,
  isObject,
  keys,
  mapList,
  ownKeys,
} from './primordials.js';

interface Snapshot {
  object: object;
  state: unknown[];
}

const snapshots: Snapshot[] = [];
const watched = new Set<object>();
let waiting: object[] = [];
let isMarked = false;

/** JavaScript's own objects, without those that stand in for Node's. */
export const builtIns: object[] = [];

/** An object's prototype, keys, values and accessors in one flat list. No getter is run. */
function stateOf(object: object): unknown[] {
  const state: unknown[] = [getPrototypeOf(object), isExtensible(object)];
  const names = ownKeys(object);
  for (let index = 0; index < names.length; index++) {
    const { value, get, writable } = getOwnPropertyDescriptor(object, names[index] as string) as PropertyDescriptor;
    state[state.length] = names[index];
    state[state.length] = writable === undefined ? get : value;
  }
  return state;
}

/** The object is remembered as it is at the next `takeSnapshots`, by when its maker has finished it. */
export function watch(object: object): void {
  if (watched.has(object)) return;
  watched.add(object);
  append(waiting, object);
}

export function takeSnapshots(): void {
  mapList(waiting, (object) => append(snapshots, { object, state: stateOf(object) }));
  waiting = [];
}

export function watchBuiltIns(): void {
  const watchWithPrototypes = (value: unknown): void => {
    for (let next = value; isObject(next) && !watched.has(next); next = getPrototypeOf(next)) {
      watch(next);
      append(builtIns, next);
    }
  };
  for (const holder of [globalThis, Intl]) {
    for (const name of ownKeys(holder)) {
      const value: unknown = getOwnPropertyDescriptor(holder, name)?.value;
      watchWithPrototypes(value);
      if (typeof value === 'function') watchWithPrototypes(value.prototype);
    }
  }
  const generators = [function* () {}, async function* () {}].map((made) => getPrototypeOf(made.prototype as object));
  const iterators = [[], '', new Map(), new Set()].map((iterable) => getPrototypeOf(iterable[Symbol.iterator]()));
  [...generators, ...iterators].forEach(watchWithPrototypes);
}

/** Forgetting `let` makes a global. That is so common that it is undone, which is cheaper than a new realm. */
export function dropNewGlobals(): void {
  mapList(keys(globalThis), (name) => delete (globalThis as Record<string, unknown>)[name]);
}

export function markTainted(): void {
  isMarked = true;
}

export function isTainted(): boolean {
  if (isMarked) return true;
  for (let index = 0; index < snapshots.length; index++) {
    const { object, state } = snapshots[index] as Snapshot;
    const current = stateOf(object);
    if (current.length !== state.length) return true;
    for (let at = 0; at < state.length; at++) if (!is(current[at], state[at])) return true;
  }
  return false;
}
