// The fixtures were written by the first release: a course, its results.json (format 1) and its kit (format 1).
// Users hold such files, so never write the fixtures again.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readResults } from '../../harness/index.js';
import { marksOf } from '../assignments/sample-class.js';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';

const fixtures = join(import.meta.dirname, 'fixtures');
const stored = readFileSync(join(fixtures, 'results.json'), 'utf8');

function storedCourse() {
  const course = makeFolder({ 'reports/lab/results.json': stored });
  cpSync(join(fixtures, 'course'), course, { recursive: true });
  return course;
}

test('stored results open whole, and can be exported', async () => {
  const cwd = storedCourse();
  expect(await readResults(join(cwd, 'reports/lab'))).toEqual(JSON.parse(stored));
  const exported = await seedmark(['export', 'lab', '--format', 'csv', '--out', 'marks.csv'], { cwd });
  expect(exported.code, exported.stderr).toBe(0);
  expect(readFileSync(join(cwd, 'marks.csv'), 'utf8')).toMatch(/s001.*\b6\b[^]*s002.*\b4\b/);
});

test('a stored course is marked as it was, one student or all', async () => {
  const cwd = storedCourse();
  for (const flags of [['--student', 's002'], []]) {
    const { code, stderr } = await seedmark(['grade', 'lab', ...flags], { cwd });
    expect(code, stderr).toBe(0);
    expect(marksOf(await readResults(join(cwd, 'reports/lab')))).toEqual(marksOf(JSON.parse(stored)));
  }
});

test.each([
  ['s001', []],
  ['s002', ['counter', 'longest']],
])('a stored kit checks %s', async (id, failing) => {
  const cwd = makeFolder();
  cpSync(join(fixtures, 'kit'), cwd, { recursive: true });
  const { stdout } = await seedmark(['precheck', join(fixtures, 'course/submissions/lab', id), '--json'], { cwd });
  const { questions } = JSON.parse(stdout);
  expect(questions).toHaveLength(6);
  expect(questions.filter(({ mark }) => mark === 0).map(({ id }) => id)).toEqual(failing);
  expect(questions.filter(({ fault }) => fault)).toEqual([]);
});
