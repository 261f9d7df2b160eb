import { cpSync, existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { grade, type GradedAssignment, type GradeOptions } from '../../harness/index.js';
import { bin, run } from '../support/command.js';
import { makeFolder, writeTree, type Tree } from '../support/folders.js';
import { bytesOf, doubleQuestion, lab, resultsIn, sampleClass, solution, startSeedmark, until } from './lab.js';

const cacheOf = (course: string) => join(course, '.seedmark/cache');
const entriesOf = (course: string) =>
  existsSync(cacheOf(course)) ? readdirSync(cacheOf(course)).filter((name) => !name.includes('.')) : [];
const gradeOne = async (options: GradeOptions) => (await grade(options))[0]!;

describe('a course that has been marked', () => {
  const settings = (name: string) => ({ support: ['factor.ts'], packages: [`tail-${name}`], seed: 'first' });
  const question = (name: string, changes: object) => ({
    [`questions/${name}/double.json`]: { ...doubleQuestion, ...changes },
  });
  const setting = (name: string, changes: object) => ({
    [`questions/${name}/assignment.json`]: { ...settings(name), ...changes },
  });

  // There is an assignment for each kind of input. Its edit changes a result, and may run so many questions.
  const edits: Record<string, [edit: (name: string, n: number) => Tree, mostRun: number]> = {
    submission: [(name, n) => ({ [`submissions/${name}/s003.ts`]: solution(`n * ${n}`) }), 2],
    question: [(name, n) => question(name, { tests: [{ args: [n], example: true }] }), 2],
    limit: [(name, n) => question(name, { limits: { steps: 10 * n } }), 2],
    reference: [(name, n) => ({ [`reference/${name}/lab.ts`]: solution(`n * ${n}`) }), 4],
    support: [(name, n) => ({ [`reference/${name}/factor.ts`]: `export const factor = ${n};` }), 4],
    package: [(name, n) => ({ [`node_modules/tail-${name}/index.js`]: `module.exports = '${n}';` }), 4],
    seed: [(name, n) => setting(name, { seed: `${n}` }), 4],
    compiler: [(name) => setting(name, { compilerOptions: { strict: false } }), 4],
    override: [(name, n) => ({ [`submissions/${name}.overrides.csv`]: `student,mark\ns001,0.${n}\n` }), 0],
  };

  function assignment(name: string): Tree {
    const right =
      `import { factor } from './factor';\nimport tail from 'tail-${name}';\n` +
      solution('[...Array(2_000)].map(() => n * factor)[0]', 'text.toUpperCase() + tail');
    return {
      ...question(name, {}),
      ...setting(name, {}),
      [`questions/${name}/shout.json`]: lab['questions/lab/shout.json']!,
      [`reference/${name}/lab.ts`]: solution(),
      [`reference/${name}/factor.ts`]: 'export const factor = 2;',
      [`node_modules/tail-${name}/package.json`]: { name: `tail-${name}`, version: '1.0.0' },
      [`node_modules/tail-${name}/index.js`]: "module.exports = '';",
      [`submissions/${name}/s001.ts`]: right,
      // What it gets wrong depends on the seed, and whether it has a type error on the compiler's options.
      [`submissions/${name}/s002.ts`]: solution(
        'n === 2 || n > 99 ? n * 2 : Math.random()',
        'text.toUpperCase() as string | undefined',
      ),
      [`submissions/${name}/s003.ts`]: right,
    };
  }

  const marked = makeFolder(Object.assign({}, ...Object.keys(edits).map(assignment)));
  const copy = (edit: Tree = {}) => {
    const course = makeFolder();
    cpSync(marked, course, { recursive: true });
    return writeTree(course, edit);
  };
  let first: GradedAssignment[];
  beforeAll(async () => {
    first = await grade({ course: marked });
  });

  test('ran identical submissions once, and keeps its cache out of git', () => {
    expect(first[0]?.questionsRun).toBe(4);
    expect(readFileSync(join(cacheOf(marked), '.gitignore'), 'utf8')).toBe('*\n');
  });

  test('is marked again, even in another place, without starting a process or a thread', async () => {
    const course = copy({
      'watch.cjs': `require('node:async_hooks').createHook({ init(_, type) {
        if (type === 'PROCESSWRAP' || type === 'WORKER') require('node:fs').writeSync(2, type);
      } }).enable();`,
    });
    const { code, stdout, stderr } = await run(process.execPath, ['-r', './watch.cjs', bin, 'grade'], { cwd: course });
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toContain('No mark has changed');
    for (const { results } of first) {
      const again = resultsIn(course, 'reports', results.assignment);
      expect([bytesOf(again), again.run.walls]).toEqual([bytesOf(results), results.run.walls]);
    }
  });

  test('computes damaged entries again', async () => {
    const course = copy();
    for (const name of entriesOf(course)) truncateSync(join(cacheOf(course), name), 200);
    const { results } = first[0]!;
    const again = await gradeOne({ course, assignment: results.assignment });
    expect([again.questionsRun, bytesOf(again.results)]).toEqual([4, bytesOf(results)]);
  });

  test('after an edit of any one input, gives what a run without the cache does', async () => {
    const anEditOfEach = fc.tuple(
      ...Object.entries(edits).map(([name, [edit]]) => fc.integer({ min: 3, max: 99 }).map((n) => edit(name, n))),
    );
    const property = fc.asyncProperty(anEditOfEach, async (trees) => {
      const course = copy(Object.assign({}, ...trees));
      const [cached, fresh] = await Promise.all([
        grade({ course }),
        grade({ course, cache: false, out: makeFolder(), jobs: 1 }),
      ]);
      for (const [index, { results, questionsRun }] of cached.entries()) {
        const name = results.assignment;
        expect(bytesOf(results), name).toBe(bytesOf(fresh[index]!.results));
        expect(bytesOf(results), name).not.toBe(bytesOf(first[index]!.results));
        expect(questionsRun, name).toBeLessThanOrEqual(edits[name]![1]);
      }
    });
    await fc.assert(property, {
      seed: 9,
      numRuns: Number(process.env.SEEDMARK_PROPERTY_RUNS ?? 1),
      endOnFailure: true,
    });
  });
});

/** The cache also holds each submission's compiled code, which is stored before its marks. */
const plansAndMarksOf = (course: string) =>
  entriesOf(course).filter((name) => !/^\w+\n\{"modules"/.test(readFileSync(join(cacheOf(course), name), 'utf8')));

function liveProcesses() {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [state, parent] = readFileSync(`/proc/${Number(pid)}/stat`, 'utf8')
        .split(') ')
        .at(-1)!
        .split(' ');
      return state === 'Z' ? [] : [{ pid: Number(pid), parent: Number(parent) }];
    } catch {
      return [];
    }
  });
}

function descendantsOf(root: number, all = liveProcesses()): number[] {
  return all.filter(({ parent }) => parent === root).flatMap(({ pid }) => [pid, ...descendantsOf(pid, all)]);
}

test.runIf(process.platform === 'linux')('after Ctrl-C and kill -9, two runs at once finish what is left', async () => {
  const size = 18;
  const course = makeFolder({ ...lab, ...sampleClass(size) });
  for (const signal of ['SIGINT', 'SIGKILL'] as const) {
    const entries = plansAndMarksOf(course).length;
    const { child, ended } = startSeedmark(['grade', '--jobs', '1'], { cwd: course, detached: true });
    let children: number[] = [];
    await until(
      () => plansAndMarksOf(course).length > entries + 2 && (children = descendantsOf(child.pid!)).length > 0,
    );
    // A terminal sends Ctrl-C to the whole group.
    process.kill(signal === 'SIGINT' ? -child.pid! : child.pid!, signal);
    expect(await ended).toEqual([null, signal]);
    await expect
      .poll(() => liveProcesses().filter(({ pid }) => children.includes(pid)), { timeout: 30_000 })
      .toEqual([]);
    expect(existsSync(join(course, 'reports'))).toBe(false);
  }

  const [one, other] = await Promise.all([gradeOne({ course }), gradeOne({ course, jobs: 4 })]);
  expect(one.questionsRun).toBeLessThanOrEqual(2 * (size - 5));
  expect(one.results.students.map(({ mark }) => mark)).toEqual(
    Array.from({ length: size }, (_, at) => (at % 3 === 2 ? 1 : 3)),
  );
  expect([bytesOf(other.results), bytesOf(resultsIn(course, 'reports/lab'))]).toEqual(
    Array(2).fill(bytesOf(one.results)),
  );
});

test('a result that hit the stack limit is run again, and no other', async () => {
  const course = makeFolder({ ...lab, 'submissions/lab/s001.ts': solution('double(n) + 1') });
  expect((await gradeOne({ course })).results.students[0]?.questions[0]).toMatchObject({ unrepeatable: true });
  expect((await gradeOne({ course })).questionsRun).toBe(1);
});
