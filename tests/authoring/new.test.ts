import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { testsIn } from '../../harness/authoring/draft/example-tests.js';
import { readSolution } from '../../harness/authoring/draft/read-solution.js';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';
import { filesIn, fixtures, read, readJson } from './support.js';

const course = makeFolder();
const from = join(fixtures, 'solution.ts');
const question = (id: string) => readJson(course, `questions/lab/${id}.json`);
let printed: string;

beforeAll(async () => {
  printed = (await seedmark(['new', 'lab', '--from', from, '--course', course])).stdout;
});

test('the assignment validates as it stands, with the files that the solution imports', async () => {
  expect(await seedmark(['validate', '--course', course])).toMatchObject({
    code: 0,
    stdout: expect.not.stringContaining('Warning'),
  });
  expect(filesIn(join(course, 'reference/lab'))).toEqual(['shapes.ts', 'solution.ts']);
  expect(question('assignment').questions).toEqual([
    'sum',
    'distance',
    'reverse-in-place',
    'roll-die',
    'make-adder',
    'counter',
  ]);
});

test('prompts come from doc comments, and hold nothing else of the solution', () => {
  expect(question('sum').prompt).toBe(
    'Write `function sum(numbers: number[]): number`.\n\nAdds the numbers up.\n\n- `numbers`: Whole numbers.\n- Returns: Their sum.',
  );
  for (const path of filesIn(join(course, 'questions'))) expect(read(course, 'questions', path)).not.toMatch(/secret/i);
});

test('examples keep their stated results, unless the solution contradicts them', () => {
  expect(question('sum').tests.map(({ returns }: { returns?: number }) => returns)).toEqual([
    6,
    0,
    4,
    7,
    4,
    30,
    8,
    undefined,
  ]);
  expect(question('counter').tests[0]).toEqual({
    example: true,
    new: [5],
    calls: [['add', 2], { get: 'value' }],
    returns: 7,
  });
  expect(question('distance').tests).toEqual([{ example: true, args: [{ x: 3, y: 4 }] }, { random: { count: 100 } }]);
  expect(printed).toMatch(/! distance .* says 8, but the reference returns 7/);
});

test('running the solution settles the check of arguments, chance, and what needs a hand', () => {
  expect([question('sum').compare, question('reverse-in-place').compare]).toEqual([{ args: true }, undefined]);
  expect([question('roll-die').chance, question('sum').chance]).toEqual([true, undefined]);
  expect(printed).toMatch(/! applyTwice has no question.*\n! makeAdder has no random test/);
});

test('a refusal names its cause and writes nothing', async () => {
  const before = filesIn(course);
  const cwd = makeFolder({ 'broken.ts': 'export function f() {\n  return (1;\n}\n' });
  const attempts = [
    ['lab', from],
    ['../up', from],
    ['other', 'absent.ts'],
    ['other', 'broken.ts'],
  ];
  const results = await Promise.all(
    attempts.map(([name, file]) => seedmark(['new', name!, '--from', file!, '--course', course], { cwd })),
  );
  expect(results.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual(
    [
      /^2 .*already has questions\/lab/,
      /^2 .*cannot name an assignment/,
      /^2 absent.ts .*cannot be read/,
      /^2 broken.ts:2 +Syntax error/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(filesIn(course)).toEqual(before);
});

test.each([
  ["f('a // b') // 'x'", { args: ['a // b'] }, 'x'],
  ['await f(-1.5) //=> [1, { a: null }]', { args: [-1.5] }, [1, { a: null }]],
  ['f(new Set([1])) // returns NaN', { args: [{ $ts: 'new Set([1])' }] }, { $ts: 'NaN' }],
  ['f(1) === true', { args: [1] }, true],
  ['f(0) // throws a RangeError', { args: [0] }, undefined],
  ['f(\n  1,\n);\n// => {\n//   a: 1,\n// }', { args: [1] }, { a: 1 }],
  ['const list = [1];\nf(list);\nlist; // [2]', { code: 'const list = [1];\nf(list);\nlist;' }, [2]],
])('the example %j becomes one test', (example, input, returns) => {
  expect(testsIn(example, 'f')).toEqual([{ test: { example: true, ...input }, returns }]);
});

test.each([
  [
    'a.js',
    'function one(x) {}\nconst two = (x) => x;\nfunction helper() {}\nmodule.exports = { one, two };',
    ['one', 'two'],
  ],
  ['a.js', 'exports.one = function (x) {};', ['one']],
  ['a.ts', 'function one() {}\nclass Two {}\nconst three = 3;', ['one', 'Two']],
  [
    'a.ts',
    'const same = <T>(f: T) => f;\nexport const one = same((x: 1) => x);\nexport class Bad extends Error {}',
    ['one'],
  ],
  ['a.TS', 'export default function one() {}', ['one']],
  ['a.ts', "console.log('hello');", ['a']],
])('%s with %j offers %j', (name, text, titles) => {
  const { drafts } = readSolution(join(makeFolder({ [name]: text }), name));
  expect(drafts.map(({ title }) => title)).toEqual(titles);
});
