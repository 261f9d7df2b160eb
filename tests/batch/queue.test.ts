import { appendFileSync, cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { afterAll, describe, expect, test } from 'vitest';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { QueueFullError } from '../../harness/engine/engine.js';
import { LocalEngine } from '../../harness/engine/local-engine.js';
import { QueueEngine } from '../../harness/engine/queue/queue-engine.js';
import { answerChannel, callChannel, prefixOf, QUEUE_NAME } from '../../harness/engine/queue/protocol.js';
import { grade } from '../../harness/index.js';
import { ADD, counter } from '../page/support.js';
import { chromiumPath } from '../support/browser.js';
import { makeProjectCourse, shop, shopProject } from '../runners/project.js';
import { bin, run, seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { gradeCourse, makeCourse } from '../support/marks.js';
import { freePort } from '../support/ports.js';
import { findProgram } from '../support/programs.js';
import { bytesOf, endless, endlessLab, lab, marksOf, resultsIn, sampleClass, start, until, work } from './lab.js';

const redisServer = findProgram('redis-server');
const PASSWORD = 'hunter2-secret';

const cleanUps: (() => unknown)[] = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function startUntil(ready: string, program: string, args: string[]) {
  const started = start(program, args, { cwd: makeFolder() });
  cleanUps.push(() => started.child.kill('SIGKILL'));
  await until(() => started.output.includes(ready) || started.child.exitCode !== null);
  expect(started.output).toContain(ready);
  return started;
}

async function startRedis() {
  const port = await freePort();
  const args = ['--port', `${port}`, '--bind', '127.0.0.1', '--save', '', '--requirepass', PASSWORD];
  const server = await startUntil('Ready to accept connections', redisServer!, args);
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}/2`;
  const connect = () => {
    const client = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => {});
    cleanUps.push(() => client.disconnect());
    return client;
  };
  return { server, url, connect, redis: connect() };
}

const startWorker = (url: string, command = bin) =>
  startUntil('is ready', process.execPath, [command, 'worker', '--queue', url, '--jobs', '1']);

/** A second installation of Seedmark, without the given packages. */
function install(without: string[] = []) {
  const folder = makeFolder();
  for (const path of ['package.json', 'dist', 'harness/cli/seedmark.js']) {
    cpSync(join(repository, path), join(folder, path), { recursive: true });
  }
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync(join(repository, 'node_modules')).filter((name) => !without.includes(name))) {
    symlinkSync(join(repository, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
  }
  return { folder, command: join(folder, 'harness/cli/seedmark.js') };
}

const small = makeFolder({ ...lab, ...sampleClass(3) });

test('without the optional packages, --queue names the command that installs them', async () => {
  const args = [install(['bullmq', 'ioredis']).command, 'worker', '--queue', `redis://127.0.0.1:${await freePort()}`];
  expect(await run(process.execPath, args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('npm install bullmq@6 ioredis@6'),
  });
});

test('without Redis, or with a broken URL, the message says so and holds no password', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const { code, stderr } = await seedmark(['grade', '--course', small, '--queue', `redis://me:${PASSWORD}@${address}`]);
  expect([code, stderr]).toEqual([3, expect.stringContaining(`Cannot reach Redis at redis://${address} (`)]);
  expect(stderr).not.toContain(PASSWORD);
  for (const queue of [
    `http://:${PASSWORD}@${address}`,
    `redis://:${PASSWORD}/@${address}`,
    `redis://127.0.0.1:1#${PASSWORD}@${address}`,
  ]) {
    const error = await grade({ course: small, queue }).catch((error) => error);
    expect(error.message).toMatch(/^--queue takes the URL/);
    expect(error.message).not.toContain(PASSWORD);
  }
});

describe.skipIf(!redisServer).concurrent('with Redis', () => {
  test('two workers, one killed mid-run, give the bytes of a local run and leave no key', async () => {
    const { url, redis } = await startRedis();
    const [killed, survivor] = await Promise.all([startWorker(url), startWorker(url)]);
    const course = makeFolder({ ...lab, ...sampleClass(16) });
    // What a grader that was killed long ago left behind.
    await redis.set(`${prefixOf('dead')}:plan:0`, '{}');

    const queued = seedmark(['grade', '--course', course, '--queue', url, '--no-cache']);
    // Each worker holds two jobs at a time.
    await until(async () => (await redis.keys('*:lock')).length >= 3);
    const jobs = await Promise.all(
      (await redis.keys('*:marks:*-*-*-????????????')).map((key) => redis.hget(key, 'data')),
    );
    killed.child.kill('SIGKILL');
    const [local] = await grade({ course, cache: false, out: makeFolder() });

    expect(await queued).toMatchObject({ code: 0, stderr: '' });
    expect(bytesOf(resultsIn(course, 'reports/lab'))).toBe(bytesOf(local!.results));
    expect(jobs.join()).toContain('n + n');
    expect(jobs.join()).not.toContain('31337');
    expect(await redis.keys('*')).toEqual([]);

    survivor.child.kill('SIGTERM');
    expect(await survivor.ended).toEqual([0, null]);
    expect(survivor.output).not.toContain(PASSWORD);
  });

  test.skipIf(!chromiumPath)('a worker marks a page, and sends its screenshots', async () => {
    const { url } = await startRedis();
    await startWorker(url);
    const questions = { add: { page: 'index.html', observe: ['#count'], tests: [{ example: true, steps: [ADD] }] } };
    const students = { s001: counter(), s002: counter('show(2);') };
    const { lost, page } = await gradeCourse(makeCourse({ questions, reference: counter(), students }), [
      '--queue',
      url,
    ]);
    expect([lost('s001'), lost('s002')]).toEqual([{}, { add: 'wrong' }]);
    expect(page('s002', 'html')).toContain('data:image/webp');
  });

  test.skipIf(!findProgram('bwrap'))("a worker marks with a project's own runner", async () => {
    const { url } = await startRedis();
    await startWorker(url);
    const course = makeProjectCourse({ ...shopProject('mocha'), students: { s001: shop({ tax: 'return 0;' }) } });
    expect((await gradeCourse(course, ['--queue', url])).lost('s001')).toEqual({ tax: 'wrong' });
  });

  test('a wrong password, no worker, and a worker of another version are each named', async () => {
    const { url, redis } = await startRedis();
    const gradeAt = (queue: string) => grade({ course: small, queue, queueWait: 1 });
    await expect(gradeAt(url.replace(PASSWORD, 'wrong'))).rejects.toThrow('refused the password');
    await expect(gradeAt(url)).rejects.toThrow(/^No worker answered at redis:\/\/127\.0\.0\.1:\d+\/2 within/);

    const other = install();
    appendFileSync(join(other.folder, 'dist/lib/index.js'), '\n// Another build.\n');
    const worker = await startWorker(url, other.command);
    await expect(gradeAt(url)).rejects.toThrow(/of another version, Seedmark .* while the grader is Seedmark /);
    expect(worker.output).toContain('declines');
    expect(await redis.keys('*')).toEqual([]);
  });

  test('a job that keeps failing ends as not-marked', async () => {
    const { url, redis, connect } = await startRedis();
    const subscriber = connect();
    let worker: Worker | undefined;
    let tries = 0;
    // A stand-in for a worker whose machine is broken.
    subscriber.on('message', async (_, text) => {
      const { run, ended } = JSON.parse(text);
      const fail = () => Promise.reject(new Error(`disk full (${++tries})`));
      worker ??= new Worker(QUEUE_NAME, fail, { connection: redis, prefix: prefixOf(run) });
      if (ended) await worker.close();
      await redis.publish(answerChannel(run), JSON.stringify({ worker: 'broken', state: ended ? 'left' : 'working' }));
    });
    await subscriber.subscribe(callChannel(redis));

    const out = makeFolder();
    const env = { SEEDMARK_REDIS_PASSWORD: PASSWORD };
    const { code, stderr } = await seedmark(
      ['grade', '--course', small, '--out', out, '--queue', url.replace(`:${PASSWORD}@`, '')],
      { env },
    );
    expect([code, tries]).toEqual([3, 9]);
    expect(stderr).toContain('The job kept failing on the workers: disk full');
    expect(marksOf(resultsIn(out))).toEqual({ s001: null, s002: null, s003: null });
  });

  test('when Redis is lost mid-run, what was marked is reported and the rest is not-marked', async () => {
    const { url, server } = await startRedis();
    const worker = await startWorker(url);
    const course = writeTree(makeFolder(lab), sampleClass(30));
    const onProgress = (_: string, done: number) => done === 1 && server.child.kill('SIGKILL');
    const [graded] = await grade({ course, queue: url, queueWait: 1, onProgress });

    const { students } = graded!.results;
    expect(students.some(({ mark }) => mark !== null)).toBe(true);
    expect(students.at(-1)).toMatchObject({ mark: null });
    expect(students.at(-1)?.questions[0]?.fault?.detail).toMatch(/^Redis at .* has not answered/);
    worker.child.kill('SIGTERM');
    expect(await worker.ended).toEqual([0, null]);
  });
});

// Its endless jobs take the cores, so it does not run beside the tests that wait only a second for a worker.
test.skipIf(!redisServer)('a full queue refuses a call, and aborting frees both the queue and the worker', async () => {
  const { url, redis } = await startRedis();
  await startWorker(url);
  const engine = await QueueEngine.open(url, new LocalEngine(), { queueWait: 60 });
  cleanUps.push(() => engine.close());
  const plan = await engine.prepare(await readAssignment(makeFolder(endlessLab), 'lab'));
  const controller = new AbortController();
  const markings = Promise.allSettled(
    Array.from({ length: engine.concurrency }, () => engine.mark(plan, endless, { signal: controller.signal })),
  );
  await expect(engine.mark(plan, work())).rejects.toThrow(QueueFullError);
  await until(async () => (await redis.keys('*:lock')).length === 2);

  controller.abort('cancelled');
  expect((await markings).filter((each) => each.status === 'fulfilled' || each.reason !== 'cancelled')).toEqual([]);
  // The worker is free long before the endless jobs would reach their CPU limit.
  const { questions } = await engine.mark(plan, work(), { signal: AbortSignal.timeout(50_000) });
  expect(questions).toMatchObject([{ status: 'correct' }]);
  await engine.close();
  expect(await redis.keys('*')).toEqual([]);
});
