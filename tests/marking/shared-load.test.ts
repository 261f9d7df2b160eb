// Marking saves work by sharing loads and realms. None of that may show.
import { beforeAll, expect, test } from 'vitest';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const rest = 'export function coin(side: string) { return Math.random() < 0.5 ? side : "tails"; }';
const reference = `export function twice(n: number) { return 2 * n; }\n${rest}`;

let graded: Graded;
beforeAll(async () => {
  const marking = { code: "const before = twice.mark; Object.assign(twice, { mark: 1 }); before ?? 'fresh'" };
  const course = makeCourse({
    questions: {
      a: { function: 'coin', chance: true, tests: [{ args: ['heads'], example: true }, { args: ['SECRET'] }] },
      b: { function: 'coin', chance: true, tests: [{ args: ['up'], example: true }, { args: ['SECRET'] }] },
      twice: { function: 'twice', tests: [{ args: [2], example: true }, { args: [3] }, marking, marking] },
    },
    reference: { 'lab.ts': reference },
    students: {
      plain: reference,
      remembering: `export const twice = (n) => 2 * n;
        export function coin(side) {
          console.log(Math.max.seen ?? '');
          if (side === 'SECRET') Math.max.seen = side;
          return Math.random() < 0.5 ? 'tails' : side;
        }`,
      countingCalls: `export function twice(n: number) {
          const self = twice<number> as any;
          self.calls = (self.calls ?? 0) + 1;
          return n === 2 || self.calls > 1 ? 2 * n : -1;
        }\n${rest}`,
    },
  });
  graded = await gradeCourse(course);
});

test("what a test's own code does to a function is gone in the next case", () => {
  expect(graded.lost('plain')).toEqual({});
});

test('examples that are run again for several questions see nothing of a hidden test', () => {
  expect(graded.lost('remembering')).toEqual({});
  const shown = graded.student('remembering').questions.flatMap(({ tests }) => tests.filter(({ hidden }) => !hidden));
  expect(shown.filter(({ report }) => report)).toHaveLength(3);
  expect(JSON.stringify(shown)).not.toContain('SECRET');
});

test('code that is right only after an earlier case fails', () => {
  expect(graded.lost('countingCalls')).toEqual({ twice: 'wrong' });
});
