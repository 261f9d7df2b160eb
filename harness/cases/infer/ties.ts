// Inputs with more than one right answer: two longest words, two pairs with the wanted sum.
import type { Case } from '../../model/case.js';
import type { Instructor } from '../../model/instructor.js';
import type { Observation } from '../../model/observation.js';
import { isTagged, type Value } from '../../model/value.js';
import type { Seen } from '../recipe.js';
import { keyOf, leavesOf, lengthOf } from '../values.js';

/** Past this share, order is part of the task and the fixed tests hid that by chance. */
const MOST_TIES = 0.7;

/** What a result should be once the first argument is reversed, if the order of its items does not matter. */
type Expectation = (result: Value, length: number) => Value;

const unchanged: Expectation = (result) => result;

const mirroredIndexes: Expectation = (result, length) => {
  const mirror = (index: Value): Value => (typeof index === 'number' && index >= 0 ? length - 1 - index : index);
  return Array.isArray(result) ? result.map(mirror).reverse() : mirror(result);
};

/** Where no fixed test's answer hangs on the order of the items, a case whose answer does is a tie. */
export async function withoutTies<Drawn extends Seen>(
  cases: Drawn[],
  fixed: Seen[],
  instructor: Instructor,
): Promise<Drawn[]> {
  const telling = fixed.filter(({ input }) => keyOf(reversed(input)) !== keyOf(input));
  const isYesOrNo = fixed.every(({ expected }) => typeof resultOf(expected) === 'boolean');
  if (telling.length < 2 || isYesOrNo) return cases;
  const reverseAll = (seen: Seen[]): Promise<Observation[]> =>
    instructor.observe(seen.map(({ input }) => reversed(input)));
  const ofFixed = await reverseAll(telling);
  const expectation = [unchanged, mirroredIndexes].find((each) =>
    telling.every((seen, at) => isMet(each, seen, ofFixed[at]!)),
  );
  if (!expectation) return cases;
  const ofCases = await reverseAll(cases);
  const untied = cases.filter((seen, at) => isMet(expectation, seen, ofCases[at]!));
  return untied.length >= (1 - MOST_TIES) * cases.length ? untied : cases;
}

function isMet(expectation: Expectation, { input, expected }: Seen, ofReversed: Observation): boolean {
  const length = lengthOf(argumentsOf(input).find(isSequence) ?? null) ?? 0;
  return isAlike(expectation(resultOf(expected), length), resultOf(ofReversed));
}

/** The returned value, or for a function that returns nothing what it left and printed. */
export function resultOf({ outcome, argsAfter = [], printed }: Observation): Value {
  if (outcome.kind !== 'returned') return outcome.kind;
  return isTagged(outcome.value) && outcome.value.kind === 'undefined' ? [argsAfter, printed] : outcome.value;
}

/** Equal but for rounding, and for the order of an object's fields. */
export function isAlike(a: Value, b: Value, tolerance = 1e-9): boolean {
  const [ofA, ofB] = [a, b].map((value) => leavesOf(inKeyOrder(value))) as [Value[], Value[]];
  const isClose = (leaf: Value, other: Value): boolean =>
    typeof leaf === 'number' && typeof other === 'number'
      ? Math.abs(leaf - other) <= tolerance * Math.max(1, Math.abs(leaf))
      : keyOf(leaf) === keyOf(other);
  return ofA.length === ofB.length && ofA.every((leaf, at) => isClose(leaf, ofB[at]!));
}

function inKeyOrder(value: Value): Value {
  if (!isTagged(value)) return value;
  const entries: Value[] | undefined =
    value.kind === 'object'
      ? value.fields
      : value.kind === 'map'
        ? value.entries
        : value.kind === 'set'
          ? value.items
          : undefined;
  if (value.kind === 'number' && value.text === '-0') return 0;
  return entries?.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)) ?? value;
}

function argumentsOf({ call }: Case): Value[] {
  return call.kind === 'function' ? call.args : [];
}

function isSequence(value: Value): boolean {
  return lengthOf(value) !== undefined || (isTagged(value) && (value.kind === 'map' || value.kind === 'object'));
}

function reversed(input: Case): Case {
  const args = argumentsOf(input);
  const at = args.findIndex(isSequence);
  return at < 0 ? input : { ...input, call: { kind: 'function', args: args.with(at, backwards(args[at]!)) } };
}

function backwards(value: Value): Value {
  if (typeof value === 'string')
    return value.includes(' ') ? value.split(' ').reverse().join(' ') : [...value].reverse().join('');
  if (!isTagged(value)) return (value as Value[]).toReversed();
  if (value.kind === 'map') return { ...value, entries: value.entries.toReversed() };
  return value.kind === 'object' ? { ...value, fields: value.fields.toReversed() } : value;
}
