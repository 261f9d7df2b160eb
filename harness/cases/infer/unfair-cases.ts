// This file drops the inputs on which correct solutions disagree. There are two kinds.
// - A tie is an input with more than one right answer, such as two longest words. Ties are found by reordering: if no
//   fixed test's result depends on the order of its items, then a drawn case whose result does is a tie.
// - On some inputs, such as 1.005 rounded to two places, the last bit of a float decides the result.
import type { Case } from '../../model/case.js';
import { codeUnitOrder } from '../../model/code-unit-order.js';
import type { Instructor } from '../../model/instructor.js';
import type { ObservedCase } from '../../model/observation.js';
import type { Constants } from '../../model/signature.js';
import { isTagged, type Field, type Value } from '../../model/value.js';
import { resultOf } from '../drawn-case.js';
import { distinct, keyOf, leavesOf, lengthOf, mapLeaves } from '../values.js';
import { membersOf } from './shapes/admits.js';

/** Returns the indexes of the items in a new order. */
type Reorder = (items: Value[], result: Value) => number[];

const backwards: Reorder = (items) => [...items.keys()].reverse();
const upwards: Reorder = (items) => [...items.keys()].sort((a, b) => byKey(items[a]!, items[b]!));
const downwards: Reorder = (items, result) => upwards(items, result).reverse();
const picksLast: Reorder = (items, result) => {
  const isPicked = (at: number): number => Number(leavesOf(result).includes(at));
  return [...items.keys()].sort((a, b) => isPicked(a) - isPicked(b));
};

const REORDERS = {
  'any order': [upwards, downwards],
  'either direction': [backwards],
  // The rows of a board are reversed too.
  'half a turn': [backwards],
  indexes: [backwards, picksLast],
};

/** A symmetry names the changes of order that must not change the result. Plans store these names. */
export type Symmetry = keyof typeof REORDERS;

export async function learnSymmetry(
  fixed: ObservedCase[],
  pool: ObservedCase[],
  instructor: Instructor,
): Promise<Symmetry | undefined> {
  const informative = fixed.filter(({ input }) => distinct(itemsOf(input)).length > 1);
  if (informative.length < 2) return undefined;
  const mostly = (holds: (seen: ObservedCase) => boolean): boolean => pool.filter(holds).length >= 0.9 * pool.length;
  // A word such as 'none' stands for having nothing to pick.
  const words = fixed
    .map(({ expected }) => resultOf(expected))
    .filter((result) => typeof result === 'string' || result === null || result === -1);
  const picks =
    pool.some(picksItems) &&
    mostly((seen) => picksItems(seen) || words.some((word) => word === resultOf(seen.expected)));
  const isBoard = informative.every(({ input }) => itemsOf(input).every((row) => Array.isArray(row) && row.length > 2));
  const symmetries: Symmetry[] = [
    ...(picks && isBoard ? (['half a turn'] as const) : []),
    ...(picks ? (['any order', 'either direction'] as const) : []),
    ...(mostly(picksIndexes) ? (['indexes'] as const) : []),
  ];
  for (const symmetry of symmetries) {
    if ((await withoutTies(symmetry, informative, instructor)).length === informative.length) return symmetry;
  }
  return undefined;
}

export async function withoutTies<Item extends ObservedCase>(
  symmetry: Symmetry | undefined,
  cases: Item[],
  instructor: Instructor,
): Promise<Item[]> {
  if (!symmetry || cases.length === 0) return cases;
  const reorderings = cases.flatMap((seen) =>
    REORDERS[symmetry].map((reorder) => ({ seen, order: reorder(itemsOf(seen.input), resultOf(seen.expected)) })),
  );
  const observed = await instructor.observe(
    reorderings.map(({ seen, order }) => reordered(seen.input, order, symmetry === 'half a turn')),
  );
  const tied = reorderings.filter(({ seen, order }, at) => {
    const [before, after] = [resultOf(seen.expected), resultOf(observed[at]!)];
    return symmetry === 'indexes' ? !isAlike(indexesIn(before), indexesIn(after, order)) : !isAlike(before, after);
  });
  return cases.filter((each) => !tied.some(({ seen }) => seen === each));
}

function picksItems({ input, expected }: ObservedCase): boolean {
  const members = membersOf(argumentsOf(input)).concat(argumentsOf(input).flatMap(membersOf));
  const isFound = (leaf: Value): boolean =>
    members.some(
      (each) => each === leaf || (typeof each === 'string' && typeof leaf === 'string' && each.includes(leaf)),
    );
  const pieces = leavesOf(resultOf(expected)).flatMap((leaf): Value[] =>
    typeof leaf === 'string' ? leaf.split(' ') : [leaf],
  );
  return pieces.every((piece) => piece === '' || isFound(piece));
}

function picksIndexes({ input, expected }: ObservedCase): boolean {
  const { length } = itemsOf(input);
  return leavesOf(resultOf(expected)).every(
    (leaf) => typeof leaf === 'number' && Number.isInteger(leaf) && leaf < length,
  );
}

/** Maps the indexes in a result back to what they were before the items were put in `order`. */
function indexesIn(result: Value, order: number[] = []): Value {
  return leavesOf(result)
    .map((leaf) => (typeof leaf === 'number' ? (order[leaf] ?? leaf) : leaf))
    .sort(byKey);
}

function isSequence(value: Value): boolean {
  return lengthOf(value) !== undefined || (isTagged(value) && (value.kind === 'map' || value.kind === 'object'));
}

/** Returns the items, words, characters or entries of the first argument that has any. */
function itemsOf(input: Case): Value[] {
  const value = argumentsOf(input).find(isSequence) ?? [];
  if (typeof value === 'string') return value.includes(' ') ? value.split(' ') : [...value];
  if (!isTagged(value)) return value as Value[];
  return value.kind === 'map' ? value.entries : value.kind === 'object' ? value.fields : [];
}

function reordered(input: Case, order: number[], turnsRows: boolean): Case {
  const at = argumentsOf(input).findIndex(isSequence);
  const [value, before] = [argumentsOf(input)[at], itemsOf(input)];
  const items = order
    .map((index) => before[index]!)
    .map((item) => (turnsRows && Array.isArray(item) ? item.toReversed() : item));
  if (value === undefined) return input;
  if (typeof value === 'string') return withArgument(input, at, items.join(value.includes(' ') ? ' ' : ''));
  if (!isTagged(value)) return withArgument(input, at, items);
  const entries = items as Field[];
  return withArgument(input, at, value.kind === 'map' ? { kind: 'map', entries } : { kind: 'object', fields: entries });
}

const NUDGES = [1 + 1e-11, 1 - 1e-11];
/** If a larger share of the cases is sensitive, the argument is a count or a code, and the cases are kept. */
const MOST_FRAGILE = 0.5;

const isInexact = (leaf: Value): boolean => typeof leaf === 'number' && !Number.isInteger(leaf * 1024);

/** Drops the cases whose result changes when one argument changes very slightly. */
export async function withoutRoundingSensitive<Item extends ObservedCase>(
  cases: Item[],
  { names, numbers }: Constants,
  instructor: Instructor,
): Promise<Item[]> {
  const rounds = names.includes('round') || names.includes('toFixed');
  const cuts = names.some((name) => /^(floor|ceil|trunc)$/.test(name)) && numbers.some(isInexact);
  // A number that the code names is a boundary to test, and compares exactly.
  const hasInexactArgument = ({ input }: ObservedCase): boolean =>
    leavesOf(argumentsOf(input)).some((leaf) => isInexact(leaf) && !numbers.includes(leaf as number));
  const suspects = cases.filter((seen) => rounds || cuts || hasInexactArgument(seen));
  const fragile = new Set<ObservedCase>();
  const arity = Math.max(0, ...suspects.map(({ input }) => argumentsOf(input).length));
  for (let at = 0; at < arity; at++) {
    const isNudgeable = (leaf: Value): boolean =>
      typeof leaf === 'number' && (rounds || cuts || !numbers.includes(leaf));
    const numeric = suspects.filter(({ input }) => leavesOf(argumentsOf(input)[at] ?? null).some(isNudgeable));
    const found = await fragileIn(numeric, at, instructor);
    if (found.length <= MOST_FRAGILE * numeric.length) for (const seen of found) fragile.add(seen);
  }
  const isAtThreshold = ({ input }: ObservedCase): boolean =>
    argumentsOf(input).length === 1 && numbers.includes(argumentsOf(input)[0] as number);
  return cases.filter((seen) => !fragile.has(seen) || isAtThreshold(seen));
}

async function fragileIn(cases: ObservedCase[], at: number, instructor: Instructor): Promise<ObservedCase[]> {
  if (cases.length === 0) return [];
  const observed = await instructor.observe(cases.flatMap(({ input }) => NUDGES.map((by) => scaled(input, at, by))));
  return cases.filter(({ expected }, index) =>
    NUDGES.some((_, side) => !isAlike(resultOf(expected), resultOf(observed[index * NUDGES.length + side]!), 1e-7)),
  );
}

function scaled(input: Case, at: number, factor: number): Case {
  const moved = mapLeaves(argumentsOf(input)[at]!, (leaf) => (typeof leaf === 'number' ? leaf * factor : leaf));
  return withArgument(input, at, moved);
}

function argumentsOf({ call }: Pick<Case, 'call'>): Value[] {
  return call.kind === 'function' ? call.args : [];
}

function withArgument(input: Case, at: number, value: Value): Case {
  return { ...input, call: { kind: 'function', args: argumentsOf(input).with(at, value) } };
}

/** Says whether two values are equal, apart from rounding and the order in an object, a Map or a Set. */
function isAlike(a: Value, b: Value, tolerance = 1e-9): boolean {
  const [ofA, ofB] = [leavesOf(inKeyOrder(a)), leavesOf(inKeyOrder(b))];
  const isClose = (leaf: Value, other: Value): boolean =>
    typeof leaf === 'number' && typeof other === 'number'
      ? Math.abs(leaf - other) <= tolerance * Math.max(1, Math.abs(leaf))
      : keyOf(leaf) === keyOf(other);
  return ofA.length === ofB.length && ofA.every((leaf, at) => isClose(leaf, ofB[at]!));
}

function byKey(a: Value, b: Value): number {
  return codeUnitOrder(keyOf(a), keyOf(b));
}

function inKeyOrder(value: Value): Value {
  if (!isTagged(value)) return value;
  if (value.kind === 'number' && value.text === '-0') return 0;
  if (value.kind === 'object') return value.fields.toSorted(byKey);
  if (value.kind === 'map') return value.entries.toSorted(byKey);
  return value.kind === 'set' ? value.items.toSorted(byKey) : value;
}
