// A tie is an input with more than one right answer, such as two longest words. Ties are unfair, so they are dropped.
// They are found by reordering: if no fixed test's result depends on the order of its items, then a drawn case whose
// result does is a tie.
import type { Case } from '../../model/case.js';
import type { Instructor } from '../../model/instructor.js';
import { isTagged, type Field, type Value } from '../../model/value.js';
import type { ObservedCase } from '../drawn-case.js';
import { distinct, leavesOf, lengthOf } from '../values.js';
import { argumentsOf, byKey, isAlike, resultOf, withArgument } from './results.js';
import { membersOf } from './shapes/relations.js';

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
