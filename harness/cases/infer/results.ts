import type { Case } from '../../model/case.js';
import { codeUnitOrder } from '../../model/code-unit-order.js';
import type { Observation } from '../../model/observation.js';
import { isTagged, type Value } from '../../model/value.js';
import { isUndefined, keyOf, leavesOf } from '../values.js';

export function argumentsOf({ call }: Pick<Case, 'call'>): Value[] {
  return call.kind === 'function' ? call.args : [];
}

export function withArgument(input: Case, at: number, value: Value): Case {
  return { ...input, call: { kind: 'function', args: argumentsOf(input).with(at, value) } };
}

/** Returns the returned value. For a function that returns nothing, it returns the arguments and the printed text. */
export function resultOf({ outcome, argsAfter = [], printed }: Observation): Value {
  if (outcome.kind !== 'returned') return outcome.kind;
  return isUndefined(outcome.value) ? [argsAfter, printed] : outcome.value;
}

/** Says whether two values are equal, apart from rounding and the order in an object, a Map or a Set. */
export function isAlike(a: Value, b: Value, tolerance = 1e-9): boolean {
  const [ofA, ofB] = [leavesOf(inKeyOrder(a)), leavesOf(inKeyOrder(b))];
  const isClose = (leaf: Value, other: Value): boolean =>
    typeof leaf === 'number' && typeof other === 'number'
      ? Math.abs(leaf - other) <= tolerance * Math.max(1, Math.abs(leaf))
      : keyOf(leaf) === keyOf(other);
  return ofA.length === ofB.length && ofA.every((leaf, at) => isClose(leaf, ofB[at]!));
}

export function byKey(a: Value, b: Value): number {
  return codeUnitOrder(keyOf(a), keyOf(b));
}

function inKeyOrder(value: Value): Value {
  if (!isTagged(value)) return value;
  if (value.kind === 'number' && value.text === '-0') return 0;
  if (value.kind === 'object') return value.fields.toSorted(byKey);
  if (value.kind === 'map') return value.entries.toSorted(byKey);
  return value.kind === 'set' ? value.items.toSorted(byKey) : value;
}
