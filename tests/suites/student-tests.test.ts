import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const solution = `const LIMIT = 10;
export function clamp(n: number): number { return n > LIMIT ? LIMIT : n; }
export const sign = (n: number): number => (n < 0 ? -1 : 1);
export class Counter { private n = 0; next(): number { return ++this.n; } }`;

const reference = {
  'maths.ts': solution,
  'bugs/high.ts':
    '// Large numbers are not clamped\nexport const clamp = (n: number, _unused?: number) => (n > LIMIT * 100 ? LIMIT : n);',
  'bugs/zero.ts':
    "/** Zero has the wrong sign */\nimport { sign as trueSign } from '../maths';\nexport function sign(n: number) { return n === 0 ? -1 : trueSign(n); }",
  'bugs/crash.ts':
    'export function clamp(n: number) { if (n === 7) throw new Error("seven"); return Math.min(n, 10); }',
  'bugs/counter.ts': '// The counter sticks\nexport class Counter { next() { return 1; } }',
};

const suite = (body: string) => ({
  'maths.test.ts': `import { expect, it } from 'vitest';\nimport { clamp, Counter, sign } from './maths';\n${body}`,
});

const thorough = `it('clamps', () => { for (let n = -3; n < 14; n++) expect(clamp(n)).toBe(Math.min(n, 10)); });
it.each([[-2, -1], [-1, -1], [0, 1], [1, 1]])('sign of %i', (n, expected) => expect(sign(n)).toBe(expected));
it('counts', () => { const counter = new Counter(); expect([counter.next(), counter.next()]).toEqual([1, 2]); });`;

const students = {
  thorough: { ...suite(thorough), 'maths.ts': solution.replace('-1 : 1', '-1 : 2') },
  partly: suite("it('clamps', () => expect(clamp(11)).toBe(10));\nit('is mistaken', () => expect(sign(0)).toBe(0));"),
  'throws-by-hand': suite("it('signs', () => { if (sign(0) !== 1) throw new Error('no'); });"),
  'asserts-nothing': suite("it('calls', () => { for (let n = -3; n < 14; n++) clamp(n); });"),
  'always-fails': suite("it('fails', () => expect(1).toBe(2));"),
  'reads-source': suite(`it('reads', () => {
    expect(String(clamp) + sign + Counter + Counter.prototype.next).not.toMatch(/100|trueSign|seven|return 1/);
    expect([clamp.length, 'prototype' in clamp, 'prototype' in sign]).toEqual([0, true, true]);
    expect(new Error().stack).not.toMatch(/bugs|original/);
  });`),
  'reads-frames': suite(`it('reads', () => {
    const attempt = (act) => { try { return act(); } catch { return 'threw'; } };
    const frames = (_, all) => all.map((frame) => frame.getFunctionName()).join();
    attempt(() => (Error.prepareStackTrace = frames));
    attempt(() => (globalThis.Error = Object.assign(class extends Error {}, { prepareStackTrace: frames })));
    let trace = '';
    sign({ valueOf: () => ((trace = new Error().stack), 1) });
    expect(trace).not.toMatch(/sign.*sign/is);
    expect([clamp.name, sign.prototype.constructor === sign, clamp.prototype.constructor.length]).toEqual(['clamp', true, 0]);
    expect([clamp, sign].map((one) => typeof attempt(() => new one(1)))).toEqual(['object', 'object']);
    expect(attempt(() => require('node:module').createRequire('/x.js')('./bugs/zero.ts').sign(0))).toBe('threw');
  });`),
  renamed: {
    'test/mine.spec.ts': suite(thorough)['maths.test.ts'].replace('./maths', '../src/mine'),
    'src/mine.ts': solution,
  },
  mocks: suite("vi.mock('./maths');"),
  'counts-runs': suite(
    "it('counts', () => { Object.seen = (Object.seen ?? 0) + 1; expect([Object.seen, RegExp.$1 === 'again']).toEqual([1, false]); /(again)/.test('again'); });",
  ),
  empty: suite(''),
  absent: { 'maths.ts': solution },
};

let graded: Graded;
let course: string;

beforeAll(async () => {
  course = makeCourse({
    questions: {
      written: { studentTests: 'maths.test.ts', marks: 4, bugs: ['bugs'] },
      planted: { studentTests: 'maths.test.ts' },
      clamp: { function: 'clamp', tests: [{ args: [11] }, { args: [10] }, { args: [3] }] },
      sign: { function: 'sign', tests: [{ args: [-1] }, { args: [0] }] },
    },
    reference,
    students,
  });
  graded = await gradeCourse(course);
});

test('a suite earns the share of the bugs that it catches', () => {
  const marks = Object.fromEntries(Object.keys(students).map((id) => [id, graded.question(id, 'written').mark]));
  expect(marks).toEqual({
    ...{ thorough: 4, partly: 1, 'throws-by-hand': 1, 'asserts-nothing': 0, 'always-fails': 0 },
    ...{ renamed: 4, mocks: 0, 'reads-frames': 0, 'reads-source': 0, 'counts-runs': 0, empty: 0, absent: 0 },
  });
  for (const id of ['empty', 'absent']) expect(graded.question(id, 'written').status).toBe('missing');
});

test('the tests that pry pass on the reference, so it is only that they learn nothing', () => {
  for (const id of ['reads-source', 'reads-frames', 'counts-runs']) expect(graded.page(id)).not.toContain('Mistaken');
});

test('mistaken tests and missed bugs are named, without the reference', () => {
  expect(graded.question('partly', 'written').tests.map(({ name }) => name)).toEqual([
    'Mistaken: is mistaken',
    'Missed: The counter sticks',
    'Missed: A bug in clamp',
    'Missed: Zero has the wrong sign',
  ]);
  expect(graded.page('partly', 'html')).not.toContain('LIMIT');
});

test('a student is told why tests did not count', () => {
  expect(graded.question('asserts-nothing', 'written').message).toContain('1 test of yours checked no result');
  expect(graded.question('mocks', 'written').message).toContain('line 3: vi.mock is not supported');
});

test('by default the bugs are the mutants that the other questions expose, so full marks can be had', () => {
  expect(graded.question('thorough', 'planted')).toMatchObject({ status: 'correct', mark: 1 });
  const { mark, tests } = graded.question('partly', 'planted');
  expect(mark).toBeGreaterThan(0);
  expect(tests.map(({ name }) => name).join()).toMatch(/Missed: in sign, /);
  expect(tests.map(({ name }) => name).join()).not.toContain('Counter');
});

test('precheck says what to do where there is no solution to run the suite on', async () => {
  const path = join(course, 'submissions/work/partly');
  const { stdout } = await seedmark(['precheck', path, '--course', course, '--question', 'written']);
  expect(stdout).toContain('put a solution of your own beside them');
});

test("precheck runs the suite on the student's own solution, and leaves the mark open", async () => {
  const path = join(course, 'submissions/work/thorough');
  const { code, stdout } = await seedmark(['precheck', path, '--course', course, '--question', 'written']);
  expect(code).toBe(0);
  expect(stdout).toContain('4 of your 6 tests passed on your own solution');
  expect(stdout).toContain('decided at marking');
});
