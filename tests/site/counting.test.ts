// Which Checks count, and what an edited question does to them.
import { expect, onTestFinished, test } from 'vitest';
import { writeTree } from '../support/folders.js';
import { gradeCourse } from '../support/marks.js';
import { type Client, startSite, until } from '../support/site.js';
import { answer, questions, RIGHT, siteCourse, WRONG } from './course.js';
import { styleCourse, WORK } from './staff-course.js';

const AT = 'staff/work/site';

async function started(course: string) {
  const site = await startSite(course);
  onTestFinished(async () => void (await site.stop()));
  return site;
}

async function editDouble(course: string, staff: Client, tests: object[]) {
  const prompt = `Version ${tests.length}.`;
  writeTree(course, { 'questions/work/double.json': { ...questions.double, prompt, tests } });
  await until(async () => (await staff.question('double')).prompt === prompt);
}

test('an earlier answer again costs no attempt, even if an edited question gives it another mark', async () => {
  const course = siteCourse({ penalties: '10, 20, ...' });
  const site = await started(course);
  const [student] = await site.students('s1');
  for (const text of [WRONG, answer('double', '0'), WRONG, answer('double', '1')]) await student!.check('double', text);
  await editDouble(course, site.staff, [{ args: [2] }]);
  expect(await student!.check('double', WRONG)).toMatchObject({ status: 'correct', mark: 1, bestMark: 1, attempts: 3 });
  await editDouble(course, site.staff, [{ args: [2] }, { args: [3] }]);
  await student!.check('double', answer('double', '0'));
  expect(await student!.check('double', WRONG)).toMatchObject({ status: 'wrong', mark: 0, bestMark: 0, attempts: 3 });
});

test("the instructor's own starter costs no attempt while it is untouched", async () => {
  const starter = WRONG + answer('quadruple', 'Math.abs(4 * n)');
  const course = writeTree(siteCourse({ penalties: '50', starter: 'starter' }), {
    'reference/work/starter/work.ts': starter,
  });
  const [student] = await (await started(course)).students('s1');
  expect((await student!.question('double')).starter).toEqual({ 'work.ts': starter });
  for (const question of ['double', 'quadruple'])
    expect(await student!.check(question, starter)).toMatchObject({ status: 'missing', mark: 0, attempts: 0 });
  expect(await student!.check('double', WORK)).toMatchObject({ mark: 1, attempts: 1 });
  expect((await gradeCourse(course, ['--site', '--no-cache'])).student('s1').mark).toBe(1);
});

test('an empty Check neither hides work from the marker, nor spares a mark by hand its late penalty', async () => {
  const due = new Date(Date.now() - 3_600_000).toISOString();
  const course = styleCourse({ due, late: { percentPerDay: 50, maxDays: 1 } });
  const site = await started(course);
  const [student] = await site.students('s1');
  await student!.check('double', '');
  for (const question of ['double', 'style']) await student!.check(question, WORK);
  await student!.check('style', '');
  expect((await site.staff.get(`${AT}/marking/style`)).students).toMatchObject([{ id: 's1', state: 'unmarked' }]);
  const path = `${AT}/marking/style/students/s1`;
  const { files, work } = await site.staff.get(path);
  expect(files).toEqual({ 'work.ts': WORK });
  await site.staff.succeed('PUT', path, { marking: { mark: 3, lineComments: [] }, work, seen: 0 });
  expect(await site.staff.get('assignments/work/marks')).toMatchObject([{ mark: 2 }]);
  expect((await gradeCourse(course, ['--site'])).student('s1').mark).toBe(2);
});

test('a regrade can keep higher marks, until one is started without that', async () => {
  const course = siteCourse({ penalties: '10' }, { double: { ...questions.double, tests: [{ args: [2] }] } });
  const site = await started(course);
  const regrade = async (choice: object, at = AT) => {
    await site.staff.succeed('POST', `${at}/regrade`, { ...choice, why: 'Mended.' });
    await until(async () => !(await site.staff.get(at)).isRegrading);
    return (await site.staff.get(at)).students.map(({ mark }: { mark: number }) => mark);
  };
  const graded = async (...flags: string[]) =>
    (await gradeCourse(course, ['--site', ...flags])).results.students.map(({ mark }) => mark);
  const [s1, s2, s3] = await site.students('s1', 's2', 's3');
  for (const text of [answer('double', '0'), WRONG]) await s1!.check('double', text);
  await s2!.check('double', RIGHT);
  writeTree(course, { 'submissions/work/d1/work.ts': WRONG });
  await gradeCourse(course);
  await editDouble(course, site.staff, [{ args: [2] }, { args: [3] }]);
  await s3!.check('double', WRONG);

  expect(await regrade({ keepHigher: true })).toEqual([0.9, 1, 0]);
  expect(await regrade({}, 'staff/work/download')).toEqual([1]);
  const again = await s1!.check('double', WRONG);
  expect([again.mark, again.feedback.question.message]).toEqual([
    0.9,
    expect.stringMatching(/now give 0 of 1. You keep the 1/),
  ]);
  expect(await regrade({ keepHigher: false }, 'staff/work/download')).toEqual([0]);
  expect(await regrade({})).toEqual([0, 1, 0]);
  expect(await regrade({ keepHigher: true })).toEqual([0.9, 1, 0]);
  expect(await graded('--no-cache')).toEqual([0.9, 1, 0]);
});
