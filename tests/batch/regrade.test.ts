// The messages and the rarer turns of a regrade. week.test.ts plays the common ones at random.
import { cpSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { earlierResults, grade, type GradeOptions, restore } from '../../harness/index.js';
import { zip } from '../intake/zip.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, type Tree, writeTree } from '../support/folders.js';
import { bytesOf, lab, marksOf, resultsIn, solution } from './lab.js';
import { withoutProcesses } from './mishaps.js';

const double = (...values: number[]) => ({
  'questions/lab/double.json': { function: 'double', marks: 2, tests: values.map((value) => ({ args: [value] })) },
});
const CARELESS = solution('Math.abs(n) * 2');
const WORK = { 's001.ts': solution(), 's002.ts': CARELESS, 's003.ts': solution() };
const MARKS = { s001: 3, s002: 1.5, s003: 3, s004: 0 };

const marked = makeFolder({
  ...lab,
  ...double(2),
  'questions/lab/assignment.json': { due: '2030-03-01T17:00Z', late: { percentPerDay: 50 } },
  'download.zip': zip(WORK),
  'roster.csv': 'id,handed in\ns001\ns002,2030-03-01T18:00Z\ns003\ns004\n',
});
beforeAll(() =>
  grade({ course: marked, submissions: join(marked, 'download.zip'), roster: join(marked, 'roster.csv') }),
);

/** A copy of the marked course in another place. */
function copy(changes: Tree = {}) {
  const course = makeFolder();
  cpSync(marked, course, { recursive: true });
  writeTree(course, changes);
  const at = (path?: string) => path && join(course, path);
  const results = () => resultsIn(course, 'reports/lab');
  async function regrade({ submissions, roster, ...options }: GradeOptions = {}) {
    await grade({ course, submissions: at(submissions), roster: at(roster), ...options });
    return marksOf(results());
  }
  return { course, at, results, regrade, command: (line: string) => seedmark(line.split(' '), { cwd: course }) };
}

test('the roster and the download are remembered, and so is --no-roster', async () => {
  const { regrade, at } = copy();
  expect(await regrade()).toEqual(MARKS);
  renameSync(at('roster.csv'), at('moved.csv'));
  await expect(regrade()).rejects.toThrow(/roster\.csv, which is no longer there\. .* --no-roster/);
  for (const options of [{ noRoster: true }, {}]) expect(await regrade(options)).toEqual({ s001: 3, s002: 3, s003: 3 });
  expect(await regrade({ roster: 'moved.csv' })).toEqual(MARKS);
  rmSync(at('download.zip'));
  await expect(regrade()).rejects.toThrow('download.zip, which the last run of lab read, is no longer there.');
});

test('results that do not name their roster are not marked again without one', async () => {
  const { regrade, results, course } = copy();
  writeTree(course, { 'reports/lab/results.json': { ...results(), run: { ...results().run, roster: undefined } } });
  await expect(regrade()).rejects.toThrow(/seems to have had a roster, since it knew more about s002, s004/);
  expect(await regrade({ roster: 'roster.csv' })).toEqual(MARKS);
});

test("a roster that is given for one student is theirs alone, until the class's changes", async () => {
  const { regrade, at } = copy({
    'own.csv': 'id,handed in,extension\ns002,2030-03-01T18:00Z,2030-03-02T17:00Z\n',
    'new.csv': 'id,handed in\ns002,2030-03-03T16:00Z\n',
  });
  for (const options of [{ student: 's002', roster: 'own.csv' }, {}])
    expect(await regrade(options)).toEqual({ ...MARKS, s002: 3 });
  rmSync(at('own.csv'));
  expect(await regrade()).toEqual({ ...MARKS, s002: 3 });
  expect(await regrade({ roster: 'new.csv' })).toMatchObject({ s002: 0 });
});

test("work from another place stays, until the class's own is asked for", async () => {
  const { regrade, at, results } = copy({ 'late/s001.ts': solution('n'), 'late/s004.ts': solution() });
  for (const student of ['s001', 's004']) await regrade({ student, submissions: 'late' });
  rmSync(at('late'), { recursive: true });
  expect(await regrade()).toEqual({ ...MARKS, s001: 1, s004: 3 });
  expect(results().notices.join()).toContain('The work of s001, s004 comes from late');
  expect(results().notices.join()).not.toContain('handed in nothing');
  for (const options of [{ student: 's001', submissions: 'download.zip' }, {}])
    expect(await regrade(options)).toEqual({ ...MARKS, s004: 3 });
});

test("a group's late work stays with every member, until the group hands in again", async () => {
  const { regrade, course } = copy({
    'groups.csv': 'id,group\ns001,red\ns002,red\ns003,red\n',
    'class/s002.ts': solution('n'),
    'late/s001.ts': solution(),
  });
  const all = (mark: number) => ({ s001: mark, s002: mark, s003: mark });
  expect(await regrade({ submissions: 'class', roster: 'groups.csv' })).toEqual(all(1));
  for (const options of [{ student: 's001', submissions: 'late' }, {}]) expect(await regrade(options)).toEqual(all(3));
  writeTree(course, { 'class/s002.ts': solution(undefined, 'text') });
  expect(await regrade()).toEqual(all(2));
});

test('wrong submissions are refused with the cause, and change nothing', async () => {
  const everyone = (text: string) => zip({ 's001.ts': text, 's002.ts': text, 's003.ts': text });
  const { regrade, results } = copy({
    'empty/README.md': '',
    'some.zip': zip({ 's001.ts': solution() }),
    'other.zip': everyone('export const triple = 3;'),
    'essays.zip': everyone('%PDF-1.7'),
    'alike.zip': everyone(solution('n', 'text')),
  });
  const before = results();
  const refusals: [GradeOptions, string][] = [
    [{ submissions: 'empty', force: true }, "empty holds no student's work."],
    [{ submissions: 'some.zip' }, 'some.zip holds no work of s002, s003, whose work the last run marked.'],
    [{ submissions: 'some.zip', noRoster: true }, 'some.zip holds no work of s002, s003'],
    [{ submissions: 'other.zip' }, 'Nothing in other.zip answers any question of lab.'],
    [{ submissions: 'other.zip', student: 's001' }, 'Nothing in other.zip answers any question of lab.'],
    [{ submissions: 'essays.zip' }, 'For s001: s001.ts is a PDF'],
    [{ submissions: 'essays.zip', out: makeFolder() }, 'Nothing in essays.zip answers'],
    [{ submissions: 'alike.zip' }, 'Nothing in alike.zip earns a mark'],
  ];
  for (const [options, message] of refusals) await expect(regrade(options), message).rejects.toThrow(message);
  expect(results()).toEqual(before);
  expect(await regrade({ submissions: 'some.zip', force: true })).toEqual({ s001: 3, s002: 0, s003: 0, s004: 0 });
});

test('a few students can be deleted from a folder, a real download follows samples, and an older one is refused', async () => {
  const attempt = (day: string, text: string) => zip({ [`lab_ann_attempt_2030-02-${day}-12-00-00_lab.ts`]: text });
  const { regrade, at } = copy({
    ...Object.fromEntries(Object.entries(WORK).map(([name, text]) => [`submissions/lab/${name}`, text])),
    'first.zip': attempt('01', CARELESS),
    'second.zip': attempt('02', solution()),
  });
  await regrade({ submissions: 'submissions/lab' });
  rmSync(at('submissions/lab/s003.ts'));
  await expect(regrade()).rejects.toThrow('holds no work of s003');
  expect(await regrade({ noRoster: true })).toEqual({ s001: 3, s002: 3 });
  expect(await regrade({ submissions: 'second.zip' })).toEqual({ ann: 3 });
  await expect(regrade({ submissions: 'first.zip' })).rejects.toThrow('first.zip holds older work of ann');
});

test('after a fault of the machine, the marks of unchanged work stand', async () => {
  const { course, results } = copy({ 'download.zip': zip({ ...WORK, 's003.ts': CARELESS }) });
  const { code, stderr } = await withoutProcesses(['grade'], course);
  expect(stderr).toMatch(
    /no total yet:\n.* for s003, [^]*the stored marks stand:\n.* for s001, s002, by a fault of Seedmark/,
  );
  expect([code, marksOf(results())]).toEqual([3, { ...MARKS, s003: null }]);
});

test('the guide undoes a run, and then keeps the higher marks', async () => {
  const { command, results, at } = copy(double(2, -2));
  const report = () => readFileSync(at('reports/lab/students/s002.md'), 'utf8');
  const [before, reportBefore] = [results(), report()];
  expect((await command('grade lab')).stdout).toMatch(/s002: 1\.5 → 0\.5.*\n.*"seedmark restore lab --to 1"/);

  const guide = readFileSync(join(repository, 'docs/guides/class.md'), 'utf8').split('## Earlier results')[1];
  const [list, bringBack, keep] = [...guide.split('```')[1].matchAll(/^seedmark (.*?) *(#.*)?$/gm)].map(
    ([, line]) => line,
  );
  expect((await command(list)).stdout).toMatch(/ 1 .* 4 students, other marks than now for 1 student\n/);
  expect((await command(bringBack)).stdout).toMatch(/kept as number 2[^]*s002: 0\.5 → 1\.5/);
  expect([results(), report()]).toEqual([before, reportBefore]);

  expect((await command(keep)).stdout).toContain('These students keep an earlier mark: s002.');
  expect(results().students[1]).toMatchObject({
    rawMark: 1,
    adjustments: [
      { kind: 'override', question: 'double', change: 2 },
      { kind: 'late', change: -1.5 },
    ],
    mark: 1.5,
  });
  expect(report()).toContain('now give 0 of 2. You keep the 2 that you had earned.');
});

test('damaged results are not passed over where earlier ones can be restored', async () => {
  const { regrade, results, course } = copy();
  const before = bytesOf(results());
  await regrade({ release: true });
  writeTree(course, { 'reports/lab/results.json': '{"formatVers' });
  await expect(regrade()).rejects.toThrow('Bring back earlier ones with "seedmark restore lab"');
  expect(await earlierResults({ course, assignment: 'lab' })).toMatchObject([{ version: 1, students: 4 }]);
  await expect(restore({ course, assignment: 'lab', version: 7 })).rejects.toThrow('no results with the number 7');
  await restore({ course, assignment: 'lab', version: 1 });
  expect(bytesOf(results())).toBe(before);
});
