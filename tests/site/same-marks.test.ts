// The site, `grade --site` and `grade` on folders of attempts must agree.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../../harness/site/database.js';
import { seedmark } from '../support/command.js';
import { writeTree } from '../support/folders.js';
import { gradeCourse, type Graded } from '../support/marks.js';
import { client, invite, startSite, until } from '../support/site.js';
import { answer, questions, RIGHT, siteCourse, WRONG } from './course.js';

async function started(course: string) {
  const site = await startSite(course);
  onTestFinished(async () => void (await site.stop()));
  return site;
}

const marksIn = ({ results }: Graded) =>
  results.students.map(({ id, mark, questions }) => ({
    id,
    mark,
    maxMark: results.maxMark,
    questions: questions.map((one) => ({ id: one.id, status: one.status, mark: one.mark })),
  }));

const EXPRESSIONS = {
  double: ['n + n', '2 * n', 'n + 2', 'n +', 'n.a.b'],
  quadruple: ['4 * n', 'double(double(n))', 'Math.abs(4 * n)', '4', "{ throw new Error('Not implemented') }"],
};
const DUE = Date.parse('2001-03-01T12:00Z');
const late = { due: new Date(DUE).toISOString(), late: { percentPerDay: 15, maxDays: 3 } };

test.each([
  ['penalties', { penalties: '10, 25, ...' }],
  ['late days', { penalties: '20', ...late }],
  ['no penalties', late],
])('random attempts with the seed "%s"', async (seed, settings) => {
  const random = seedrandom(seed);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  const course = writeTree(siteCourse(settings), {
    'course.json': { lateDays: 2 },
    'submissions/work.overrides.csv': 'student,question,mark,due\ns1,double,0.5,\ns2,,,2001-03-03T12:00Z\n',
  });
  // An assignment that is due earlier takes late days first.
  for (const folder of ['questions', 'reference'])
    cpSync(join(course, folder, 'work'), join(course, folder, 'before'), { recursive: true });
  const rows = await invite(course, ['s1', 's2', 's3', 's4', 's5', 'absent']);
  const first = await started(course);
  const plays = ['s1', 's2', 's3', 's4', 's5'].map((id) =>
    Array.from({ length: 7 }, (_, at) => {
      const question = pick(['double', 'quadruple'] as const);
      const student = client(first.url, rows[id]!.token, at === 0 ? 'before' : 'work');
      const text = answer(question, pick(EXPRESSIONS[question])).replace(/return ({.*});/, '$1');
      return () => student.check(question, text);
    }),
  );
  await Promise.all(
    plays.map(async (presses) => {
      for (const press of presses) await press();
    }),
  );
  await first.stop();

  // Each student's attempts are spread over the days around the due time.
  const database = Database.open(course);
  const times = new Map<string, number>();
  for (const { id, person } of database.all<{ id: number; person: string }>(
    'SELECT * FROM attempts ORDER BY person, id',
  )) {
    times.set(person, (times.get(person) ?? DUE - 2e7) + Math.floor(random() * 1e8));
    database.run('UPDATE attempts SET arrived_at = ? WHERE id = ?', new Date(times.get(person)!).toISOString(), id);
  }

  const shown = await (await started(course)).staff.get('assignments/work/marks');
  expect(new Set(shown.map(({ mark }: { mark: number }) => mark)).size).toBeGreaterThan(3);
  expect(marksIn(await gradeCourse(course, ['--site']))).toEqual(shown);
});

test('the same attempts in folders get the same marks from grade', async () => {
  const course = siteCourse({ penalties: '10, 30, ...' });
  const [student] = await (await started(course)).students('s1');
  const texts = [
    ['n + 2', '4'],
    ['n + 2', '4'],
    ['n + 3', 'Math.abs(4 * n)'],
    ['n + n', '0'],
  ].map(([double, quadruple]) => answer('double', double!) + answer('quadruple', quadruple!));
  for (const [at, text] of texts.entries()) {
    writeTree(course, { [`submissions/work/s1/attempts/2030-01-0${at + 1}T00:00:00Z/work.ts`]: text });
    for (const question of ['double', 'quadruple']) await student!.check(question, text);
  }
  const fromFolders = marksIn(await gradeCourse(course));
  expect([fromFolders[0]!.mark, (await student!.get('assignments/work')).mark]).toEqual([1.9, 1.9]);
  expect(marksIn(await gradeCourse(course, ['--site']))).toEqual(fromFolders);
});

test('a report shows each answer, explain runs the right one, and later runs read the site too', async () => {
  const course = siteCourse();
  expect((await seedmark(['grade', 'work', '--course', course, '--site'])).stderr).toMatch(/No student has checked/);
  const site = await started(course);
  const [student] = await site.students('s1');
  await student!.check('double', RIGHT);
  await student!.check('quadruple', answer('quadruple', 'double(double(n))'));
  await student!.check('double', WRONG);
  const graded = await gradeCourse(course, ['--site']);
  expect(graded.student('s1').files.map(({ path }) => path)).toEqual(['double/work.ts', 'quadruple/work.ts']);
  expect(graded.question('s1', 'double')).toMatchObject({ mark: 1, place: { file: 'double/work.ts', line: 1 } });
  const explained = await seedmark([
    'explain',
    'work',
    '--course',
    course,
    '--student',
    's1',
    '--question',
    'quadruple',
  ]);
  expect(explained.stdout).not.toMatch(/failed/);
  expect(explained.stdout).toMatch(/passed/);

  writeTree(course, { 'reference/work/work.ts': WRONG + answer('quadruple', '4 * n') });
  const { stderr, stdout } = await seedmark(['grade', 'work', '--course', course]);
  expect(stdout).toContain("the site's attempts");
  expect(stderr).toMatch(/The tests of double now give other marks than the site has stored/);
});

test('a mark in dispute is held on the site as it is by grade', async () => {
  const double = { ...questions.double, tests: [{ args: [2] }, questions.double.tests[2]] };
  const course = siteCourse({ disputes: 'hold' }, { double });
  const site = await started(course);
  const students = await site.students(...Array.from({ length: 8 }, (_, at) => `s${at}`));
  await Promise.all(students.map((student, at) => student.check('double', at === 0 ? RIGHT : WRONG)));
  await until(async () => (await students[1]!.question('double')).bestMark === null);
  expect((await students[1]!.question('double')).holdNote).toMatch(/on hold, and it is not a 0/);
  const graded = await gradeCourse(course, ['--site']);
  expect(graded.results.disputes![0]!.answers[0]!.students).toHaveLength(7);
  expect(marksIn(graded)).toEqual(await site.staff.get('assignments/work/marks'));
});

test('late days that an assignment from a download took are gone on the site too', async () => {
  const due = new Date(Date.now() - 36 * 3_600_000).toISOString();
  const course = writeTree(siteCourse({ ...late, due }), {
    'course.json': { lateDays: 2 },
    'questions/before/assignment.json': late,
    'questions/before/double.json': questions.double,
    'reference/before/work.ts': RIGHT,
    'submissions/before/s1/attempts/2001-03-01T13:00:00Z/work.ts': RIGHT,
  });
  await seedmark(['grade', 'before', '--course', course]);
  const site = await started(course);
  for (const student of await site.students('s1', 's2')) await student.check('double', RIGHT);
  const shown = await site.staff.get('assignments/work/marks');
  expect(shown).toMatchObject([{ mark: 0.85 }, { mark: 1 }]);
  expect(marksIn(await gradeCourse(course, ['--site']))).toEqual(shown);
});
