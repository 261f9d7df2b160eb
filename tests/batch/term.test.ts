// A term with the course.json, roster and gradebook of docs/guides/policy.md.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportResults, grade, gradebook } from '../../harness/index.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, type Tree, writeTree } from '../support/folders.js';
import { bytesOf, marksOf, resultsIn, solution } from './lab.js';

const guide = readFileSync(join(repository, 'docs/guides/policy.md'), 'utf8');
const example = (heading: string) => /```(?:json|csv)\n([^]*?)```/.exec(guide.split(`## ${heading}\n`)[1]!)![1]!;

const assignment = (name: string, due: string): Tree => ({
  [`questions/${name}/assignment.json`]: { due, timeZone: 'Europe/Berlin', late: { percentPerDay: 10 } },
  [`questions/${name}/double.json`]: { function: 'double', marks: 10, tests: [{ args: [2], example: true }] },
  [`reference/${name}/lab.ts`]: solution(),
});
const handIn = (name: string, student: string, time: string, text = solution()): Tree => ({
  [`submissions/${name}/${student}/attempts/${time}/lab.ts`]: text,
});

// The project is due after the warm-up, although its name comes first.
const term: Tree = {
  'course.json': example('The course'),
  'roster.csv': example('Groups'),
  ...assignment('warm-up', '2030-03-01 17:00'),
  ...assignment('project', '2030-03-30 17:00'),
  'questions/project/shout.json': {
    function: 'shout',
    marks: 2,
    bonus: true,
    tests: [{ args: ['hi'], example: true }],
  },
  ...handIn('warm-up', 's001', '2030-03-03T16-00'),
  ...handIn('warm-up', 's002', '2030-03-01T16-00', solution('n + n')),
  ...handIn('warm-up', 's003', '2030-03-01T16-00', solution('n')),
  ...handIn('warm-up', 's004', '2030-03-01T16-00', solution('0')),
  ...handIn('project', 's001', '2030-04-01T16-00'),
  ...handIn('project', 's003', '2030-03-30T16-00', solution(undefined, 'text')),
};

describe('a term', () => {
  const course = makeFolder(term);
  const results = (name: string) => resultsIn(course, 'reports', name);
  const read = (path: string) => readFileSync(join(course, path), 'utf8');

  test('late days, groups and a bonus give the same marks whichever assignment is graded first', async () => {
    await grade({ course, assignment: 'project' });
    const first = bytesOf(results('project'));
    expect(marksOf(results('project'))).toEqual({ s001: 10.8, s002: 12, s003: 10, s004: 10 });
    expect(results('project')).toMatchObject({ maxMark: 10, timeZone: 'Europe/Berlin' });
    expect(read('reports/project/students/s002.md')).toMatch(
      /12 \/ 10[^]*used 2 of your late days, and leaves 1[^]*your group, Owls[^]*bonus question/,
    );

    expect(await grade({ course, assignment: 'warm-up' })).toHaveLength(1);
    expect(marksOf(results('warm-up'))).toEqual({ s001: 10, s002: 10, s003: 0, s004: 0 });
    await grade({ course });
    expect(bytesOf(results('project'))).toBe(first);
  });

  test('the gradebook is that of the guide', async () => {
    const { code, stdout } = await seedmark(['gradebook'], { cwd: course });
    expect([code, stdout]).toEqual([
      0,
      expect.stringContaining('Programming 1: 4 students and 2 assignments, out of 20.'),
    ]);
    expect(read('reports/gradebook.csv')).toBe(`\uFEFF${example('The gradebook').replaceAll('\n', '\r\n')}`);
  });

  test('exports give every member a row, and leave the bonus out of the maximum', async () => {
    writeTree(course, {
      'canvas.csv':
        'Student,ID,SIS User ID,Section,project (8)\nPoints Possible,,,,100\nBo Kim,2,s002,A,\n"Student, Test",9,,A,',
    });
    const options = { course, assignment: 'project', out: join(course, 'out'), student: 's002' };
    const { notices } = await exportResults({ ...options, format: 'canvas', into: join(course, 'canvas.csv') });
    expect([read('out').trim().split('\r\n').slice(2), notices[0]]).toEqual([
      ['Bo Kim,2,s002,A,120'],
      expect.stringContaining('1 of the 1'),
    ]);
    await exportResults({ ...options, format: 'gradescope' });
    expect(JSON.parse(read('out'))).toMatchObject({
      score: 12,
      tests: [{ max_score: 10 }, { score: 2, max_score: 0 }],
    });
  });

  test('an extension gives its late days back to the later assignment', async () => {
    writeTree(course, { 'submissions/warm-up.overrides.csv': 'student,due\ns001,2030-03-03 17:00' });
    const notices: string[] = [];
    await grade({ course, assignment: 'warm-up', onNotice: (notice) => notices.push(notice) });
    expect(notices).toEqual(['project is marked again, since the late days of s001 have changed.']);
    expect(marksOf(results('project')).s001).toBe(12);
  });

  test('a later assignment whose questions have changed is only reported as out of date', async () => {
    rmSync(join(course, 'submissions/warm-up.overrides.csv'));
    writeTree(course, {
      'questions/project/double.json': { function: 'double', marks: 10, tests: [{ args: [3], example: true }] },
    });
    const notices: string[] = [];
    await grade({ course, assignment: 'warm-up', onNotice: (notice) => notices.push(notice) });
    expect([marksOf(results('project')).s001, notices]).toEqual([
      12,
      [expect.stringMatching(/^The marks of project are out of date/)],
    ]);
    expect((await gradebook({ course })).notices).toEqual([
      expect.stringMatching(/^The late days of s001 in project do not follow/),
    ]);
  });

  test("an earlier assignment's late days stay spent once its submissions are deleted", async () => {
    rmSync(join(course, 'submissions/warm-up'), { recursive: true });
    await grade({ course, assignment: 'project' });
    expect(marksOf(results('project')).s001).toBe(10.8);
  });

  test("--student marks the student's partner too, and a later run keeps that", async () => {
    writeTree(course, { 'late/s003/attempts/2030-03-30T16-30/lab.ts': solution() });
    await grade({ course, assignment: 'project', student: 's003', submissions: join(course, 'late') });
    expect(marksOf(results('project'))).toMatchObject({ s003: 12, s004: 12 });
    await grade({ course, assignment: 'project' });
    expect(marksOf(results('project'))).toEqual({ s001: 10.8, s002: 12, s003: 12, s004: 12 });
  });
});
