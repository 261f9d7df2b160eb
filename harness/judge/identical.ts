import type { Observation } from '../model/observation.js';

/** These fields of an observation say how a result came about, and not what it is. */
const INCIDENTAL = ['steps', 'branches', 'place', 'suitePlaces', 'second'];

/** Says whether two pieces of JSON are exactly equal, apart from the `ignored` fields. */
export function identical(a: unknown, b: unknown, ignored: string[] = []): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!identical(a[index], b[index], ignored)) return false;
    return true;
  }
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  for (const key in left) if (!ignored.includes(key) && !identical(left[key], right[key], ignored)) return false;
  for (const key in right)
    if (!ignored.includes(key) && right[key] !== undefined && !Object.hasOwn(left, key)) return false;
  return true;
}

/** Says whether two observations are exactly equal, apart from steps, branches, places and the second call. */
export function sameObservation(a: Observation, b: Observation): boolean {
  // A written file may have any name, even that of an incidental field.
  return identical(a, b, INCIDENTAL) && identical(a.written, b.written);
}
