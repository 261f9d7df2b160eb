// What the site keeps through edits, faults, kills and new versions.
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../../harness/site/database.js';
import { MIGRATIONS } from '../../harness/site/migrations.js';
import { seedmark } from '../support/command.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { gradeCourse } from '../support/marks.js';
import { client, invite, startSite, until } from '../support/site.js';
import { answer, questions, reference, RIGHT, siteCourse, WRONG } from './course.js';

async function started(course: string) {
  const site = await startSite(course);
  onTestFinished(async () => void (await site.stop()));
  return site;
}

test('an edit is taken up, and a broken one leaves the last good version, even after a restart', async () => {
  const course = siteCourse();
  const edit = (question: object | string) => writeTree(course, { 'questions/work/double.json': question });
  const first = await started(course);
  edit({ ...questions.double, prompt: 'Edited.', marks: 5 });
  await until(async () => (await first.staff.question('double')).prompt === 'Edited.');
  edit('{ "function": ');
  await until(async () => (await first.staff.get('problems')).length > 0);
  expect(first.printed.stderr).toMatch(/last good version of work is in use[^]*double.json:1/);
  await first.stop();

  const { staff } = await started(course);
  expect((await staff.check('double', RIGHT)).mark).toBe(5);
  expect(await staff.get('problems')).toMatchObject([{ assignment: 'work' }]);
  edit(questions.double);
  await until(async () => (await staff.get('problems')).length === 0);
  expect(await staff.question('double')).toMatchObject({ bestMark: 1, maxMark: 1 });
});

test('a new assignment and the overrides file are taken up too', async () => {
  const course = siteCourse();
  const site = await started(course);
  const [student] = await site.students('s001');
  writeTree(course, {
    'questions/new/essay.json': { manual: true, marks: 3 },
    'submissions/new.overrides.csv': 'student,question,mark\ns001,essay,2\n',
  });
  await until(
    async () => (await student!.get('assignments')).find(({ id }: { id: string }) => id === 'new')?.mark === 2,
  );
});

test('a fault of the question costs no attempt, and the same answer is marked once it is mended', async () => {
  const checker = (body: string) => ({
    'reference/work/work.ts': `${reference['work.ts']}\nexport function accepts(got: number, expected: number) { ${body} return got === expected; }`,
  });
  const course = writeTree(
    siteCourse({ penalties: '50' }, { double: { ...questions.double, compare: { checker: 'accepts' } } }),
    checker("if (got === 13) throw new Error('SECRET');"),
  );
  const site = await started(course);
  const [student] = await site.students('s001');
  const spoilt = await student!.check('double', answer('double', '13'));
  expect(spoilt).toMatchObject({ status: 'not-marked', mark: null, attempts: 0 });
  expect(JSON.stringify(spoilt)).not.toContain('SECRET');
  expect(site.printed.stderr).toMatch(/work\/double could not be marked for s001.*SECRET/);
  expect(await student!.check('double', RIGHT)).toMatchObject({ mark: 1, attempts: 1 });

  const [other] = await site.students('s002');
  const { id, arrivedAt } = await other!.check('double', answer('double', '13'));
  writeTree(course, checker(''));
  await until(async () => (await other!.check('double', answer('double', '13'))).status === 'wrong');
  expect((await other!.question('double')).history).toMatchObject([{ id, arrivedAt, number: 1 }]);
  expect(await other!.check('double', RIGHT)).toMatchObject({ mark: 0.5, attempts: 2 });
  // The first student was told that the spoilt attempt does not count, and marking it now must not change that.
  expect((await gradeCourse(course, ['--site'])).question('s001', 'double').mark).toBe(1);
});

test('after kill -9, answered Checks are there and unfinished ones are marked, with their times', async () => {
  const course = siteCourse({ penalties: '10, 20, ...' });
  const { token } = (await invite(course, ['s001'])).s001!;
  const first = await started(course);
  const before = client(first.url, token);
  await before.check('double', WRONG);
  const sent = Array.from({ length: 12 }, (_, at) => before.check('double', `${RIGHT}// ${at}`).catch(() => {}));
  let history: { arrivedAt: string; status: string }[] = [];
  await until(async () => (history = (await before.question('double')).history).length === 13);
  await first.stop('SIGKILL');
  await Promise.all(sent);
  expect(history.at(-1)!.status).toBe('pending');
  expect((await gradeCourse(course, ['--site'])).student('s001').attemptMarks).toHaveLength(13);

  const after = client((await started(course)).url, token);
  await until(async () => (await after.question('double')).attempts === 13);
  const question = await after.question('double');
  expect(question.bestMark).toBe(0.9);
  expect(question.history).toMatchObject(history.map(({ arrivedAt }) => ({ arrivedAt })));
});

test('a backup that was made while the site ran can take the place of its data', async () => {
  const [course, restored, backup] = [siteCourse(), siteCourse(), join(makeFolder(), 'new/backup.db')];
  const { token } = (await invite(course, ['s001'])).s001!;
  await client((await started(course)).url, token).check('double', RIGHT);
  const backUp = () => seedmark(['backup', '--course', course, '--out', backup]);
  expect((await backUp()).code).toBe(0);
  const bytes = readFileSync(backup);
  expect([(await backUp()).code, readFileSync(backup).equals(bytes)]).toEqual([2, true]);
  mkdirSync(join(restored, 'site'));
  copyFileSync(backup, join(restored, 'site/site.db'));
  expect((await client((await started(restored)).url, token).question('double')).bestMark).toBe(1);
});

const schemaOf = (database: Database) => database.all('SELECT sql FROM sqlite_schema ORDER BY name');

test.each(MIGRATIONS.map((_, at) => at + 1))(
  'a database of version %i is brought up to date, and keeps its rows',
  (version) => {
    const course = makeFolder();
    Database.open(course, MIGRATIONS.slice(0, version)).setSetting('url', 'kept');
    const next = [...MIGRATIONS, 'ALTER TABLE settings ADD COLUMN note TEXT'];
    const upgraded = Database.open(course, next);
    expect([schemaOf(upgraded), upgraded.setting('url')]).toEqual([
      schemaOf(Database.open(makeFolder(), next)),
      'kept',
    ]);
    expect(() => Database.open(course)).toThrow(/later version of Seedmark/);
  },
);

test('a migration that fails changes nothing, and a damaged file gets a message', () => {
  const course = makeFolder();
  const schema = schemaOf(Database.open(course));
  expect(() => Database.open(course, [...MIGRATIONS, 'DROP TABLE flags; nonsense'])).toThrow(/cannot be opened/);
  expect(schemaOf(Database.open(course))).toEqual(schema);
  expect(() => Database.open(makeFolder({ 'site/site.db': 'x'.repeat(5000) }))).toThrow(/put a backup in its place/);
});
