import type { Observation } from '../model/observation.js';

/** Fields of an observation that say how a result came about, and not what it is. No value has a field so named. */
const INCIDENTAL = new Set(['steps', 'branches', 'place', 'second']);

/** Whether two values, or any two parts of observations, are exactly alike, order included. */
export function identical(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!identical(a[index], b[index])) return false;
    return true;
  }
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  for (const key in left) if (!INCIDENTAL.has(key) && !identical(left[key], right[key])) return false;
  for (const key in right)
    if (!INCIDENTAL.has(key) && left[key] === undefined && right[key] !== undefined) return false;
  return true;
}

/** Exactly equal, but for steps, branches, places and the second call. */
export function sameObservation(a: Observation, b: Observation): boolean {
  return identical(a, b);
}
