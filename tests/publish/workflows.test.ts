import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { run, seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { LAB, RIGHT, WRONG } from './offline.js';
import { readYaml, runAction, runScript, runSteps, type Step } from './runner.js';
import { standIn, TOKEN } from './stand-in.js';

const COURSE = { ...LAB, 'submissions/lab/s007/double.ts': WRONG, 'submissions/lab/s008.ts': RIGHT };
const ROSTER = { 'roster.csv': 'id,repository\ns007,school/lab-s007\ns008,school/lab-s008\n' };

function stepsIn(folder: string): Step[] {
  const workflows = join(folder, '.github/workflows');
  const jobs = readdirSync(workflows).flatMap((name) => Object.values(readYaml(workflows, name).jobs));
  return jobs.flatMap((job) => (job as { steps: Step[] }).steps);
}

async function newCourse() {
  const course = join(makeFolder(), 'course');
  expect((await seedmark(['init', course])).code).toBe(0);
  return course;
}

describe.concurrent('the workflows', () => {
  it("marks a new course, posts its summaries, and sends the students' reports", async (context) => {
    const server = await standIn(context);
    const course = writeTree(await newCourse(), { ...COURSE, ...ROSTER });
    const given = { 'inputs.send': 'lab', 'secrets.STUDENT_REPOSITORIES_TOKEN': TOKEN };
    const [pushed, sent] = [
      await runSteps(stepsIn(course), course, server),
      await runSteps(stepsIn(course), course, server, given),
    ];
    const log = pushed.log + sent.log;
    expect([pushed.code, sent.code], log).toEqual([0, 0]);
    expect(server.writes().filter((write) => !write.startsWith('POST'))).toEqual([]);
    expect(server.comments.map(({ thread }) => thread)).toEqual([
      ...readdirSync(join(course, 'questions')).map(() => 'school/course/issues/7'),
      'school/lab-s007/commits/c0ffee1',
      'school/lab-s008/commits/c0ffee1',
    ]);
    expect(log).not.toContain(TOKEN);
  });

  it("runs a kit's examples, and posts nothing", async (context) => {
    const server = await standIn(context);
    const kit = join(makeFolder(), 'kit');
    await seedmark(['kit', 'lab', '--out', kit], { cwd: makeFolder(LAB) });
    const { code, log } = await runSteps(stepsIn(kit), writeTree(kit, { 'double.ts': WRONG }), server);
    expect([code, server.seen], log).toEqual([0, []]);
    expect(log).toContain('double');
  });

  it("posts samples by this repository's own workflow", async (context) => {
    const server = await standIn(context);
    const checkout = makeFolder(COURSE);
    symlinkSync(join(repository, 'harness'), join(checkout, 'harness'));
    const { steps, strategy } = readYaml(repository, '.github/workflows/ci.yml').jobs.samples;
    const { code, log } = await runSteps(steps, checkout, server, {
      'matrix.assignment': 'lab',
      'matrix.student': 's007',
    });
    expect([code, server.comments.length], log).toEqual([0, 2]);
    expect(log).toContain('::error title=double,file=submissions/lab/s007/double.ts,line=2::');
    const jobs: { assignment: string; student: string }[] = strategy.matrix.include;
    expect(jobs.map(({ assignment }) => assignment).sort()).toEqual(readdirSync(join(repository, 'questions')).sort());
    for (const { assignment, student } of jobs)
      expect(existsSync(join(repository, 'submissions', assignment, student))).toBe(true);
  });

  it('posts by the action before it fails a low mark, and takes its inputs as text', async (context) => {
    const server = await standIn(context);
    const id = 'a "b" $(touch ran) *';
    const course = makeFolder({ ...LAB, [`hand ins/${id}/double.ts`]: WRONG, 'hand ins/s002.ts': RIGHT });
    const inputs = { assignment: 'lab', submissions: 'hand ins', student: id, 'fail-under': '50' };
    const { code, log } = await runAction(inputs, course, server);
    expect([code, server.comments.length, existsSync(join(course, 'ran'))], log).toEqual([1, 1, false]);
  });

  it('installs bubblewrap where it is missing', async () => {
    const PATH = join(repository, 'tests/publish/fixtures/bin');
    const workflow = readYaml(repository, 'harness/publish/assets/course-workflow.yml');
    for (const { steps } of [workflow.jobs.mark, readYaml(repository, 'action.yml').runs]) {
      const script = steps.find(({ name }: { name?: string }) => name === 'Install bubblewrap').run;
      const { stdout } = await run('/bin/bash', ['-ec', script], { env: { PATH } });
      expect(stdout).toMatch(/^Would run: sudo apt-get install .*bubblewrap$/m);
    }
  });

  it("leaves the caller's Node alone", () => {
    const { steps } = readYaml(repository, 'action.yml').runs;
    expect(JSON.stringify(steps)).not.toMatch(/"uses"|GITHUB_PATH|GITHUB_ENV/);
  });

  it('marks and posts by the GitLab template', async (context) => {
    const server = await standIn(context);
    const course = writeTree(await newCourse(), COURSE);
    const pipeline = readYaml(repository, 'harness/publish/assets/gitlab-ci.yml');
    for (const { script, after_script = [] } of [pipeline.mark, pipeline.post]) {
      const lines = [...pipeline.default.before_script, ...script, ...after_script].join('\n');
      const { code, log } = await runScript(lines, course, server, { GITLAB_TOKEN: TOKEN, CI_MERGE_REQUEST_IID: '7' });
      expect(code, log).toBe(0);
    }
    expect(server.comments).toHaveLength(readdirSync(join(course, 'questions')).length);
    expect(readFileSync(join(course, 'reports/lab/junit.xml'), 'utf8')).toContain('failures="1"');
  });

  it('puts no expression in a script, and no token where code is marked', () => {
    const templates = ['course', 'kit'].map((name) =>
      readYaml(repository, `harness/publish/assets/${name}-workflow.yml`),
    );
    const steps: Step[] = [
      ...readYaml(repository, 'action.yml').runs.steps,
      ...stepsIn(repository),
      ...templates.flatMap(({ jobs }) => (jobs.mark ?? jobs.precheck).steps),
    ];
    for (const { run = '', env = {}, uses = '', with: inputs } of steps) {
      expect(run).not.toContain('${{');
      expect('GITHUB_TOKEN' in env, run).toBe(/ post /.test(run));
      if (uses.startsWith('actions/checkout')) expect(inputs).toEqual({ 'persist-credentials': false });
    }
  });

  it("runs the manual's commands", async (context) => {
    const server = await standIn(context);
    const course = writeTree(await newCourse(), {
      ...Object.fromEntries(Object.entries(COURSE).map(([path, content]) => [path.replace('lab', 'lab-1'), content])),
      ...ROSTER,
    });
    const blocks = [...readFileSync(join(repository, 'docs/guides/ci.md'), 'utf8').matchAll(/```sh\n(.*?)```/gs)];
    const script = ['npm install\n', ...blocks.map(([, lines]) => lines)].join('');
    const { code, log } = await runScript(script, course, server, { GITHUB_TOKEN: TOKEN });
    expect([code, server.comments.length], log).toEqual([0, 4]);
    expect(readdirSync(course)).toEqual(expect.arrayContaining(['.gitlab-ci.yml', 'lab-1.zip']));
  });
});
