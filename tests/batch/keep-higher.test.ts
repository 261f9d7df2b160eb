import fc from 'fast-check';
import { expect, test } from 'vitest';
import { StoredMarks, workDigest } from '../../harness/batch/stored-marks.js';
import type { Plan } from '../../harness/model/plan.js';
import { type QuestionResult, type Results, roundedMark, type StudentResult } from '../../harness/model/results.js';
import { applyPolicy } from '../../harness/policy/apply-policy.js';
import { keepHigher } from '../../harness/policy/keep-higher.js';
import type { Override } from '../../harness/policy/overrides.js';

const policy = { due: '2030-03-02T00:00Z', late: { percentPerDay: 10, graceMinutes: 0 }, penalties: '10, 20, ...' };

interface Run {
  /** What the tests give each attempt for each question. Null is a fault. */
  marks: (number | null)[][];
  last?: StudentResult;
  keep?: boolean;
  maxMark?: number;
  rows?: Override[];
  /** The version of the questions. Those of `last` had "first". */
  digest?: string;
  changes?: Partial<QuestionResult>;
}

/** One student's result in a run. They hand in once a day, and are late from the third attempt on. */
function run({ marks, last, keep, maxMark = 1, rows = [], digest = 'mended', changes }: Run) {
  const ids = marks[0].map((_, at) => `q${at}`);
  const marked = marks.map((own, day) => {
    const files = [{ path: 'a.ts', text: `// ${day}` }];
    const questions = own.map((mark, at): QuestionResult => {
      const status = mark === null ? 'not-marked' : mark === maxMark ? 'correct' : 'wrong';
      return {
        id: ids[at],
        status,
        ...roundedMark(mark, maxMark),
        maxMark,
        tests: [],
        passed: 0,
        total: 1,
        ...changes,
      };
    });
    return { files, work: workDigest(files), handedInAt: `2030-03-0${day + 1}T00:00Z`, diagnostics: [], questions };
  });
  const questionDigests = Object.fromEntries(ids.map((id) => [id, 'first']));
  const results = last && ({ students: [last], run: { questionDigests } } as Results);
  const stored = new StoredMarks(results, { questions: ids.map((id) => ({ id, digest })) } as Plan, keep);
  const { attempts } = stored.replaceFaults('s1', marked);
  const result = keepHigher(attempts, stored.earlierMarksOf('s1'), stored.keepsHigher('s1'), (counted) =>
    applyPolicy({ id: 's1', files: [] }, counted, policy, rows),
  );
  return JSON.parse(JSON.stringify(result)) as StudentResult;
}

const mark = fc.constantFrom(0, 1 / 3, 0.5, 1);
const marksOf = (attempts: number, one: fc.Arbitrary<number | null> = mark) =>
  fc.array(fc.tuple(one, one, one), { minLength: attempts, maxLength: attempts });
const attempts = fc.integer({ min: 1, max: 4 });

test('each attempt keeps its best mark for each question, through any number of changes', () => {
  const versions = attempts.chain((count) => fc.array(marksOf(count), { minLength: 2, maxLength: 4 }));
  const property = fc.property(versions, ([first, ...later]) => {
    let [last, best] = [run({ marks: first }), first];
    for (const [at, marks] of later.entries()) {
      best = best.map((own, attempt) => own.map((earned, question) => Math.max(earned, marks[attempt][question])));
      const next = run({ marks, last, keep: at === 0 ? true : undefined });
      expect(next.mark).toBeGreaterThanOrEqual(last.mark);
      expect(next.mark).toBe(run({ marks: best }).mark);
      expect(next.rawMark).toBe(run({ marks }).rawMark);
      expect(next.adjustments.reduce((sum, { change }) => sum + change, next.rawMark)).toBeCloseTo(next.mark, 9);
      last = next;
    }
    expect(run({ marks: first, last, keep: false })).toEqual(run({ marks: first }));
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test('a fault in any attempt changes nothing, while the work and the question are the same', () => {
  const runs = attempts.chain((count) => fc.tuple(marksOf(count), marksOf(count, fc.constantFrom(null, 0))));
  const property = fc.property(runs, ([marks, faults]) => {
    const last = run({ marks });
    const spoilt = marks.map((own, attempt) => own.map((earned, at) => (faults[attempt][at] === null ? null : earned)));
    expect(run({ marks: spoilt, last, digest: 'first' })).toEqual(last);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('a limit of the machine lowers no mark that the same code has earned', () => {
  const [last, changes] = [run({ marks: [[1]] }), { status: 'limit-exceeded', unrepeatable: true } as const];
  expect(run({ marks: [[0]], last, changes, digest: 'first' })).toEqual(last);
  expect(run({ marks: [[0]], last, changes }).mark).toBe(0);
});

test('a mark outlasts a run in which the changed question was broken', () => {
  const broken = run({ marks: [[null]], last: run({ marks: [[1]] }) });
  expect(broken.mark).toBeNull();
  expect(run({ marks: [[0]], last: broken, keep: true })).toMatchObject({ mark: 1, rawMark: 0 });
  expect(run({ marks: [[0]], last: broken }).mark).toBe(0);
});

test("the instructor's other decisions still lower a mark, and are not themselves kept", () => {
  const last = run({ marks: [[2]], maxMark: 4 });
  expect(run({ marks: [[0]], last, keep: true, maxMark: 2 }).mark).toBe(1);
  expect(run({ marks: [[0]], last, keep: true, maxMark: 8 }).mark).toBe(2);
  expect(run({ marks: [[0]], last, keep: true, maxMark: 4, rows: [{ question: 'q0', mark: 1 }] }).mark).toBe(1);
  const byHand = run({ marks: [[0]], rows: [{ question: 'q0', mark: 1 }] });
  expect(run({ marks: [[0]], last: byHand, keep: true }).mark).toBe(0);
});
