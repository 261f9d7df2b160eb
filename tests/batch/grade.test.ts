import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade } from '../../harness/index.js';
import { run, seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { bytesOf, doubleQuestion, lab, marksOf, resultsIn, sampleClass, solution } from './lab.js';

const manual = ['policy', 'class']
  .map((page) => readFileSync(join(repository, `docs/guides/${page}.md`), 'utf8'))
  .join('');
const example = (language: string) => manual.split(`\`\`\`${language}\n`)[1]!.split('```')[0]!;

describe('a term with the examples of docs/guides/class.md', () => {
  const attempt = (student: string, time: string) => `submissions/lab/${student}/attempts/${time}/lab.ts`;
  const course = makeFolder({
    ...lab,
    'questions/lab/assignment.json': example('json'),
    'questions/lab/style.json': { manual: true, marks: 2 },
    'submissions/lab.overrides.csv': example('csv'),
    [attempt('s001', '2030-02-27T01-00-00Z')]: solution('n + 2'),
    [attempt('s001', '2030-02-28T01-00-00Z')]: solution(),
    'submissions/lab/s002.ts': solution('Math.abs(n) * 2'),
    [attempt('s003', '2030-03-04T01-00-00Z')]: solution(),
    'submissions/lab/s004.ts': '',
    'submissions/lab/s005.ts': solution(),
    'roster.csv': 'id,name,handed in\ns001,Ann\ns002,Bo,2030-03-01 17:16\ns003,Cy\ns004,Di\ns005,Ed\ns006,Flo\n',
  });
  const command = (line: string) => seedmark(line.split(' '), { cwd: course });
  const results = () => resultsIn(course, 'reports/lab');
  const report = (student: string) => readFileSync(join(course, `reports/lab/students/${student}.md`), 'utf8');

  test('grade applies attempts, lateness, extensions and overrides', async () => {
    const { code, stdout, stderr } = await command('grade --roster roster.csv --seed 007');
    expect([code, stderr]).toEqual([0, '']);
    expect(marksOf(results())).toEqual({ s001: 4.8, s002: 3.15, s003: 5, s004: 4, s005: null, s006: 0 });
    expect(results().students.map(({ rawMark }) => rawMark)).toEqual([3, 1, 3, 0, null, 0]);
    expect(results()).toMatchObject({
      seed: '007',
      maxMark: 5,
      released: false,
      run: { submissions: 'submissions/lab' },
    });
    expect(bytesOf(results())).not.toContain(course);
    expect(stdout).toMatch(/time of hand-in is unknown.*: s005\./);
    expect(stdout).toMatch(/handed in nothing: .*s006/);
    expect(stdout).not.toContain('last run');
    expect(report('s002')).toContain('Only the sign is wrong');
  });

  test('a regrade says what changed, and --fail-under takes no missing total for 0', async () => {
    writeTree(course, {
      'submissions/lab/s002.ts': solution('n + 2'),
      [attempt('s003', '2030-03-04T01-00-00Z')]: solution(undefined, 'text'),
    });
    const { code, stdout, stderr } = await command('grade lab --seed 007 --no-roster --fail-under 80');
    expect(stdout).toContain('  s002: 3.15 → 3.5\n  s003: 5 → 4 (shout: 1 → 0)\nNo longer there: s006\n');
    expect(stderr).toBe(
      'Under 80% (4 of 5) in lab: s002\nNot held to --fail-under, having no total yet in lab: s005\n',
    );
    expect(code).toBe(1);
    expect(report('s002')).not.toContain('31337');
  });

  test('the library example runs', async () => {
    const installed = makeFolder({
      'node_modules/.keep': '',
      'example.mjs': `${example('js')}\nconsole.log(results.maxMark, changes.gone, cases.length);`,
    });
    symlinkSync(repository, join(installed, 'node_modules/seedmark'), 'junction');
    expect(await run(process.execPath, [join(installed, 'example.mjs')], { cwd: course })).toEqual({
      code: 0,
      stdout: '5 [] 7\n',
      stderr: '',
    });
    await grade({ course, seed: '007' });
  });

  test('--student keeps the rest and their seed, and says that a question has changed', async () => {
    const before = results();
    writeTree(course, {
      'late/s007.ts': solution(),
      'submissions/lab/s002.ts': solution(),
      'questions/lab/double.json': { ...doubleQuestion, tests: [...doubleQuestion.tests, { args: [0] }] },
    });
    const { code, stdout } = await command('grade lab --student s007 --submissions late --roster roster.csv --release');
    expect(code).toBe(0);
    expect(stdout).toContain('These questions have changed since the other students were marked: double.');
    expect(stdout).toContain('New since the last run: s007');
    expect(stdout).not.toContain('handed in nothing');
    expect(bytesOf({ ...results(), students: results().students.slice(0, -1) })).toBe(bytesOf(before));
    expect(results()).toMatchObject({ seed: '007', released: true });
    expect(report('s002')).toContain('31337');
  });

  test('explain shows every case of the copy that was marked, and what has changed since', async () => {
    const { code, stdout } = await command('explain lab --student s002 --question double');
    expect(code).toBe(0);
    expect(stdout.match(/^[✓✗] Case /gm)).toHaveLength(8);
    expect(stdout).toMatch(/double\(31337\)\nExpected +62674\n[^]*Got +31339/);
    expect(stdout).toContain('with the seed "007"');
    expect(stdout).toMatch(/give now: 0 of 2 \(wrong\)\nThe stored mark: +1 of 2[^]*Only the sign is wrong/);
    expect(stdout).toContain('The question or its reference has changed');
    expect(stdout).toContain('The submission has changed');

    const failures = (await command('explain lab --student s002 --question double --failures')).stdout;
    const numbers = (text: string) => [...text.matchAll(/^✗ Case (\d+)/gm)].map(([, number]) => number);
    expect([numbers(failures), failures.includes('✓ Case')]).toEqual([numbers(stdout), false]);
    for (const text of [stdout, failures]) {
      expect(text).toMatch(/^s002, double: \d of 8 cases pass[^✓✗]*The submission has changed/);
      expect(text).toContain(`Failed cases: ${numbers(stdout).join(', ')}.`);
    }
  });

  test('--student refuses what would make the totals mean different things', async () => {
    await expect(grade({ course, student: 's01' })).rejects.toThrow('There is no student "s01" in submissions/lab.');
    await expect(grade({ course, student: 's001', seed: 'other' })).rejects.toThrow('were marked with the seed "007"');
    rmSync(join(course, 'questions/lab/shout.json'));
    await expect(grade({ course, student: 's001' })).rejects.toThrow('Mark the whole class again');
  });
});

test('--require-isolation refuses a machine without bubblewrap', async () => {
  const course = makeFolder({ ...lab, ...sampleClass(1) });
  const { code, stderr } = await seedmark(['grade', '--require-isolation'], { cwd: course, env: { PATH: course } });
  expect([code, stderr]).toEqual([3, expect.stringContaining('bubblewrap does not work here')]);
  expect(existsSync(join(course, 'reports'))).toBe(false);
});

describe('a course of several assignments', () => {
  const another = (name: string) => ({
    [`questions/${name}/double.json`]: doubleQuestion,
    [`reference/${name}/lab.ts`]: solution(),
  });
  const tree = { ...lab, ...sampleClass(1), ...another('next') };

  test('leaves out one without submissions, and gives each a folder in --out', async () => {
    const course = makeFolder(tree);
    const { code, stderr } = await seedmark(['grade', '--out', 'out', '--no-cache'], { cwd: course });
    expect([code, stderr]).toEqual([0, 'next is left out, since there is no folder submissions/next yet.\n']);
    expect(marksOf(resultsIn(course, 'out/lab'))).toEqual({ s001: 3 });
    expect(readdirSync(course).sort()).toEqual(['out', 'questions', 'reference', 'submissions']);
  });

  test('marks nothing while anything is broken, and lists all of it', async () => {
    const course = makeFolder({
      ...tree,
      ...another('pinned'),
      'questions/next/double.json': '{',
      'questions/pinned/double.json': { function: 'double', tests: [{ args: [1], returns: 3 }] },
      'submissions/lab.overrides.csv': 'student,mark\ns001,9\n',
    });
    const { code, stderr } = await seedmark(['grade', '--course', course]);
    expect(code).toBe(2);
    expect(stderr).toMatch(/lab\.overrides\.csv:2 [^]*next\/double\.json:1 [^]*pinned\/double\.json:/);
    expect(existsSync(join(course, 'reports'))).toBe(false);
  });

  test.each([
    [{ submissions: 'x.zip' }, 'Name one, as in "seedmark grade lab --submissions x.zip"'],
    [{ student: 's001' }, '--student is about one assignment'],
    [{ jobs: 0 }, '--jobs takes a whole number'],
    [{ jobs: NaN }, '--jobs takes a whole number'],
    [{ out: '' }, '--out is empty'],
    [{ assignment: 'lap' }, 'Did you mean "lab"?'],
    [{ assignment: 'next' }, 'There is no folder submissions/next.'],
  ])('refuses %j', async (options, message) => {
    await expect(grade({ course: makeFolder(tree), ...options })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(message),
    });
  });
});

test('a question that breaks during marking gives no mark, written reports and exit code 2, every time', async () => {
  const course = makeFolder({
    ...lab,
    ...sampleClass(1),
    'submissions/lab/s002.ts': solution(undefined, "'boom'"),
    'questions/lab/shout.json': { function: 'shout', compare: { checker: 'check' }, tests: [{ args: ['hi'] }] },
    'reference/lab/check.ts':
      "export function check(got: string) {\n  if (got === 'boom') throw new Error('not thought of');\n  return true;\n}\n",
  });
  const { code, stderr } = await seedmark(['grade', '--course', course, '--fail-under', '100']);
  expect(stderr).toContain('shout for s002, by a fault of the question');
  expect(code).toBe(2);
  expect(marksOf(resultsIn(course, 'reports/lab'))).toEqual({ s001: 3, s002: null });
  expect(await grade({ course })).toMatchObject([{ questionsRun: 1 }]);
});
