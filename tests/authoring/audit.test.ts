import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { addTests } from '../../harness/authoring/audit/audit.js';
import { plantBugs } from '../../harness/compile/mutants.js';
import type { QuestionAudit } from '../../harness/model/audit.js';
import { auditText } from '../../harness/report/terminal/audit-text.js';
import { makeTerminal } from '../../harness/report/terminal/terminal.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { read } from './support.js';

const weak = `{
  // Too few tests.
  "function": "isAdult",
  "tests": [
    { "example": true, "args": [30] }, // well over
    { "args": [5] } // well under
  ]
}
`;
const course = makeFolder({
  'reference/lab/lab.ts': [
    'export const isAdult = (age: number): boolean => age >= 18;',
    'export const countAdults = (ages: number[]): number => ages.filter(isAdult).length;',
    'export const isEven = (n: number): boolean => n % 2 === 0 || n > 1000;',
    'export const spare = (n: number): number => n + 1;',
  ].join('\n'),
  'questions/lab/is-adult.json': weak,
  'questions/lab/count-adults.json': { function: 'countAdults', uses: ['isAdult'], tests: [{ args: [[17, 18, 19]] }] },
  'questions/lab/is-even.json': {
    function: 'isEven',
    tests: [{ random: { count: 10, args: [{ type: 'integer', minimum: 0, maximum: 20 }] } }],
  },
});
const audit = (...args: string[]) => seedmark(['audit', 'lab', '--course', course, ...args]);
let first: Awaited<ReturnType<typeof audit>>;
const found = (id: string): QuestionAudit =>
  JSON.parse(first.stdout).questions.find((one: QuestionAudit) => one.id === id);

beforeAll(async () => {
  first = await audit('--json', '--min', '95');
});

test('weak tests let a moved boundary through, which is shown with a test that catches it', () => {
  const { mutants, killed, survivors } = found('is-adult');
  expect(killed + survivors.length).toBe(mutants);
  expect(survivors.find(({ kind }) => kind === 'a boundary is moved')).toMatchObject({
    file: 'reference/lab/lab.ts',
    line: 1,
    diff: expect.stringMatching(/^-.*age >= 18;\n\+.*age > 18;/),
    test: { args: [18] },
  });
  expect([first.code, first.stderr]).toEqual([1, expect.stringContaining('below the 95 %')]);
});

test('a question answers neither for what it borrows nor for what nothing reaches', () => {
  expect(found('count-adults')).toMatchObject({ mutants: 1, killed: 1 });
  expect(JSON.parse(first.stdout).assignments[0].unreached).toEqual(['spare']);
});

test('the wider search stays inside a schema', () => {
  expect(found('is-even').survivors.map(({ test }) => test)).toEqual([undefined, undefined, undefined]);
});

test('the page shows what the command prints', () => {
  const [, shown] = /```text\n(.*?)```/s.exec(read(repository, 'docs/guides/audit.md'))!;
  const { assignments, questions } = JSON.parse(first.stdout);
  expect(auditText({ ...assignments[0], questions }, makeTerminal(Infinity, false))).toContain(shown);
});

test('--fix adds the tests and keeps the rest of the file', async () => {
  const { code, stdout } = await audit('--fix');
  expect([code, stdout]).toEqual([0, expect.stringMatching(/✓ is-adult +(\d+) of \1 caught, with 2 tests added/)]);
  expect(read(course, 'questions/lab/is-adult.json')).toBe(
    weak.replace(' // well under', ', // well under\n    { "args": [18] },\n    { "args": [17] }'),
  );
});

test('the tests of coin-strip catch every planted bug', async () => {
  expect(await seedmark(['audit', 'coin-strip', '--min', '100'])).toMatchObject({ code: 0, stderr: '' });
});

test.each([
  ['{"tests":[{"args":[1]}]}', '{"tests":[{"args":[1]}, { "args": [2] }]}'],
  ['\uFEFF{"tests": [\r\n\t{"args":[1]},\r\n]}', '\uFEFF{"tests": [\r\n\t{"args":[1]},\r\n\t{ "args": [2] }\r\n]}'],
  [Buffer.from('\uFEFF{"tests":[{}]}', 'utf16le'), '{"tests":[{}, { "args": [2] }]}'],
])('a test is added in the layout of file %#', async (before, after) => {
  const folder = makeFolder({ 'q.json': before });
  await addTests(folder, 'q.json', [{ args: [2] }]);
  expect(read(join(folder, 'q.json'))).toBe(after);
});

function plantedIn(text: string) {
  const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };
  const examples = [{ name: 'f', args: '1', result: '7' }];
  return plantBugs({ files: [{ path: 'a.ts', text }], settings, solutionFiles: ['a.ts'], examples });
}

test('each kind of bug is planted, and named by where it is', () => {
  const mutants = plantedIn(
    'function f(a) { if (!a && a < 5) a++; return a * 2; }\nclass C { m() { return this.x - 1; } }',
  );
  expect([...new Set(mutants.map(({ within }) => within))]).toEqual(['f', 'C.m']);
  for (const piece of [
    '(a && ',
    '!a || ',
    'a <= 5',
    'a >= 5',
    'a < 6',
    'a < 4',
    'a--',
    ') {} return',
    'a / 2',
    '{ return 7; }',
    'JSON.stringify([1])) return 7',
  ]) {
    expect(
      mutants.some(({ text }) => text.includes(piece)),
      piece,
    ).toBe(true);
  }
});

test.each([
  ['const g = (a, b) => (a < b ? a : b);', 'a <= b'],
  ['const g = (a) => a * 1;', 'a / 1'],
  ['const g = (list) => list.sort((a, b) => (a.n < b.n ? -1 : 1));', ': 2'],
  ["function g() { throw new Error('bad'); }", "Error('')"],
])('%s gets no bug that changes nothing', (text, harmless) => {
  expect(plantedIn(text).filter((mutant) => mutant.text.includes(harmless))).toEqual([]);
});
