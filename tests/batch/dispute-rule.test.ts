// Simulated classes, in which a student is the set of drawn cases that they fail.
import { expect, test } from 'vitest';
import { disputedFailures, type FailedCases } from '../../harness/batch/disputes/rule.js';
import { randomStream } from '../../harness/model/draw.js';

const CASES = 100;
const CLASSES = 200;

type Random = () => number;

const times = <Item>(length: number, make: (at: number) => Item) => Array.from({ length }, (_, at) => make(at));
const failing = (failedCases: number[], casesJudged = CASES): FailedCases => ({ failedCases, casesJudged });
const someOf = (cases: number[], share: number, random: Random) => {
  const some = cases.filter(() => random() < share);
  return some.length > 0 ? some : [cases[Math.floor(random() * cases.length)]!];
};
const everyCase = times(CASES, (at) => at);

/** A bug of one student's own fails from 1% to 50% of the cases. */
const ownBug = (random: Random) => failing(someOf(everyCase, 0.01 * 50 ** random(), random));

/** The share of simulated classes for which `holds` is true. */
const shareOf = (holds: (random: Random) => boolean) =>
  times(CLASSES, (at) => holds(randomStream(`class ${at}`))).filter(Boolean).length / CLASSES;

test('in a class of up to nine, a dispute takes at least two and at least half, whatever they fail', () => {
  for (let students = 1; students <= 9; students++) {
    for (let count = 0; count <= students; count++) {
      const expected = count >= 2 && 2 * count >= students ? count : 0;
      expect(
        disputedFailures(
          times(count, (at) => failing([at])),
          students,
        ),
      ).toHaveLength(expected);
      expect(
        disputedFailures(
          times(count, () => failing([7])),
          students,
        ),
      ).toHaveLength(expected);
    }
  }
});

test('of 400, the tenth that an unfair input fails is found, and other failures are left out', () => {
  const unfair = times(40, () => failing([3, 50]));
  const stoppedByLimit = failing([3], 4);
  const others = times(15, (at) => failing([10 + at]));
  expect(disputedFailures([...unfair, stoppedByLimit, ...others], 400)).toEqual([...unfair, stoppedByLimit]);
});

test.each([
  ['the same cases', 1, 0.99],
  ['most of the same cases', 0.8, 0.98],
])('where about a tenth of 400 fail %s, they are held', (_, overlap, least) => {
  const share = shareOf((random) => {
    const kind = someOf(everyCase, 0.01 * 30 ** random(), random);
    const right = times(400, () => (random() < 0.1 ? [failing(someOf(kind, overlap, random))] : [])).flat();
    const held = disputedFailures([...right, ...times(20, () => ownBug(random))], 400);
    return right.every((one) => held.includes(one));
  });
  expect(share).toBeGreaterThanOrEqual(least);
});

test.each([
  [20, 4],
  [40, 6],
  [100, 15],
  [400, 60],
])('in a class of %i, %i students with different bugs seldom make a dispute', (students, buggy) => {
  const share = shareOf(
    (random) =>
      disputedFailures(
        times(buggy, () => ownBug(random)),
        students,
      ).length > 0,
  );
  expect(share).toBeLessThanOrEqual(0.02);
});
