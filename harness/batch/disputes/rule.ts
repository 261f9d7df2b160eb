// Decides whether the failures of one random test are a dispute. docs/guides/disputes.md explains the numbers.
import type { RandomFailure } from '../../model/results.js';

export type FailedCases = Pick<RandomFailure, 'failedCases' | 'casesJudged'>;

const FEWEST_OF_A_HALF = 2;
const FEWEST_IN_A_GROUP = 5;
/** The share of the students that must fail nearly the same cases. */
const SHARE_FAILING_ALIKE = 1 / 20;
/** The share of the students that must fail one case, whatever else they fail. */
const SHARE_FAILING_ONE_CASE = 1 / 10;

/** Whether both fail at least half of the cases that either fails. Only cases that were judged for both count. */
function failAlike(a: FailedCases, b: FailedCases): boolean {
  const judged = Math.min(a.casesJudged, b.casesJudged);
  const [ofA, ofB] = [a, b].map(({ failedCases }) => failedCases.filter((index) => index < judged)) as [
    number[],
    number[],
  ];
  const both = ofA.filter((index) => ofB.includes(index)).length;
  return both > 0 && 2 * both >= ofA.length + ofB.length - both;
}

/** How many of the submissions fail each case. */
function tally(failures: FailedCases[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const index of failures.flatMap(({ failedCases }) => failedCases))
    counts.set(index, (counts.get(index) ?? 0) + 1);
  return counts;
}

function casesFailedBy(failures: FailedCases[], fewest: number): number[] {
  return [...tally(failures)].filter(([, count]) => count >= fewest).map(([index]) => index);
}

/** The case that most of them fail. Of several such cases, it is the first. */
export function mostFailedCase(failures: FailedCases[]): number | undefined {
  return [...tally(failures)].sort(([a, countA], [b, countB]) => countB - countA || a - b)[0]?.[0];
}

/**
 * Those of the failures that are in dispute, or none. `students` is how many pass every fixed test, and `failures`
 * has one entry for each of them who fails the random test.
 */
export function disputedFailures<Failure extends FailedCases>(failures: Failure[], students: number): Failure[] {
  if (failures.length >= Math.max(FEWEST_OF_A_HALF, students / 2)) return failures;
  const fewest = (share: number): number => Math.max(FEWEST_IN_A_GROUP, share * students);
  const distinct = new Map(failures.map((one) => [`${one.failedCases.join()} ${one.casesJudged}`, one]));
  const ofGroups = [...distinct.values()].flatMap((one) => {
    const group = failures.filter((other) => failAlike(one, other));
    return group.length >= fewest(SHARE_FAILING_ALIKE) ? casesFailedBy(group, group.length / 2) : [];
  });
  const disputed = new Set([...ofGroups, ...casesFailedBy(failures, fewest(SHARE_FAILING_ONE_CASE))]);
  return failures.filter(({ failedCases }) => failedCases.some((index) => disputed.has(index)));
}
