// Hidden material holds numbers from 70100 to 70199, or the word "quokka". None may reach a student.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from 'ts-morph';
import { beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { gradeCourse, makeCourse } from '../support/marks.js';
import { filesIn, read, readJson } from './support.js';

const SEED = '5f0c9be1d27a4c38a6e41b7d90c2f853';
const SECRET = new RegExp(`\\b701\\d\\d\\b|quokka|${SEED}`, 'gi');

const sum = 'export function sum(xs: number[]): number {\n  return xs.reduce((a, b) => a + b, 0);\n}\n';
const shapes = `export abstract class Shape {
  protected constructor(readonly sides: number) {}
}
export class Square extends Shape {
  constructor(readonly size: number) {
    super(4);
  }
}`;

const suite = `// The hidden block tries 70101.
import { beforeEach, describe, expect, it } from 'vitest';
import quokkaDefault, { SHOWN, QUOKKA_CASES, groups, check } from './fixtures';
import * as all from './fixtures/index';
import data from './data.json';
import quokkaData from './fixtures/more.json';
import { sum } from './lab';

const small = [1, 2], quokka = [70102]; // 70103
const table = [];
const quokkaTable = [];
for (const n of small) table.push(n);
for (const n of small) quokkaTable.push(n + 70104);
quokkaTable.push(...small, 70105);
const EPSILON = 0.001;
expect.extend({ toBeNear: (got, wanted) => ({ pass: Math.abs(got - wanted) < EPSILON, message: String }) });
let fresh, quokkaFresh;
beforeEach(() => {
  fresh = [...small]; /* 70106 */
  quokkaFresh = [70107];
});
function quokkaHelper() { return 70108; }

describe('hidden', () => {
  it('adds more', () => {
    for (const xs of [quokka, quokkaTable, quokkaFresh, groups.quokka, data.quokka, quokkaData, all.QUOKKA_LIST, quokkaDefault])
      check(xs, xs.reduce((a, b) => a + b));
    for (const { input, total } of QUOKKA_CASES) check(input, total);
    expect(sum([quokkaHelper()])).toBe(70108);
  });
}); // It gives 70109.
/** Unlike 70110, these are easy. */
describe('shown', () => {
  // This comment is for students.
  it('adds', () => {
    for (const xs of [SHOWN, table, fresh, groups.easy.first, data.easy, all.LIST]) check(xs, 3);
    expect(sum(small)).toBeNear(3);
  });
});
it('is in no block', () => check([70111], 70111));
[70112].forEach((n) => it('is in a loop', () => check([n], n)));
`;

const reference = {
  'lab.ts': `${sum}export const quokkaGenerator = (draw) => ({ args: [[draw.int(1, 9), 70120]] });
export const apply = (f: (n: number) => number) => f(1);
export const box = (n: number) => ({ n });`,
  'shapes.ts': shapes,
  'lab.test.ts': suite,
  'fixtures.ts': `import { expect } from 'vitest';
import { sum } from './lab';
// Hard cases, such as 70121, come last.
export const SHOWN = [1, 2];
export const QUOKKA_CASES = [{ input: [70122, 1], total: 70123 }];
export const groups = { quokka: [70124], easy: { first: [3], quokkaToo: [70125] } };
export function check(xs: number[], total: number) {
  expect(sum(xs)).toBe(total); // as for 70126
}
export default [70127];`,
  'fixtures/index.ts': "export * from './lists';\nexport * from './quokka';",
  'fixtures/lists.js': 'const LIST = [2, 1];\nconst QUOKKA_LIST = [70128];\nmodule.exports = { LIST, QUOKKA_LIST };',
  'fixtures/quokka.ts': 'export const unused = 70129;',
  'fixtures/more.json': '[70130]',
  'data.json': '{ "easy": [3], "quokka": [70131] }',
  'whole.test.js': `const { one } = require('./test-data');
const { sum } = require('./lab');
// This file is an example as a whole.
it('adds one', () => expect(sum(one)).toBe(1));`,
  'test-data.js': 'exports.one = [1]\nexports.quokka = [70132]\n',
  'tools.ts': `import quokkaData from './fixtures/more.json';
export const plain = (box) => [box.n];
export const quokkaBoxes = (draw) => ({ args: [draw.pick(quokkaData)] });`,
};

const questions = {
  shown: { tests: [{ suite: 'lab.test.ts', describe: 'shown', example: true }] },
  hidden: { tests: [{ suite: 'lab.test.ts', describe: 'hidden' }] },
  whole: { tests: [{ suite: 'whole.test.js', example: true }] },
  sum: {
    function: 'sum',
    setup:
      'const base = 2, quokka = [70140]; // 70141\nconst easy = [base];\neasy.push(1);\nquokka.push(base, 70142);\n' +
      'const lists = { easy, hard: [70143] };',
    counterexample: false,
    tests: [
      { example: true, args: [{ $ts: 'lists.easy' }] },
      { args: [{ $ts: 'quokka' }] },
      { code: 'sum([...lists.hard, 70144])' },
      { random: { count: 3, generator: 'quokkaGenerator' } },
    ],
  },
  apply: {
    function: 'apply',
    setup: 'function quokka(n: number) { return n + 70145; }',
    tests: [
      { example: true, args: [{ $ts: '(n) => n + 1' }] },
      { args: [{ $ts: 'quokka' }] },
      { args: [{ $ts: '(n) => n * 70146' }] },
    ],
  },
  box: {
    function: 'box',
    compare: { view: 'plain' },
    counterexample: false,
    tests: [{ example: true, args: [1] }, { random: { count: 1, generator: 'quokkaBoxes' } }],
  },
  square: { class: 'Square', tests: [{ example: true, new: [2], calls: [{ get: 'sides' }] }] },
  own: { studentTests: 'own.test.ts', bugs: ['bugs'] },
};

const right = { 'lab.ts': reference['lab.ts'].replace(/.*quokka.*/, ''), 'shapes.ts': shapes };

function secretsIn(folder: string) {
  return filesIn(folder)
    .filter((path) => !path.startsWith('.tools'))
    .flatMap((path) => (`${path} ${read(folder, path)}`.match(SECRET) ?? []).map((secret) => `${path}: ${secret}`));
}

async function precheck(cwd: string) {
  const { stdout } = await seedmark(['precheck', '.', '--json'], { cwd });
  const found: { id: string; status: string }[] = JSON.parse(stdout).questions;
  return { stdout, statuses: Object.fromEntries(found.map(({ id, status }) => [id, status])) };
}

describe('an assignment whose files can be split', () => {
  const course = makeCourse({
    settings: { seed: SEED },
    questions,
    reference: { ...reference, 'bugs/sum.ts': '// sum is wrong\nexport const sum = () => 70150;' },
    students: {
      s001: 'export const sum = (xs) => (xs.length > 1 ? 3 : xs[0] + 1), apply = () => 2, box = () => ({ n: 1 });',
      s002: 'const show = (x) => { console.log(x); throw new Error(String(x)); };\nconst sum = show, apply = show, box = show;',
    },
  });
  const kit = join(makeFolder(), 'kit');
  let printed = '';
  beforeAll(async () => {
    const { code, stdout, stderr } = await seedmark(['kit', 'work', '--course', course, '--out', kit]);
    expect(code, stderr).toBe(0);
    printed = stdout + stderr;
  });

  test('gives a kit with no hidden material, and no warning', () => {
    expect(secretsIn(kit)).toEqual([]);
    expect(printed).not.toContain('cannot be split');
    expect(read(kit, 'lab.test.ts')).toContain('// This comment is for students.');
    expect(read(kit, 'whole.test.js')).toBe(reference['whole.test.js']);
    expect(readJson(kit, 'data.json')).toEqual({ easy: [3] });
  });

  test('the stub of a derived class compiles, and is marked as missing', async () => {
    expect(read(kit, 'shapes.ts')).toContain("super(undefined!);\n    throw new Error('Not implemented');");
    const project = new Project({ compilerOptions: { strict: true }, useInMemoryFileSystem: true });
    project.createSourceFile('shapes.ts', read(kit, 'shapes.ts'));
    expect(project.getPreEmitDiagnostics().map((error) => error.getMessageText())).toEqual([]);
    expect((await precheck(kit)).statuses.square).toBe('missing');
  });

  test('the examples still pass a right answer and fail a wrong one', async () => {
    const copy = makeFolder();
    cpSync(kit, copy, { recursive: true });
    const examples = ['shown', 'whole', 'sum', 'apply', 'box', 'square'];
    const all = (status: string) => Object.fromEntries(examples.map((id) => [id, status]));
    expect((await precheck(writeTree(copy, right))).statuses).toMatchObject(all('correct'));
    const wrong = 'export const sum = () => 9, apply = () => 9, box = () => ({ n: 9 });';
    const { stdout, statuses } = await precheck(
      writeTree(copy, { 'lab.ts': wrong, 'shapes.ts': shapes.replace('4', '5') }),
    );
    expect(statuses).toMatchObject(all('wrong'));
    expect(stdout.match(SECRET)).toBeNull();
  });

  test("students' reports hold no hidden material", async () => {
    writeTree(course, { 'submissions/work/s003/shapes.ts': read(kit, 'shapes.ts') });
    const { lost } = await gradeCourse(course);
    expect(lost('s001')).toMatchObject({ hidden: 'wrong', sum: 'wrong', apply: 'wrong', box: 'wrong' });
    expect(lost('s003').square).toBe('missing');
    expect(secretsIn(join(course, 'reports/work/students'))).toEqual([]);
  });
});

test('kit names each file that it cannot split, and its examples still work', async () => {
  const example = (file: string) => ({ suite: file, describe: 'shown', example: true });
  const course = makeCourse({
    questions: {
      list: { tests: [example('list.test.ts'), { suite: 'list.test.ts', describe: 'hidden' }] },
      title: { tests: [example('title.test.ts')] },
      slice: {
        function: 'sum',
        setup: 'const all = [5, 6, 7];',
        tests: [{ example: true, args: [{ $ts: 'all.slice(0, 1)' }] }, { args: [{ $ts: 'all' }] }],
      },
      effect: {
        function: 'sum',
        setup: 'const easy = [5]; const size = easy.push(6);',
        tests: [{ example: true, args: [{ $ts: 'easy' }] }],
      },
    },
    reference: {
      'lab.ts': sum,
      'fixtures.ts': '\nexport const ALL = [[5], [6, 7]];',
      'list.test.ts': `import { ALL } from './fixtures';
import { sum } from './lab';
describe('shown', () => it('adds', () => expect(sum(ALL[0])).toBe(5)));
describe('hidden', () => it('adds', () => expect(sum(ALL[1])).toBe(13)));`,
      'title.test.ts': `import { sum } from './lab';
for (const title of ['shown', 'hidden']) describe(title, () => it('adds', () => expect(sum([])).toBe(0)));`,
    },
    students: {},
  });
  const { stdout, stderr } = await seedmark(['kit', 'work', '--out', 'kit'], { cwd: course });
  expect((stdout + stderr).match(/\S+ cannot be split[^:]*/g)?.sort()).toEqual([
    'questions/work/effect.json:3 cannot be split',
    'questions/work/slice.json:3 cannot be split',
    'reference/work/fixtures.ts cannot be split at line 2',
    'reference/work/title.test.ts cannot be split at line 2',
  ]);
  const { statuses } = await precheck(writeTree(join(course, 'kit'), { 'lab.ts': sum }));
  expect(Object.values(statuses)).toEqual(Array(4).fill('correct'));
});

test("validate warns where a hidden test's name shows its values", async () => {
  const text = `import { sum } from './lab';
describe('fixed', () => it.each([4, 5])('keeps one number', (n) => expect(sum([n])).toBe(n)));
describe('filled', () => it.each([4, 5])('keeps %i', (n) => expect(sum([n])).toBe(n)));`;
  const block = (describe: string) => ({ tests: [{ suite: 'lab.test.ts', describe }] });
  const cwd = makeCourse({
    questions: { fixed: block('fixed'), filled: block('filled') },
    reference: { 'lab.ts': sum, 'lab.test.ts': text },
    students: {},
  });
  const { stdout, stderr } = await seedmark(['validate', 'work'], { cwd });
  expect((stdout + stderr).match(/lab.test.ts:\d|"[^"]*" is made/g)).toEqual([
    'lab.test.ts:3',
    '"filled > keeps 4" is made',
  ]);
});

test('init and new write seeds that differ, and hold disputes', async () => {
  const home = makeFolder({ 'lab.ts': `/** @example sum([1, 2]) // => 3 */\n${sum}` });
  const cwd = join(home, 'course');
  await seedmark(['init', cwd]);
  await seedmark(['new', 'lab', '--from', '../lab.ts'], { cwd });
  const [first, second] = ['warm-up', 'lab'].map((name) => readJson(cwd, 'questions', name, 'assignment.json'));
  for (const settings of [first, second])
    expect(settings).toMatchObject({ seed: expect.stringMatching(/^[\da-f]{32}$/), disputes: 'hold' });
  expect(first.seed).not.toBe(second.seed);
});
