import { getEventListeners } from 'node:events';
import { readdirSync } from 'node:fs';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { CachedEngine } from '../../harness/engine/cache/cached-engine.js';
import { openStore } from '../../harness/engine/cache/store.js';
import { QueueFullError } from '../../harness/engine/engine.js';
import { LocalEngine, type LocalEngineOptions, withEngine } from '../../harness/engine/local-engine.js';
import { Subprocess } from '../../harness/isolate/subprocess.js';
import type { Plan } from '../../harness/model/plan.js';
import { endless, endlessLab, until, work } from '../batch/lab.js';
import { makeFolder } from '../support/folders.js';

let plan: Plan;
beforeAll(async () => {
  const assignment = await readAssignment(makeFolder(endlessLab), 'lab');
  plan = await withEngine((engine) => engine.prepare(assignment));
});

/** An engine that runs one submission at a time, and the sandbox processes that it has handed out. */
function openEngine(options?: LocalEngineOptions) {
  const engine = new LocalEngine({ jobs: 1, ...options });
  onTestFinished(() => engine.close());
  const { launcher } = engine.pools;
  const startOne = launcher.start.bind(launcher);
  const start = vi.spyOn(launcher, 'start').mockImplementation(async (memoryMb) => {
    const sandbox = await startOne(memoryMb);
    vi.spyOn(sandbox, 'receive');
    return sandbox;
  });
  return { engine, sandboxes: () => Promise.all(start.mock.results.map(({ value }) => value)) };
}

test('plans keep their runtimes while they alternate, and the least recently used one makes room', async () => {
  const { engine } = openEngine({ mostPlans: 2 });
  const [a, b, c] = [{ ...plan }, { ...plan }, { ...plan }];
  const runtimes = [];
  for (const next of [a, b, a, c, a, b]) {
    expect((await engine.mark(next, work())).questions).toMatchObject([{ status: 'correct' }]);
    runtimes.push(await engine['runtimes'].use(next, async (runtime) => runtime));
  }
  expect(runtimes.map((runtime) => runtimes.indexOf(runtime))).toEqual([0, 1, 0, 3, 0, 5]);
});

test('a later marking gets a sandbox that was started before it was asked for', async () => {
  const { engine, sandboxes } = openEngine({ spares: 1 });
  const add = vi.spyOn(engine.pools.launcher['pool'], 'add');
  await engine.mark(plan, work());
  const startedEarlier = add.mock.results.map(({ value }) => value);
  await engine.mark(plan, work());
  const [first, second] = await sandboxes();
  expect([startedEarlier.includes(second), second === first]).toEqual([true, false]);
});

test('aborting a running call ends its sandbox, rejects, and caches nothing', async () => {
  const { engine, sandboxes } = openEngine();
  const folder = makeFolder();
  const controller = new AbortController();
  const marking = new CachedEngine(engine, openStore(folder)).mark(plan, endless, { signal: controller.signal });
  await until(async () => (await sandboxes())[0]?.receive.mock.calls.length);
  const [sandbox] = await sandboxes();
  controller.abort('cancelled');

  await expect(marking).rejects.toBe('cancelled');
  await vi.waitFor(() => expect(sandbox.isRunning).toBe(false), 20_000);
  expect((await engine.mark(plan, work())).questions).toMatchObject([{ status: 'correct' }]);
  expect(readdirSync(folder)).toEqual([]);
});

test('a full queue refuses a call, and an aborted call leaves the queue without running', async () => {
  const { engine } = openEngine({ mostWaiting: 1 });
  const compile = vi.spyOn(engine.pools.compiler, 'run');
  const [busy, waiting] = [new AbortController(), new AbortController()];
  const running = Array.from({ length: engine.concurrency }, () => engine.mark(plan, endless, { signal: busy.signal }));
  const queued = engine.mark(plan, work(), { signal: waiting.signal });
  await expect(engine.mark(plan, work())).rejects.toThrow(new QueueFullError(1));

  waiting.abort('cancelled');
  await expect(queued).rejects.toBe('cancelled');
  const { signal } = new AbortController();
  const next = engine.mark(plan, work(), { signal });
  busy.abort('cancelled');
  expect(await Promise.allSettled(running)).toMatchObject(running.map(() => ({ reason: 'cancelled' })));
  expect((await next).questions).toMatchObject([{ status: 'correct' }]);
  expect(compile).toHaveBeenCalledTimes(running.length + 1);
  await vi.waitFor(() => expect(getEventListeners(signal, 'abort')).toEqual([]));
});

test('a call whose signal is already aborted starts nothing', async () => {
  const { engine, sandboxes } = openEngine();
  await expect(engine.mark(plan, work(), { signal: AbortSignal.abort('cancelled') })).rejects.toBe('cancelled');
  expect(await sandboxes()).toEqual([]);
});

test('with a store, a submission is compiled once, until its code or what a question needs of it changes', async () => {
  const folder = makeFolder();
  const compilesFor = async (...marking: Parameters<LocalEngine['mark']>) => {
    const { engine } = openEngine({ store: openStore(folder) });
    const send = vi.spyOn(Subprocess.prototype, 'send');
    const marked = await engine.mark(...marking);
    const compiles = send.mock.calls.filter(([line]) => line.startsWith('{"name":"compileSubmission"')).length;
    send.mockRestore();
    expect(marked).toEqual(await openEngine().engine.mark(...marking));
    return compiles;
  };
  const [question] = plan.questions;
  const changed = (changes: object) => ({ ...plan, questions: [{ ...question, ...changes }] }) as Plan;
  const edited = work();
  edited.files[0].text += '\nconst unused: string = 1;';
  expect([
    await compilesFor(plan, work()),
    await compilesFor(changed({ marks: 5 }), work()),
    await compilesFor(changed({ need: { ...question.need, helpers: [{ name: 'other', aliases: [] }] } }), work()),
    await compilesFor(plan, work()),
    await compilesFor(plan, edited),
    await compilesFor({ ...plan, typeErrors: 'fail' }, edited),
  ]).toEqual([1, 0, 1, 0, 1, 1]);
});
