import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { validate } from '../../harness/index.js';
import { seedmark } from '../support/command.js';
import { gradeCourse, type Graded, makeCourse } from '../support/marks.js';

const random = { random: { count: 30 } };
const course = makeCourse({
  questions: {
    keep: {
      function: 'keep',
      setup: 'const isLucky = (n: number) => n > 2;',
      tests: [
        { args: [[1, 2], { $ts: '(n: number) => n < 0' }], example: true },
        { args: [[3], { $ts: 'isLucky' }] },
        random,
      ],
    },
    double: { function: 'double', tests: [{ args: [2], example: true }, { args: [86421] }, random] },
    greet: { function: 'greet', tests: [{ args: ['ann'], example: true }, { args: ['xylophonist'] }, random] },
    light: { function: 'light', tests: [{ args: [true], example: true }, { args: [false] }, random] },
    pile: {
      class: 'Pile',
      tests: [{ new: [], calls: [['push', 4], ['push', 2], ['pop'], ['size']], example: true }, random],
    },
    slow: { function: 'slow', tests: [{ args: [3], example: true }, { args: [2_000_000] }, random] },
  },
  reference: {
    'lab.ts': `export const keep = (xs: number[], wanted: (n: number) => boolean) => xs.filter(wanted);
      export const double = (amount: number) => 2 * amount;
      export const greet = (name: string) => 'hi ' + name;
      export const light = (isOn: boolean) => (isOn ? 1 : 0);
      export class Pile { private xs: number[] = []; push(x: number) { this.xs.push(x); } pop() { this.xs.pop(); } size() { return this.xs.length; } }
      export function slow(n: number) { let odd = 0; for (let i = 0; i < n; i++) odd += i % 2; return odd; }`,
  },
  students: {
    s001: `export const keep = () => [];
      export const double = (amount: number) => (amount > 86400 ? 0 : 2 * amount);
      export const greet = (name: string) => 'hi ' + name.slice(0, 7);
      export const light = () => 1;
      export class Pile { private n = 0; push() { this.n++; } pop() { this.n--; } size() { return this.n; } }
      export const slow = (n: number) => Math.floor(n / 2);`,
  },
});
let graded: Graded;

beforeAll(async () => {
  graded = await gradeCourse(course);
});

test('what only a hidden test uses costs the mark, and reaches no page', () => {
  expect(Object.keys(graded.lost('s001'))).toEqual(['double', 'greet', 'keep', 'light']);
  expect(graded.question('s001', 'keep').tests.at(-1)).toMatchObject({
    kind: 'random',
    outcome: 'failed',
    hidden: true,
  });
  for (const extension of ['md', 'html'])
    expect(graded.page('s001', extension)).not.toMatch(/isLucky|8642\d|xylop|honist|light\(false/);
});

test('nothing is popped from an empty pile where no fixed test does so', () => {
  expect(graded.question('s001', 'pile').status).toBe('correct');
});

test('a failure that needs nothing hidden is still shown', () => {
  expect(graded.question('s001', 'greet').counterexample?.call).toBe("greet('aaaaaaaa')");
});

test('validate --show names the ways beyond the fixed tests, and draws nothing as costly as a large test', async () => {
  const { stdout } = await seedmark(['validate', '--show', '--course', course]);
  expect(stdout).toContain('Beyond the fixed tests: xs with as many as 8 items');
  const [{ questions }] = await validate({ course });
  const drawn = questions.at(-1).randomTests[0].drawn.map((line: string) => Number(/\d+/.exec(line)));
  expect(drawn).toHaveLength(30);
  expect(Math.max(...drawn)).toBeLessThanOrEqual(50_000);
});

test('explain says when the stored results came from other cases', async () => {
  const explain = async () =>
    (await seedmark(['explain', 'work', '--student', 's001', '--question', 'light', '--course', course])).stdout;
  expect(await explain()).toContain('The question is the same');
  // The first release stored no digest of the inferred inputs.
  const file = join(course, 'reports/work/results.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace(/("[\da-f]{32})-[\da-f]{32}/g, '$1'));
  expect(await explain()).toContain('The stored results came from other cases.');
});

test('audit offers a test where no input goes, unless the prompt rules it out or right answers may differ', async () => {
  const fee = (name: string) => `export const ${name} = (amount: number) => Math.max(amount, 0);`;
  const question = (name: string, prompt: string, ...args: unknown[][]) => ({
    function: name,
    prompt,
    tests: [...args.map((each) => ({ args: each })), random],
  });
  const audited = makeCourse({
    questions: {
      open: question('open', 'Never charge less than nothing.', [0], [7]),
      stated: question('stated', '`amount` is between 0 and 50.', [0], [7]),
      top: question('top', 'Find the highest.', [[4, 9, 1]], [[8, 2]]),
    },
    reference: {
      'lab.ts': `${fee('open')}\n${fee('stated')}\nexport const top = (xs: number[]) => xs.indexOf(Math.max(...xs));`,
    },
    students: {},
  });
  const { stdout } = await seedmark(['audit', 'work', '--course', audited]);
  expect(stdout).toMatch(/No test has a negative amount\.\n +This test would catch it: {"args":\[-1\]}/);
  await seedmark(['audit', 'work', '--fix', '--course', audited]);
  const added = (id: string) =>
    JSON.parse(readFileSync(join(audited, `questions/work/${id}.json`), 'utf8')).tests.slice(3);
  expect(['open', 'stated', 'top'].map(added)).toEqual([[{ args: [-1] }], [], []]);
});
