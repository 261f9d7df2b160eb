import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { Results } from '../../harness/model/results.js';
import { seedmark } from '../support/command.js';
import { makeCourse } from '../support/marks.js';

const size = (...tests: object[]) => ({ function: 'size', tests });
const SIZE = 'export const size = (xs) => xs.length;';

let course: string;
let results: Results;

/** The status of each question that is not correct, by id. */
function lost(student: string) {
  const { questions } = results.students.find(({ id }) => id === student)!;
  return Object.fromEntries(
    questions.filter(({ status }) => status !== 'correct').map(({ id, status }) => [id, status]),
  );
}

beforeAll(async () => {
  course = makeCourse({
    questions: {
      code: size({ args: [[1, 2]] }, { name: 'Long', code: 'size(zeros(9))' }),
      expression: size({ args: [{ $ts: 'zeros(2)' }] }),
      setup: { ...size({ code: 'size(three)' }), setup: 'const three = zeros(3);' },
      generated: size({ random: { count: 3, generator: 'anyList' } }),
      suite: size({ suite: 'size.test.ts' }),
      exported: size({ code: 'size(pair())' }),
      'own-setup': { ...size({ code: 'size(zeros(1))' }), setup: 'const zeros = (n: number) => [n];' },
      prompted: { ...size({ code: 'size(single())' }), prompt: 'Write `single` too.' },
      signature: { function: 'open', tests: [{ code: 'open(new Box())' }] },
    },
    reference: {
      'lists.ts': `export const size = (xs: number[]) => xs.length;
const zeros = (n: number) => Array<number>(n).fill(0);
const single = () => [1];
export const pair = () => [1, 2];
class Box { content = 1; }
export const open = (box: Box) => box.content;`,
      'generators.ts': 'export const anyList = (draw) => ({ code: `size(zeros(${draw.int(1, 9)}))` });',
      'samples.ts': 'export const sample = () => [1, 2, 3];',
      'size.test.ts': `import { expect, it } from 'vitest';
import { size } from './lists';
import { sample } from './samples';
it('counts', () => expect(size(sample())).toBe(3));`,
    },
    students: {
      s001: SIZE,
      s002: `${SIZE}\nconst zeros = () => [];\nconst pair = () => [];`,
      s003: 'export const size = (xs) => xs.length + 1;',
    },
  });
  await seedmark(['grade', '--no-cache'], { cwd: course });
  results = JSON.parse(readFileSync(join(course, 'reports/work/results.json'), 'utf8'));
}, 120_000);

test('validate refuses each test that needs a private helper, and warns of an export that no prompt names', async () => {
  const { code, stdout, stderr } = await seedmark(['validate'], { cwd: course });
  const text = (stdout + stderr).replace(/\s+/g, ' ');
  const found = [
    ...text.matchAll(
      /([\w-]+)\.json\S* (?:(Warning): )?The (?:test|suite) "[^"]+" needs the reference's `(\w+)`, which no (\w+)/g,
    ),
  ];
  expect(code).not.toBe(0);
  expect(text).toContain('The test "Long" needs');
  expect(found.map((match) => match.slice(1).filter(Boolean).join(' ')).sort()).toEqual([
    'code zeros student',
    'exported Warning pair prompt',
    'expression zeros student',
    'generated zeros student',
    'setup zeros student',
    'suite sample student',
  ]);
});

test('a right student is not marked where the test is unfair, and loses only what was asked for', () => {
  expect(lost('s001')).toEqual({
    ...Object.fromEntries(
      ['code', 'expression', 'setup', 'generated', 'suite', 'exported'].map((id) => [id, 'not-marked']),
    ),
    prompted: 'missing',
    signature: 'missing',
  });
});

test("a student's own use of a private name costs nothing, but a wrong version of an exported one does", () => {
  expect(lost('s002')).toMatchObject({ code: 'not-marked', exported: 'wrong' });
});

test('a fair test that fails still decides the mark', () => {
  expect(lost('s003').code).toBe('wrong');
});
