import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';
import { gradeCourse, type Graded, makeCourse } from '../support/marks.js';

const LAST = 'export type Last<T extends unknown[]> = T extends [...unknown[], infer L] ? L : never;';
const FROZEN = 'export type Frozen<T> = { readonly [K in keyof T]: Frozen<T[K]> };';
const withLast = (last: string) => `${FROZEN}\n${last}\n`;

const reference = {
  'kinds.ts': `${LAST}
type Walk<T, SecretAccumulator = []> = { readonly [K in keyof T]: Walk<T[K]> };
export type Frozen<T, SecretDepth = 0> = Walk<T>;
interface Todo { title: string; owner: { name: string } }
export function last<T extends unknown[]>(items: [...T]): Last<T> { return items.at(-1) as Last<T>; }
`,
  'a-private.ts': 'type Frozen<T> = T;',
};

const questions = {
  last: {
    type: 'Last',
    marks: 6,
    allOrNothing: false,
    setup: "type Hidden = ['secretLiteral'];",
    tests: [
      { args: ['[1, 2]'], example: true },
      { args: ['Hidden'] },
      { args: ['[]'] },
      { code: 'const x: Last<[1]> = 1;', example: true },
      { code: 'const x: Last<[1]> = 2;' },
      { name: 'Only arrays', code: 'type Good = Last<[]>;\ntype Bad = Last<string>;', display: 'show' },
    ],
  },
  frozen: { type: 'Frozen', aliases: ['DeepReadonly'], tests: [{ args: ['Todo'], example: true }] },
};

const students = {
  right: withLast(LAST),
  otherwise: {
    'a.ts':
      "import type { Tail } from './b';\ntype Last<L extends readonly any[]> = Tail<L>;\ninterface Todo { other: 1 }",
    'b.ts': `export type Tail<L extends readonly any[]> = L extends readonly [infer One] ? One : L extends readonly [any, ...infer Rest] ? Tail<Rest> : never;\n${FROZEN.replaceAll('Frozen', 'DeepReadonly')}`,
  },
  any: withLast('export type Last<T extends unknown[]> = any;'),
  'hidden-any': withLast('export type Last<T extends unknown[]> = T extends [] ? never : any;'),
  never: withLast('export type Last<T extends unknown[]> = never;'),
  'hidden-never': withLast('export type Last<T extends unknown[]> = T extends 0[] ? never : never;'),
  first: withLast('export type Last<T extends unknown[]> = T extends [infer F, ...unknown[]] ? F : never;'),
  unconstrained: withLast(LAST.replace('T extends unknown[]>', 'T>')),
  'not-generic': withLast('export type Last = 2;'),
  unchecked: `// @ts-nocheck\n${withLast('export type Last<T extends unknown[]> = Nowhere<T>;')}`,
  global: withLast('declare global { type Last<T> = any; interface Array<T> { last: any } }'),
  misspelt: withLast(LAST.replace('Last', 'last')),
  broken: withLast('export type Last<T extends unknown[]> = T extends [infer L ? L;'),
  stub: withLast('export type Last<T> = unknown; // Not implemented'),
  endless: withLast('export type Last<T extends unknown[]> = T extends unknown[] ? Last<T> : never;'),
  shallow: `${LAST}\nexport type Frozen<T> = Readonly<T>;`,
};

describe('a class that writes types', () => {
  const course = makeCourse({ questions, reference, students });
  let graded: Graded;
  beforeAll(async () => void (graded = await gradeCourse(course)));
  const last = (id: string) => graded.question(id, 'last');

  test('right types earn full marks, however they are written and wherever they are', () => {
    expect([graded.student('right').mark, graded.student('otherwise').mark]).toEqual([7, 7]);
  });

  test('each wrong type earns only the tests that it rightly passes, and costs no other question', () => {
    const ids = Object.keys(students).slice(2, -1);
    expect(Object.fromEntries(ids.map((id) => [id, `${last(id).status} ${last(id).mark}`]))).toEqual({
      any: 'wrong 0',
      'hidden-any': 'wrong 2',
      never: 'wrong 0',
      'hidden-never': 'wrong 2',
      first: 'wrong 5',
      unconstrained: 'wrong 5',
      'not-generic': 'wrong 0',
      unchecked: 'wrong 0',
      global: 'missing 0',
      misspelt: 'missing 0',
      broken: 'compile-error 0',
      stub: 'missing 0',
      endless: 'limit-exceeded 0',
    });
    expect(ids.filter((id) => graded.question(id, 'frozen').status !== 'correct')).toEqual([]);
  });

  test("a failure shows both types written out, at the student's type", () => {
    expect(last('first').counterexample).toMatchObject({
      call: 'Last<[1, 2]>',
      expected: '2',
      got: '1',
      place: { file: 'kinds.ts', line: 2 },
    });
    expect(graded.question('shallow', 'frozen').counterexample).toMatchObject({
      expected: '{ readonly title: string; readonly owner: { readonly name: string; }; }',
      got: '{ readonly title: string; readonly owner: { name: string; }; }',
    });
    expect(last('unconstrained').counterexample).toMatchObject({
      expected: 'does not compile at line 2',
      got: 'compiles',
      message: 'Line 2 of this code should be a type error, but your type allows it.',
    });
    expect(last('misspelt').message).toContain('found `last`');
  });

  test('a report holds nothing of a hidden test', () => {
    for (const extension of ['md', 'html']) {
      expect(graded.page('any', extension)).toContain('Hidden test 1');
      expect(graded.page('any', extension)).not.toContain('secretLiteral');
    }
  });

  test('explain shows every test', async () => {
    const { stdout } = await seedmark([
      'explain',
      'work',
      '--student',
      'any',
      '--question',
      'last',
      '--course',
      course,
    ]);
    expect(stdout).toContain('secretLiteral');
  });
});

test('a kit gives no type away, even through a signature, and its precheck tells right from wrong', async () => {
  const withFunction = { ...questions, call: { function: 'last', tests: [{ args: [[1, 2]], example: true }] } };
  const [course, kit] = [makeCourse({ questions: withFunction, reference, students: {} }), makeFolder()];
  expect((await seedmark(['kit', 'work', '--course', course, '--out', kit])).code).toBe(0);
  const read = (name: string) => readFileSync(join(kit, name), 'utf8');
  expect(read('kinds.ts')).toContain('export type Last<T> = unknown;');
  expect(read('kinds.ts')).toContain('export type Frozen<T> = unknown;');
  expect(['kinds.ts', 'README.md', 'seedmark-kit.json'].map(read).join()).not.toMatch(/secret|infer L|Walk|= 2;/i);
  expect(read('README.md')).toContain('| `Last<[1, 2]>` | `2` |');

  writeFileSync(join(kit, 'kinds.ts'), read('kinds.ts').replace(/export type Last.*/, LAST));
  const { code, stdout } = await seedmark(['precheck', '.'], { cwd: kit });
  expect(code).toBe(1);
  expect(stdout).toMatch(/✓ last: 2 examples passed/);
  expect(stdout).toMatch(/✗ frozen: Missing/);
});

test('under "typeErrors": "fail", no comment hides an error, and a type that takes for ever costs only its tests', async () => {
  const slow = `type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
type Spin<P extends unknown[]> = P['length'] extends 9 ? 2 : Digit extends infer D ? (D extends unknown ? Spin<[...P, D]> : never) : never;
export type Last<T extends unknown[]> = T extends [1, 2] ? Spin<T> : T extends [...unknown[], infer L] ? L : never;`;
  const { question } = await gradeCourse(
    makeCourse({
      settings: { typeErrors: 'fail' },
      questions,
      reference,
      students: {
        silenced: `// @ts-nocheck\n${withLast("export type Last<T extends unknown[]> = T extends [...unknown[], infer L] ? L : T['no'] & never;")}`,
        slow: withLast(slow),
      },
    }),
  );
  expect(question('silenced', 'last')).toMatchObject({ status: 'compile-error', mark: 0, place: { line: 3 } });
  expect(question('slow', 'last')).toMatchObject({ status: 'limit-exceeded', mark: 5 });
  expect(['silenced', 'slow'].map((id) => question(id, 'frozen').mark)).toEqual([1, 1]);
});

test('validate names each test that cannot be used', async () => {
  const validate = async (faulty: Record<string, object>) => {
    const { stdout, stderr } = await seedmark([
      'validate',
      '--course',
      makeCourse({ questions: faulty, reference, students: {} }),
    ]);
    return (stdout + stderr).replace(/\s+/g, ' ');
  };
  const unread = await validate({ a: { type: 'Last', chance: true, tests: [{ args: [[1, 2]] }, { stdin: '' }] } });
  expect(unread).toMatch(/"chance" does not go with "type".*as a string of TypeScript.*"stdin" does not go/);
  const unprepared = await validate({
    a: { type: 'Lest', tests: [{}] },
    b: { type: 'Last', tests: [{ args: ['string'] }, { args: ['[abc]'] }, { code: 'let x: Lost<[]>;' }] },
    c: { type: 'Last', tests: [{ args: ['[1,'] }] },
  });
  expect(unprepared).toMatch(
    /Did you mean `Last`.*`Last<string>` does not compile.*name 'abc'.*name 'Lost'.*syntax error/,
  );
});

test('validate refuses a reference that would make right types fail', async () => {
  const validate = async (type: string, code: string) => {
    const setup = 'type Expect<T extends true> = T;';
    const questions = { a: { type: 'IsOne', setup, tests: [{ code }] } };
    const course = makeCourse({ questions, reference: { 'one.ts': `type IsOne<T> = ${type};` }, students: {} });
    const run = await seedmark(['validate', '--course', course]);
    return `${run.code} ${run.stdout}${run.stderr}`.replace(/\s+/g, ' ');
  };
  const sound = 'T extends 1 ? true : false';
  expect(await validate(sound, 'type Case = Expect<IsOne<1>>;')).toMatch(/^0 /);
  expect(await validate(sound, 'type Case = Expect<IsOne<2>>;')).toMatch(/^[^0].*not true of the reference/);
  expect(await validate('Equal<T, 1>', 'type Case = IsOne<1>;')).toMatch(/^[^0].*one\.ts:1 Cannot find name 'Equal'/);
});
