import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { gradeCourse, makeCourse } from '../support/marks.js';

const RIGHT = `export type Last<T extends unknown[]> = T extends [...unknown[], infer L] ? L : never;
export interface Box { size: number }
export function first<T>(items: T[], box?: Box): T { return items[0]; }
`;

const SUITE = `import { describe, expect, expectTypeOf, it } from 'vitest';
import { type Box, first, type Last } from './lab';
describe('shown', () => {
  it('keeps the type', () => {
    const box: Box = { size: 1 };
    expectTypeOf(first([1], box)).toEqualTypeOf<number>();
  });
  it('gives the first', () => expect(first([1, 2])).toBe(1));
});
describe('hidden', () => {
  it('finds the last', () => expectTypeOf<Last<[1, 'secretLiteral']>>().toEqualTypeOf<'secretLiteral'>());
  it('needs an array', () => {
    // @ts-expect-error
    type Refused = Last<string>;
  });
});
`;

function courseFor(runner: string, students: Record<string, string> = {}) {
  const course = makeCourse({
    settings: { runner, typeErrors: 'fail' },
    questions: {
      suite: {
        marks: 4,
        allOrNothing: false,
        tests: [
          { suite: 'lab.test.ts', describe: 'shown', example: true },
          { suite: 'lab.test.ts', describe: 'hidden' },
        ],
      },
      box: { type: 'Last', tests: [{ args: ['[1, 2]'] }] },
    },
    reference: { 'lab.ts': RIGHT, 'lab.test.ts': SUITE },
    students,
  });
  symlinkSync(join(repository, 'node_modules'), join(course, 'node_modules'), 'junction');
  return course;
}

describe.each(['built-in', 'vitest'])('with the runner %s', (runner) => {
  test('a test passes only if it both runs and compiles', async () => {
    const { question, student, page } = await gradeCourse(
      courseFor(runner, {
        right: RIGHT,
        any: RIGHT.replace('): T {', '): any {').replace('? L :', '? any :'),
        value: RIGHT.replace('items[0]', 'items[1]').replace(' extends unknown[]>', '>'),
      }),
    );
    const lost = (id: string) =>
      question(id, 'suite').tests.flatMap(({ name, outcome }) => (outcome === 'passed' ? [] : name));
    expect(student('right').mark).toBe(5);
    expect(lost('any')).toEqual(['shown > keeps the type', 'hidden > finds the last']);
    expect(lost('value')).toEqual(['shown > gives the first', 'hidden > needs an array']);
    expect(['any', 'value'].map((id) => student(id).mark)).toEqual([2, 3]);
    expect(question('any', 'suite').counterexample).toMatchObject({ expected: 'number', got: 'any' });
    expect(page('any') + page('any', 'html')).not.toContain('secretLiteral');
  });

  test('a kit has a stub of a tested type, gives one that a signature needs, and checks its examples', async () => {
    const kit = makeFolder();
    const made = await seedmark(['kit', 'work', '--course', courseFor(runner), '--out', kit]);
    expect(made.code, made.stderr).toBe(0);
    const read = (name: string) => readFileSync(join(kit, name), 'utf8');
    expect(read('lab.ts')).toContain('export type Last<T> = unknown;');
    expect(read('lab.ts')).toContain('size: number');
    const texts = readdirSync(kit)
      .filter((name) => /\.(ts|json|md)$/.test(name))
      .map(read);
    expect(texts.join()).not.toMatch(/secretLiteral|unknown\[\], infer L/);

    symlinkSync(join(repository, 'node_modules'), join(kit, 'node_modules'), 'junction');
    writeFileSync(join(kit, 'lab.ts'), RIGHT.replace('): T {', '): unknown {'));
    const { code, stdout } = await seedmark(['precheck', '.'], { cwd: kit });
    expect(code).toBe(1);
    expect(stdout).toMatch(/keeps the type +number +unknown/);
  });
});

test('validate refuses an assertion that fails on the reference, unless its test is skipped', async () => {
  const suite = `import { first } from './lab';
it('wrong', () => expectTypeOf(first([1])).toBeString());
it.skip('off', () => expectTypeOf(first([1])).toBeNull());`;
  const questions = { suite: { tests: [{ suite: 'lab.test.ts' }] } };
  const course = makeCourse({ questions, reference: { 'lab.ts': RIGHT, 'lab.test.ts': suite }, students: {} });
  const { code, stdout, stderr } = await seedmark(['validate', '--course', course]);
  expect(code).not.toBe(0);
  expect(stdout + stderr).toMatch(/lab\.test\.ts:2\s+This type assertion fails on the reference/);
  expect(stdout + stderr).not.toContain('lab.test.ts:3');
});
