// Inputs on which the last bit of a float decides, such as 1.005 to two places. Right solutions differ on them.
import type { Case } from '../../model/case.js';
import type { Instructor } from '../../model/instructor.js';
import type { Constants } from '../../model/signature.js';
import type { Value } from '../../model/value.js';
import type { Seen } from '../recipe.js';
import { leavesOf, mapLeaves } from '../values.js';
import { isAlike, resultOf } from './ties.js';

const NUDGES = [1 + 1e-11, 1 - 1e-11];
/** Past this share, an argument is a count or a code, and cannot be nudged at all. */
const MOST_FRAGILE = 0.5;

/** Drops the cases whose result jumps when one argument moves by a hair. */
export async function withoutKnifeEdges<Drawn extends Seen>(
  cases: Drawn[],
  constants: Constants,
  instructor: Instructor,
): Promise<Drawn[]> {
  const rounds = constants.names.some((name) => name === 'round' || name === 'toFixed');
  const isInexact = (leaf: Value): boolean =>
    typeof leaf === 'number' && !Number.isInteger(leaf * 1024) && !constants.numbers.includes(leaf);
  const hasInexactFactor =
    constants.names.some((name) => /^(floor|ceil|trunc)$/.test(name)) &&
    constants.numbers.some((number) => !Number.isInteger(number * 1024));
  const suspects = cases.filter(
    ({ input }) => rounds || hasInexactFactor || leavesOf(argumentsOf(input)).some(isInexact),
  );
  const fragile = new Set<Seen>();
  for (const at of argumentsOf(suspects[0]?.input).keys()) {
    const numeric = suspects.filter(({ input }) =>
      leavesOf(argumentsOf(input)[at] ?? null).some((leaf) => typeof leaf === 'number'),
    );
    const found = await fragileIn(numeric, at, instructor);
    if (found.length <= MOST_FRAGILE * numeric.length) for (const seen of found) fragile.add(seen);
  }
  // A whole number that the code compares with is a boundary to test, even in code that rounds.
  const isAtThreshold = ({ input }: Seen): boolean =>
    argumentsOf(input).some((arg) => typeof arg === 'number' && arg > 2 && constants.numbers.includes(arg));
  return cases.filter((seen) => !fragile.has(seen) || isAtThreshold(seen));
}

async function fragileIn(cases: Seen[], at: number, instructor: Instructor): Promise<Seen[]> {
  const nudged = cases.flatMap(({ input }) => NUDGES.map((factor) => scaled(input, at, factor)));
  const observations = nudged.length > 0 ? await instructor.observe(nudged) : [];
  return cases.filter(({ expected }, index) =>
    NUDGES.some((_, side) => !isAlike(resultOf(expected), resultOf(observations[index * NUDGES.length + side]!), 1e-7)),
  );
}

function argumentsOf(input: Case | undefined): Value[] {
  return input?.call.kind === 'function' ? input.call.args : [];
}

function scaled(input: Case, at: number, factor: number): Case {
  const args = argumentsOf(input);
  const moved = mapLeaves(args[at]!, (leaf) => (typeof leaf === 'number' ? leaf * factor : leaf));
  return { ...input, call: { kind: 'function', args: args.with(at, moved) } };
}
