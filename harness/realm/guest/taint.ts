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
  uncurry,
} from './primordials.js';

interface Snapshot {
  object: object;
  /** Its prototype, whether it can grow, and then each key with its value or getter, in one flat list. */
  state: unknown[];
  /** Which places of `state` belong to a getter. */
  accessors: boolean[];
  isBuiltIn: boolean;
}

const { defineProperty: redefine, deleteProperty } = Reflect;

const snapshots: Snapshot[] = [];
const tracked = new Set<object>();
let waiting: object[] = [];
let hasTaint = false;

export const isTracked: (object: object) => boolean = uncurry(Set.prototype.has).bind(undefined, tracked);

/** JavaScript's own objects, without those that stand in for Node's. */
export const builtIns: object[] = [];

function snapshotOf(object: object, isBuiltIn: boolean): Snapshot {
  const state: unknown[] = [getPrototypeOf(object), isExtensible(object)];
  const accessors: Snapshot['accessors'] = [false, false];
  const names = ownKeys(object);
  for (let index = 0; index < names.length; index++) {
    const { value, get, writable } = getOwnPropertyDescriptor(object, names[index] as string) as PropertyDescriptor;
    accessors[state.length] = accessors[state.length + 1] = writable === undefined;
    state[state.length] = names[index];
    state[state.length] = writable === undefined ? get : value;
  }
  return { object, state, accessors, isBuiltIn };
}

/** The object is remembered as it is at the next `takeSnapshots`, so its maker can still finish it. */
export function trackChanges(object: object): void {
  if (tracked.has(object)) return;
  tracked.add(object);
  append(waiting, object);
}

export function takeSnapshots(): void {
  const isFirst = snapshots.length === 0;
  mapList(waiting, (object) => append(snapshots, snapshotOf(object, isFirst && builtIns.includes(object))));
  waiting = [];
}

export function trackBuiltIns(): void {
  const trackWithPrototypes = (value: unknown): void => {
    for (let next = value; isObject(next) && !tracked.has(next); next = getPrototypeOf(next)) {
      trackChanges(next);
      append(builtIns, next);
    }
  };
  for (const holder of [globalThis, Intl]) {
    for (const name of ownKeys(holder)) {
      const value: unknown = getOwnPropertyDescriptor(holder, name)?.value;
      trackWithPrototypes(value);
      if (typeof value === 'function') trackWithPrototypes(value.prototype);
    }
  }
  const generators = [function* () {}, async function* () {}].map((made) => getPrototypeOf(made.prototype as object));
  const iterators = [[], '', new Map(), new Set()].map((iterable) => getPrototypeOf(iterable[Symbol.iterator]()));
  [...generators, ...iterators].forEach(trackWithPrototypes);
}

/** Forgetting `let` makes a global. That is so common that it is undone, which is cheaper than a new realm. */
export function dropNewGlobals(): void {
  mapList(keys(globalThis), (name) => delete (globalThis as Record<string, unknown>)[name]);
}

export function markTainted(): void {
  hasTaint = true;
}

/** Plain members are read directly, which is ten times as fast as a descriptor. So this runs a getter that replaced one. */
function hasChanged({ object, state, accessors }: Snapshot): boolean {
  if (getPrototypeOf(object) !== state[0] || isExtensible(object) !== state[1]) return true;
  if (2 + 2 * ownKeys(object).length !== state.length) return true;
  for (let at = 2; at < state.length; at += 2) {
    const key = state[at] as keyof object;
    const current: unknown = accessors[at] ? getOwnPropertyDescriptor(object, key)?.get : object[key];
    if (current !== state[at + 1] && !is(current, state[at + 1])) return true;
  }
  return false;
}

export function isTainted(): boolean {
  try {
    for (let index = 0; index < snapshots.length && !hasTaint; index++)
      hasTaint = hasChanged(snapshots[index] as Snapshot);
    return hasTaint;
  } catch {
    return true;
  }
}

/** What has been added to or replaced in an object, with each original value in a list of one. */
function changesIn({
  object,
  state,
}: Snapshot): [key: PropertyKey, current: PropertyDescriptor, original?: [unknown]][] {
  const changes: ReturnType<typeof changesIn> = [];
  mapList(ownKeys(object), (key, index) => {
    const current = getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
    let at = state[2 + 2 * index] === key ? 2 + 2 * index : 2;
    while (at < state.length && state[at] !== key) at += 2;
    if (at >= state.length) append(changes, [key, current]);
    else if (current.writable && !is(current.value, state[at + 1])) append(changes, [key, current, [state[at + 1]]]);
  });
  return changes;
}

/** Node's own modules are not misled by a student's `Array.prototype.map`, so their stand-ins load without it. */
export function withOriginalBuiltIns<Result>(work: () => Result): Result {
  const undo: (() => void)[] = [];
  mapList(snapshots, (snapshot) => {
    const { object } = snapshot;
    if (object === globalThis || !snapshot.isBuiltIn) return;
    mapList(changesIn(snapshot), (change) => {
      if (change[2]) redefine(object, change[0], { value: change[2][0] });
      else deleteProperty(object, change[0]);
      append(undo, () => redefine(object, change[0], change[1]));
    });
  });
  try {
    return work();
  } finally {
    mapList(undo, (step) => step());
  }
}
