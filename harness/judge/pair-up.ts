// This file pairs up the items of two collections whose order does not matter.
import { isKind, itemsOf, membersOf, numberOf, taggedWithin, type Value } from '../model/value.js';
import type { Comparing } from './difference.js';
import { hashText, mix } from './hash.js';
import { isOrderFree, isPrivateByName, typeOf, type ValueRules } from './value-facts.js';

/** A pairing compares two lists whose order does not matter. Items are named by their index. */
interface Pairing {
  expected: SortKey[];
  got: SortKey[];
  fits(expected: number, got: number): Comparing<boolean>;
  /** Whether two expected items are exactly alike, and so fit the same partners. */
  alike(a: number, b: number): boolean;
  /** This is set if no other pairing can work when the sorted one does not, as with plain numbers. */
  sortedIsBest?: boolean;
}

/** This names an item without a partner. If `expected` is set, `got` is some item that has no partner yet. */
export type Unpaired = { expected: number; got?: number } | { expected?: undefined; got: number };

const NONE = -1;

/**
 * Finds a partner for every item, or names one that can have none. Under a tolerance an item may fit several partners,
 * so this is a bipartite matching. Pairing in sorted order nearly always settles it; augmenting paths do the rest.
 */
export function* pairUp(pairing: Pairing): Comparing<Unpaired | undefined> {
  const [left, right] = [sortedIndexes(pairing.expected), sortedIndexes(pairing.got)];
  const pairedWith = new Int32Array(pairing.got.length).fill(NONE);
  const waiting = yield* pairInOrder(pairing, left, right, pairedWith);
  const free = (): number[] => right.filter((got) => pairedWith[got] === NONE);
  const cannotImprove = pairing.sortedIsBest === true || left.length !== right.length;

  let candidates = free();
  for (const expected of waiting) {
    const partner = cannotImprove ? NONE : yield* takeFitting(pairing, expected, candidates);
    if (partner !== NONE) pairedWith[partner] = expected;
    else if (!cannotImprove && (yield* augment(pairing, expected, right, pairedWith))) candidates = free();
    else return { expected, got: candidates[0] };
  }
  return candidates[0] === undefined ? undefined : { got: candidates[0] };
}

function compareKeys(a: SortKey, b: SortKey): number {
  return a.shape - b.shape || a.size - b.size || 0;
}

function sortedIndexes(keys: SortKey[]): number[] {
  return keys.map((_, index) => index).sort((a, b) => compareKeys(keys[a]!, keys[b]!));
}

/** Walks both sorted lists as a merge does. Gives the expected items that found no partner. */
function* pairInOrder(pairing: Pairing, left: number[], right: number[], pairedWith: Int32Array): Comparing<number[]> {
  const waiting: number[] = [];
  let next = 0;
  for (let at = 0; at < left.length;) {
    const [expected, got] = [left[at]!, right[next]];
    if (got !== undefined && (yield* pairing.fits(expected, got))) {
      pairedWith[got] = expected;
      at++;
      next++;
    } else if (got !== undefined && compareKeys(pairing.got[got]!, pairing.expected[expected]!) < 0) {
      next++;
    } else {
      waiting.push(expected);
      at++;
    }
  }
  return waiting;
}

function* takeFitting(pairing: Pairing, expected: number, candidates: number[]): Comparing<number> {
  for (const [at, got] of candidates.entries())
    if (yield* pairing.fits(expected, got)) return candidates.splice(at, 1)[0]!;
  return NONE;
}

/** Searches breadth first for a chain of items that can each move on to another partner, and moves them. */
function* augment(pairing: Pairing, start: number, right: number[], pairedWith: Int32Array): Comparing<boolean> {
  interface Move {
    expected: number;
    /** The partner that it would give up, and the move that would take it. */
    leaves?: { got: number; to: Move };
  }
  const queue: Move[] = [{ expected: start }];
  const tried = new Map<string, number>();
  let unreached = right;
  for (const move of queue) {
    const { shape, size } = pairing.expected[move.expected]!;
    const twin = tried.get(`${shape} ${size}`);
    if (twin !== undefined && pairing.alike(twin, move.expected)) continue;
    tried.set(`${shape} ${size}`, move.expected);

    const stillUnreached: number[] = [];
    for (const got of unreached) {
      if (!(yield* pairing.fits(move.expected, got))) stillUnreached.push(got);
      else if (pairedWith[got] !== NONE) queue.push({ expected: pairedWith[got]!, leaves: { got, to: move } });
      else {
        for (let link: Move['leaves'] = { got, to: move }; link; link = link.to.leaves)
          pairedWith[link.got] = link.to.expected;
        return true;
      }
    }
    unreached = stillUnreached;
  }
  return false;
}

/**
 * A sort key puts values that may be equal side by side. `shape` is a hash of all but the numbers, and `size` varies
 * smoothly with the numbers. It only guides the search for partners, so a collision costs time but changes no verdict.
 */
export interface SortKey {
  shape: number;
  size: number;
}

function keyOfText(text: string): SortKey {
  return { shape: hashText(text), size: 0 };
}

export function inOrder(keys: SortKey[]): SortKey {
  const whole = { shape: 2, size: 0 };
  for (const { shape, size } of keys) {
    whole.shape = mix(whole.shape, shape);
    whole.size += size * (0.75 + mix(whole.shape, 3) / 2 ** 33);
  }
  return whole;
}

function inAnyOrder(keys: SortKey[]): SortKey {
  const whole = { shape: 3, size: 0 };
  for (const { shape, size } of keys) {
    whole.shape = (whole.shape + mix(shape, 5)) | 0;
    // The sine makes the sum non-linear, so that 1 and 4 do not get the same key as 2 and 3.
    whole.size += size + Math.sin(size);
  }
  return whole;
}

/** Returns a function that gives the sort key of a part of `expected`, or of a value that is compared with it. */
export function sortKeysFor(expected: Value, rules: ValueRules): (value: Value) => SortKey {
  const known = new Map<Value, SortKey>();
  const comparedNames = new Set<string>();
  for (const object of taggedWithin(expected)) {
    if (object.kind !== 'object') continue;
    for (const [name] of object.fields) if (!isPrivateByName(object, name)) comparedNames.add(name);
  }
  for (const name of rules.anyValue ?? []) comparedNames.delete(name);

  function keyOf(value: Value): SortKey {
    const number = numberOf(value);
    if (number !== undefined && Number.isFinite(number)) return { shape: 0, size: number };
    if (typeof value !== 'object' || value === null) return keyOfText(String(value));
    let key = known.get(value);
    if (!key) known.set(value, (key = keyOfParts(value)));
    return key;
  }

  function keyOfParts(value: Value): SortKey {
    const items = itemsOf(value);
    if (items) return (isOrderFree(value, rules, false) ? inAnyOrder : inOrder)(items.map(keyOf));
    const parts: SortKey[] = [];
    if (isKind(value, 'map')) {
      for (const [key, entry] of value.entries) parts.push(inOrder([keyOf(key), keyOf(entry)]));
    } else if (isKind(value, 'object')) {
      for (const [name, member] of membersOf(value))
        if (comparedNames.has(name) && !isKind(member, 'undefined'))
          parts.push(inOrder([keyOfText(name), keyOf(member)]));
    } else {
      return keyOfText(isKind(value, 'function') ? typeOf(value) : JSON.stringify(value));
    }
    return inAnyOrder(parts);
  }

  return keyOf;
}
