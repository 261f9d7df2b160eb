// Three questions, of which each student earns a third.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { exportResults, grade, type ExportFormat, type Results } from '../../harness/index.js';
import { makeFolder } from '../support/folders.js';
import { marksOf } from './lab.js';

const question = { function: 'same', allOrNothing: false, tests: [{ args: [1] }, { args: [2], weight: 2 }] };
const same = (body: string) => `export const same = (n: number): number => ${body};\n`;

const course = makeFolder({
  'questions/lab/assignment.json': { due: '2030-03-01T12:00:00Z', late: { percentPerDay: 50 }, penalties: '25' },
  ...Object.fromEntries(['a', 'b', 'c'].map((id) => [`questions/lab/${id}.json`, question])),
  'reference/lab/lab.ts': same('n'),
  'submissions/lab/third.ts': same('1'),
  'submissions/lab/twoThirds.ts': same('2'),
  'submissions/lab/late/attempts/2030-03-02T00:00:00Z/lab.ts': same('1'),
  'submissions/lab/again/attempts/2030-02-01T00:00:00Z/lab.ts': same('1'),
  'submissions/lab/again/attempts/2030-02-02T00:00:00Z/lab.ts': same('0'),
  'submissions/lab/byHand.ts': same('0'),
  'submissions/lab/mixed.ts': same('1'),
  'submissions/lab.overrides.csv':
    'student,question,mark\nbyHand,a,0.333333\nbyHand,b,0.333333\nbyHand,c,0.333333\nmixed,a,1\n',
  'canvas.csv': 'Student,ID,SIS Login ID,lab (1)\nPoints Possible,,,300\nMixed,1,mixed,\n',
});

async function exported(format: ExportFormat, more = {}) {
  const out = join(course, `out.${format}`);
  await exportResults({ course, assignment: 'lab', format, out, ...more });
  return readFileSync(out, 'utf8');
}

let results: Results;
beforeAll(async () => void (results = (await grade({ course }))[0]!.results));

test('totals are summed before they are rounded', () => {
  expect(marksOf(results)).toEqual({ third: 1, twoThirds: 2, late: 0.5, again: 1, byHand: 1, mixed: 1.6667 });
  for (const { mark, rawMark, adjustments } of results.students) {
    expect(adjustments.reduce((sum, { change }) => sum + change, rawMark!)).toBeCloseTo(mark!, 9);
  }
});

test('pages and exports show rounded marks beside that total', async () => {
  expect(readFileSync(join(course, 'reports/lab/students/third.md'), 'utf8')).toMatch(/lab: 1 \/ 3[^]*a: 0\.3333 \/ 1/);
  expect(await exported('csv')).toContain('third,,0.3333,0.3333,0.3333,1,0,1,3');
  expect(await exported('canvas', { into: join(course, 'canvas.csv') })).toContain('mixed,166.6667');
  const { score, tests } = JSON.parse(await exported('gradescope', { student: 'third' }));
  expect([score, tests.length]).toEqual([1, 3]);
});
