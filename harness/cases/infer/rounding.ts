// On some inputs, such as 1.005 rounded to two places, the last bit of a float decides the result. Correct solutions
// disagree on those, so they are dropped.
import type { Case } from '../../model/case.js';
import type { Instructor } from '../../model/instructor.js';
import type { Constants } from '../../model/signature.js';
import type { Value } from '../../model/value.js';
import type { ObservedCase } from '../drawn-case.js';
import { leavesOf, mapLeaves, times } from '../values.js';
import { argumentsOf, isAlike, resultOf, withArgument } from './results.js';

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
  for (const at of times(arity, (index) => index)) {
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
