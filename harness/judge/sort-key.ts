import { isTagged, taggedWithin, type Value } from '../model/value.js';
import { hashText, mix } from './hash.js';
import {
  isKind,
  isOrderFree,
  isPrivateByName,
  itemsOf,
  membersOf,
  numberOf,
  typeOf,
  type ValueRules,
} from './value-facts.js';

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
      return keyOfText(isTagged(value) && value.kind === 'function' ? typeOf(value) : JSON.stringify(value));
    }
    return inAnyOrder(parts);
  }

  return keyOf;
}
