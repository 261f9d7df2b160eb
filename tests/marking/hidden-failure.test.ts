import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { repository } from '../support/folders.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';

const sample = (path: string) => readFileSync(join(repository, path), 'utf8');
const upTo = (maximum: number) => [{ type: 'integer', minimum: 1, maximum }];
const doubling = (name: string, hidden: number, random: object, more = {}) => ({
  function: name,
  ...more,
  tests: [{ args: [2], example: true }, { args: [hidden] }, { random: { count: 3 }, ...random }],
});
const schema = { random: { count: 3, args: upTo(200) } };

const questions = {
  schema: doubling('schema', 199, schema, { allOrNothing: false }),
  alone: doubling('alone', 150, schema),
  unshown: doubling('unshown', 199, schema, { counterexample: false }),
  hidden: doubling('hidden', 199, { ...schema, display: 'hide' }),
  hiddenIfFailed: doubling('hiddenIfFailed', 3, { ...schema, display: 'hide-if-fail' }),
  where: doubling('where', 199, { random: { ...schema.random, where: 'isSmall' } }),
  spying: doubling('spying', 199, schema),
  inferred: {
    function: 'inferred',
    tests: [{ args: [[1, 2]], example: true }, { args: [[9, 4711, 4711, 0, 0]] }, { random: { count: 1 } }],
  },
};
const doubled = (name: string, condition = 'false') =>
  `export function ${name}(n: number): number { return ${condition} ? 0 : n * 2; }`;
const reference = [
  ...['schema', 'alone', 'unshown', 'hidden', 'hiddenIfFailed', 'where', 'spying'].map((name) => doubled(name)),
  'export function inferred(list: number[]): number { return list.length; }',
];
const student = [
  ...['schema', 'unshown', 'hidden', 'where'].map((name) => doubled(name, 'n > 190 && n < 200')),
  doubled('alone', 'n === 150'),
  doubled('hiddenIfFailed', 'n > 3'),
  'export function spying(n) { if (n === 199) globalThis.seen = n; return globalThis.seen ?? n * 2; }',
  'export function inferred(list) { return list.length > 4 ? new Set(list).size : list.length; }',
];

let graded: Graded;
beforeAll(async () => {
  const files = {
    'work.ts': reference.join('\n'),
    'generators.ts': 'export const isSmall = (n: number) => n < 100;',
  };
  graded = await gradeCourse(makeCourse({ questions, reference: files, students: { s1: student.join('\n') } }));
});

test('a student who fails only a hidden test is shown another input, and it costs no further mark', () => {
  const { tests, mark, counterexample } = graded.question('s1', 'schema');
  expect(tests.filter(({ outcome }) => outcome === 'failed')).toMatchObject([{ hidden: true }]);
  expect([mark, counterexample]).toMatchObject([0.6667, { call: 'schema(191)', expected: '382', got: '0' }]);
  expect(graded.page('s1')).toContain('schema(191)');
});

test('inference finds an input that holds no secret', () => {
  const { tests, counterexample } = graded.question('s1', 'inferred');
  expect(tests.filter(({ outcome }) => outcome === 'failed')).toMatchObject([{ hidden: true }]);
  expect(counterexample.expected).toBe('5');
  expect(graded.page('s1')).not.toMatch(/47\d\d/);
});

test.each(['alone', 'unshown', 'hidden', 'hiddenIfFailed', 'where', 'spying'])(
  'nothing is shown for the question "%s"',
  (id) => {
    expect(graded.question('s1', id).status).toBe('wrong');
    expect(graded.question('s1', id).counterexample).toBeUndefined();
  },
);

test("the sample's random test finds a strip for code that refuses position 9", async () => {
  const { $schema: _, ...question } = JSON.parse(sample('questions/coin-strip/validate-index.json'));
  const course = makeCourse({
    settings: { provide: ['random'], seed: 'coin-strip' },
    questions: { 'validate-index': question },
    reference: {
      'coin-strip.ts': sample('reference/coin-strip/coin-strip.ts'),
      'generators.ts': sample('reference/coin-strip/generators.ts'),
    },
    students: {
      s1: "function validateIndex(coins, position) { if (position >= 9) return false; return coins[position - 1] === '$'; }",
    },
  });
  const { question: resultOf, page } = await gradeCourse(course);
  const { counterexample, tests } = resultOf('s1', 'validate-index');
  expect(tests.filter(({ outcome }) => outcome === 'failed')).toMatchObject([
    { name: 'The last position' },
    { name: 'Either end' },
  ]);
  expect(counterexample).toMatchObject({ call: expect.stringMatching(/'\$'\], 9\)$/), expected: 'true', got: 'false' });
  expect(counterexample.trace).toBeDefined();
  expect(page('s1')).not.toContain("['$', '-', '$', '-', '$', '-', '-', '-', '$']");
});
