import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findChanges } from '../../harness/batch/last-run.js';
import type { QuestionResult } from '../../harness/model/results.js';
import { applyPolicy, type Policy } from '../../harness/policy/apply-policy.js';
import { countedAttempts, readRegime } from '../../harness/policy/attempts.js';
import { lateness, lateNotices } from '../../harness/policy/late.js';
import type { Override } from '../../harness/policy/overrides.js';

const due = '2030-03-01T17:00:00+13:00';
const late = { percentPerDay: 10, graceMinutes: 15, maxDays: 3 };
const minutesLate = (minutes: number) => new Date(Date.parse(due) + minutes * 60_000).toISOString();
const DAY = 24 * 60;

/** A question out of 2: its mark, or its status. */
type Outcome = number | 'missing' | 'not-marked' | 'manual';

function question(outcome: Outcome, index: number): QuestionResult {
  const status = typeof outcome === 'string' ? outcome : outcome === 2 ? 'correct' : 'wrong';
  const mark = typeof outcome === 'number' ? outcome : outcome === 'missing' ? 0 : null;
  const fault = outcome === 'not-marked' ? ({ of: 'question', detail: 'broken' } as const) : undefined;
  return { id: `q${index + 1}`, status, mark, maxMark: 2, tests: [], passed: 0, total: 0, fault };
}

function resultOf(attempts: [minutes: number | undefined, ...Outcome[]][], policy: Policy = {}, rows: Override[] = []) {
  const marked = attempts.map(([minutes, ...outcomes]) => ({
    handedInAt: minutes === undefined ? undefined : minutesLate(minutes),
    files: [],
    diagnostics: [],
    questions: outcomes.map(question),
  }));
  return applyPolicy({ id: 's001', files: [] }, marked, policy, rows);
}

describe('lateness', () => {
  test.each([
    [-1, undefined],
    [15, undefined],
    [16, 10],
    [DAY + 15, 10],
    [DAY + 16, 20],
    [3 * DAY + 15, 30],
    [3 * DAY + 16, 100],
  ])('%i minutes after the due time cost %s%%', (minutes, percent) => {
    expect(lateness(minutesLate(minutes), { due, late })?.percent).toBe(percent);
  });

  test('never costs more than the mark', () => {
    const policy = { due, late: { percentPerDay: 40, graceMinutes: 0 } };
    expect(resultOf([[9 * DAY, 2, 1]], policy)).toMatchObject({ rawMark: 3, mark: 0 });
  });

  test('takes its share of what was earned, and an extension moves it', () => {
    expect(resultOf([[DAY + 60, 2, 1]], { due, late })).toMatchObject({
      mark: 2.4,
      adjustments: [{ kind: 'late', change: -0.6, reason: 'Handed in 2 days late, which costs 20% of the mark.' }],
    });
    const extended = resultOf([[DAY + 60, 2, 1]], { due, late }, [{ due: minutesLate(DAY), comment: 'Was ill.' }]);
    expect(extended).toMatchObject({ mark: 2.7, due: minutesLate(DAY) });
    expect(extended.adjustments[0]).toMatchObject({ kind: 'extension', reason: expect.stringMatching(/Was ill\.$/) });
  });

  test('lists an unknown time, and does not penalise it', () => {
    const unknown = resultOf([[undefined, 2]], { due, late });
    const students = [
      unknown,
      { ...unknown, id: 's002', flaggedLate: true as const },
      { ...resultOf([[60, 2]]), id: 's003' },
    ];
    expect(unknown.mark).toBe(2);
    expect(lateNotices(students, { due, late })).toEqual([
      expect.stringMatching(/^The time of hand-in is unknown.*: s001\.$/),
      expect.stringMatching(/^Flagged as late.*: s002\.$/),
    ]);
    expect(lateNotices(students, { due }).at(-1)).toMatch(/no "late" policy.*: s003\.$/);
    expect(lateNotices(students, {})).toEqual([]);
  });

  test('asks for a time zone where a change of clocks may have cost a day', () => {
    const students = [45, DAY + 15, DAY + 45, DAY + 76].map((minutes) => ({
      ...resultOf([[minutes, 2]]),
      id: `after ${minutes}`,
    }));
    expect(lateNotices(students, { due, late })).toEqual([expect.stringMatching(/"timeZone".*: after 1485\.$/)]);
    expect(lateNotices(students, { due, late, timeZone: 'Pacific/Auckland' })).toEqual([]);
  });
});

describe('attempts', () => {
  const penalties = '10, 20, ...';

  test.each([
    ['10, 20, ...', [0, 10, 20, 30, 40]],
    ['0, 0, 45, ...', [0, 0, 0, 45, 90, 100, 100]],
    ['10, 25', [0, 10, 25, 25, 25]],
    ['33.3', [0, 33.3, 33.3]],
  ])('the regime %s', (text, lost) => {
    expect(lost.map((_, earlier) => readRegime(text)(earlier))).toEqual(lost);
  });

  test('each question gets the best of its attempts', () => {
    const attempts = [
      [-9, 0, 2, 1],
      [-8, 0, 2, 0],
      [-7, 2, 0, 1],
    ] as const;
    const result = resultOf(
      attempts.map((attempt) => [...attempt]),
      { penalties },
    );
    expect(result.questions.map(({ mark, rawMark }) => [mark, rawMark])).toEqual([
      [1.6, 2],
      [2, 0],
      [1, undefined],
    ]);
    expect(result).toMatchObject({ rawMark: 3, mark: 4.6 });
    expect(result.adjustments[0]?.reason).toBe(
      'Attempt 3 at this question counts. It earned 2 of 2, less 20% for the attempts before it.',
    );
  });

  test("an unanswered question and a grader's fault are no attempt", () => {
    expect(
      resultOf(
        [
          [-9, 'missing', 'not-marked'],
          [-8, 2, 2],
        ],
        { penalties },
      ),
    ).toMatchObject({ mark: 4, adjustments: [] });
  });

  test('a fault in the last attempt leaves the mark open', () => {
    expect(
      resultOf(
        [
          [-9, 1],
          [-8, 'not-marked'],
        ],
        { penalties },
      ),
    ).toMatchObject({ mark: null, rawMark: null });
  });

  test('unchanged work is no attempt, and keeps its first time', () => {
    const [a, b] = ['a', 'b'].map((text) => [{ path: 'x.ts', text }]);
    const earlierAttempts = [a, a, b].map((files, index) => ({ files, handedInAt: `t${index}` }));
    const handIn = { id: 's001', files: b, handedInAt: 't3', earlierAttempts };
    expect(countedAttempts(handIn, true).map(({ handedInAt }) => handedInAt)).toEqual(['t0', 't2']);
    expect(countedAttempts(handIn, false).map(({ handedInAt }) => handedInAt)).toEqual(['t2']);
  });

  test('a late attempt does not cost what was earned on time', () => {
    const policy = { due, late, penalties: '0' };
    expect(
      resultOf(
        [
          [-9, 2, 1],
          [9 * DAY, 2, 2],
        ],
        policy,
      ).mark,
    ).toBe(3);
    expect(
      resultOf(
        [
          [-9, 2, 1],
          [60, 2, 2],
        ],
        policy,
      ).mark,
    ).toBe(3.6);
  });
});

describe('overrides', () => {
  test('a manual question has no mark, nor the student a total, until it is given', () => {
    expect(resultOf([[60, 2, 'manual']], { due, late }, [{ mark: 3 }])).toMatchObject({ mark: null, rawMark: null });
    expect(resultOf([[60, 2, 'manual']], { due, late }, [{ question: 'q2', mark: 1, comment: 'Tidy.' }])).toMatchObject(
      {
        rawMark: 2,
        mark: 2.7,
        questions: [{ mark: 2 }, { status: 'manual', mark: 1, rawMark: null }],
        adjustments: [{ question: 'q2', change: 1, reason: 'Marked by hand: 1 of 2. Tidy.' }, { change: -0.3 }],
      },
    );
  });

  test('settle a question that could not be marked', () => {
    const { mark, questions } = resultOf([[0, 'not-marked']], {}, [{ question: 'q1', mark: 0 }]);
    expect([mark, questions[0]?.status, questions[0]?.fault]).toEqual([0, 'manual', undefined]);
  });

  test("of a question replace its attempts' mark, and of the total everything", () => {
    const attempts: Parameters<typeof resultOf>[0] = [
      [30, 0],
      [60, 2],
    ];
    const policy = { due, late, penalties: '50' };
    expect(resultOf(attempts, policy, [{ question: 'q1', mark: 2 }]).mark).toBe(1.8);
    expect(resultOf(attempts, policy, [{ mark: 2 }, { question: 'q1', mark: 0.5 }]).mark).toBe(2);
  });

  test('may give a question several comments, before or after its mark', () => {
    const rows = [{ comment: 'Rename n.' }, { mark: 2, comment: 'Good.' }, { comment: 'Add a test.' }];
    const { mark, adjustments } = resultOf(
      [[0, 'manual']],
      {},
      rows.map((row) => ({ ...row, question: 'q1' })),
    );
    expect([mark, ...adjustments.map(({ reason }) => reason)]).toEqual([
      2,
      'Marked by hand: 2 of 2. Good.',
      'Rename n.',
      'Add a test.',
    ]);
  });

  test('of several due times the latest counts', () => {
    const rows = [{ due: minutesLate(2 * DAY) }, { due: minutesLate(DAY) }];
    expect(resultOf([[2 * DAY, 2]], { due, late }, rows)).toMatchObject({
      mark: 2,
      adjustments: [{ reason: 'The due time was moved to Sun 3 Mar 2030, 17:00 (UTC+13:00).' }],
    });
  });

  test('may be a comment alone', () => {
    expect(resultOf([[0, 1]], {}, [{ comment: 'Well done.' }, { question: 'q1', comment: 'Close.' }])).toMatchObject({
      mark: 1,
      adjustments: [
        { question: 'q1', change: 0, reason: 'Close.' },
        { change: 0, reason: 'Well done.' },
      ],
    });
  });
});

test('the mark is the raw mark plus the adjustments, is within range, and is null only while a question is', () => {
  const mark = fc.integer({ min: 0, max: 20_000 }).map((count) => count / 10_000);
  const outcome = fc.oneof({ arbitrary: mark, weight: 8 }, fc.constantFrom<Outcome>('missing', 'not-marked', 'manual'));
  const minutes = fc.integer({ min: -DAY, max: 5 * DAY });
  const attempts = fc.array(fc.tuple(minutes, outcome, outcome, outcome), { minLength: 1, maxLength: 4 });
  const row = fc.record({ question: fc.constantFrom('q1', 'q2', undefined), mark });
  const rows = fc.uniqueArray(row, { selector: ({ question }) => question });
  const property = fc.property(attempts, rows, (attempts, rows) => {
    const result = resultOf(attempts, { due, late, penalties: '12.5, 33.3, ...' }, rows);
    if (result.questions.some((each) => each.mark === null)) return result.mark === null && result.rawMark === null;
    expect(result.mark).toBeCloseTo(
      result.adjustments.reduce((sum, { change }) => sum + change, result.rawMark!),
      9,
    );
    return result.mark! >= 0 && result.mark! <= 6;
  });
  fc.assert(property, { seed: 7, numRuns: 1_000 });
});

test('changes name who moved, who is new and who is gone, and tell no mark from 0', () => {
  const student = (id: string, mark: number | null, ...marks: (number | null)[]) => ({
    id,
    mark,
    questions: marks.map((each, index) => ({ id: `q${index + 1}`, mark: each })),
  });
  const before = [
    student('__proto__', null, null),
    student('same', 1, 1),
    student('swap', 1, 1, 0),
    student('gone', 0),
  ];
  const after = [student('__proto__', 0, 0), student('new', 1), student('same', 1, 1), student('swap', 1, 0, 1)];
  expect(findChanges(before, after)).toEqual({
    changed: [
      { id: '__proto__', from: null, to: 0, questions: [{ id: 'q1', from: null, to: 0 }] },
      {
        id: 'swap',
        from: 1,
        to: 1,
        questions: [
          { id: 'q1', from: 1, to: 0 },
          { id: 'q2', from: 0, to: 1 },
        ],
      },
    ],
    added: ['new'],
    gone: ['gone'],
  });
});
