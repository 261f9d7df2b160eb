// A class whose reference is wrong: who is held, and what each report and export then holds.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { findDisputes } from '../../harness/batch/disputes/find-disputes.js';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { withoutHolds } from '../../harness/batch/disputes/hold.js';
import { exportResults, grade, validate, type ExportFormat, type Results } from '../../harness/index.js';
import { fitComment, classComment, studentComment } from '../../harness/publish/comment.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { bytesOf, marksOf, resultsIn } from './lab.js';

const size = (body: string) => `export const size = (n: number): number => ${body};\n`;
const RIGHT = size('Math.abs(n)');
const WRONG_REFERENCE = size('(n < -9 ? 0 : Math.abs(n))');
const settings = { due: '2030-03-01T12:00:00Z', late: { percentPerDay: 50 }, penalties: '10, 20, ...' };

const course = makeFolder({
  'questions/lab/assignment.json': { ...settings, disputes: 'hold' },
  'questions/lab/size.json': {
    function: 'size',
    marks: 2,
    tests: [
      { args: [-3], example: true },
      { args: [4] },
      { random: { count: 40, args: [{ type: 'integer', minimum: -20, maximum: 20 }] } },
    ],
  },
  'reference/lab/lab.ts': WRONG_REFERENCE,
  'submissions/lab/s001.ts': RIGHT,
  'submissions/lab/s002/attempts/2030-03-02T00:00:00Z/lab.ts': RIGHT,
  'submissions/lab/s003.ts': RIGHT,
  // This one has a bug of its own, on a smaller input.
  'submissions/lab/s004.ts': size('(n < -9 ? 777 : Math.abs(n) || 1)'),
  'submissions/lab/s005/attempts/2030-02-01T00:00:00Z/lab.ts': RIGHT,
  'submissions/lab/s005/attempts/2030-02-02T00:00:00Z/lab.ts': size('n'),
  'submissions/lab/s006.ts': WRONG_REFERENCE,
  'submissions/lab/s007.ts': size('3'),
  'submissions/lab.overrides.csv': 'student,question,mark\ns003,size,1.5\n',
  'canvas.csv': 'Student,ID,SIS Login ID,lab (1)\nPoints Possible,,,2\nOne,1,s001,1\nSix,6,s006,\n',
});
const options = { course, assignment: 'lab' };
const read = (path: string) => readFileSync(join(course, path), 'utf8');

async function exported(format: ExportFormat, more = {}) {
  await exportResults({ ...options, format, out: join(course, `out.${format}`), ...more });
  return read(`out.${format}`);
}

let results: Results;
let terminal: string;
beforeAll(async () => {
  terminal = (await seedmark(['grade', '--course', course])).stdout;
  results = resultsIn(course, 'reports/lab');
});

test('the dispute has one input, and what each student gives for it', () => {
  expect(results.disputes).toMatchObject([
    {
      question: 'size',
      students: ['s001', 's002', 's003', 's004', 's005'],
      passFixedTests: 5,
      call: 'size(-10)',
      expected: '0',
      answers: [
        { got: '10', students: ['s001', 's002', 's003'] },
        { got: '777', students: ['s004'] },
      ],
    },
  ]);
  expect(terminal).toMatch(/^lab: .*\n\nDispute in size[^]*size\(-10\)[^]*--question size --drop[^]*Student/);
});

test('their marks are held, unless the instructor has set them', () => {
  expect(marksOf(results)).toEqual({ s001: null, s002: null, s003: 1.5, s004: null, s005: null, s006: 2, s007: 0 });
  expect(results.students[1]).toMatchObject({
    rawMark: null,
    questions: [{ status: 'held', mark: null }],
    adjustments: [{ kind: 'late', change: 0, reason: expect.stringContaining('applies once') }],
  });
});

test('a held mark is empty in every export', async () => {
  expect(await exported('csv')).toContain('s001,,,,,,2,The mark is on hold for size.');
  // Canvas would take an empty cell for a change, so the row is left out.
  const upload = await exported('canvas', { into: join(course, 'canvas.csv') });
  expect(upload).toContain('Six,6,s006,2');
  expect(upload).not.toContain('s001');
  expect(await exported('junit', { student: 's001' })).toMatch(/name="mark" value=""[^]*<skipped message="On hold/);
  await expect(exported('gradescope', { student: 's001' })).rejects.toThrow('on hold');
  expect(existsSync(join(course, 'out.gradescope'))).toBe(false);
});

test('a student reads what a hold means, and nothing of the others', () => {
  const post = fitComment(studentComment(results, results.students[0]!, true), 60_000);
  for (const text of [read('reports/lab/students/s001.html'), read('reports/lab/students/s001.md'), post]) {
    expect(text).toContain('This mark is on hold, and it is not a 0.');
    expect(text).toContain('– / 2');
    expect(text).not.toMatch(/s00[2-7]|\b777\b|0 \/ 2/);
  }
  expect(fitComment(classComment(results), 60_000)).toContain('1 of 3 (33%), 4 on hold');
});

test('a failure that needs an earlier call is no evidence', async () => {
  const assignment = await readAssignment(course, 'lab');
  const students = structuredClone(results.students).map(withoutHolds);
  expect(findDisputes(students, assignment)).toHaveLength(1);
  for (const { questions } of students.slice(0, 3)) questions[0]!.tests.at(-1)!.report!.afterEarlierCall = true;
  expect(findDisputes(students, assignment)).toEqual([]);
});

test('the cache and --student give the same results', async () => {
  for (const student of [undefined, 's002', 's006']) {
    const [again] = await grade({ ...options, student });
    expect(again!.questionsRun).toBe(0);
    expect(JSON.parse(bytesOf(again!.results))).toEqual(results.students);
    expect(again!.results.disputes).toEqual(results.disputes);
  }
});

test('with "warn", the marks are those that the hold had replaced', async () => {
  writeTree(course, { 'questions/lab/assignment.json': settings });
  const [warned] = await grade(options);
  expect(warned!.results.disputes).toEqual(results.disputes);
  expect(warned!.results.students).toEqual(results.students.map(withoutHolds));
  expect(marksOf(warned!.results)).toMatchObject({ s001: 0, s002: 0, s004: 0, s005: 0 });
});

test('mending the reference ends the dispute', async () => {
  writeTree(course, {
    'questions/lab/assignment.json': { ...settings, disputes: 'hold' },
    'reference/lab/lab.ts': RIGHT,
  });
  const [mended] = await grade(options);
  expect(mended!.results.disputes).toBeUndefined();
  expect(marksOf(mended!.results)).toEqual({ s001: 2, s002: 1, s003: 1.5, s004: 0, s005: 2, s006: 0, s007: 0 });
});

test("the manual's example drops what the manual says", async () => {
  const manual = readFileSync(join(repository, 'docs/guides/disputes.md'), 'utf8');
  const [validation] = await validate({
    course: makeFolder({
      'questions/lab/spread.json': /```json\n([^]*?)```/.exec(manual)![1]!.replace('[1, 5]', '[1, 5, -2, 5]'),
      'reference/lab/lab.ts': 'export const spread = (xs: number[]) => Math.max(0, ...xs) - Math.min(0, ...xs);',
    }),
  });
  const lists = validation!.questions[0]!.randomTests[0]!.drawn.map((text): number[] =>
    JSON.parse(/\[.*\]/.exec(text)![0]),
  );
  expect(lists).toHaveLength(50);
  expect(lists.filter((xs) => xs.length < 3 || (Math.min(...xs) < 0 && new Set(xs).size < xs.length))).toEqual([]);
});
