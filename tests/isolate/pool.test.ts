import { getEventListeners } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { ProcessPool } from '../../harness/isolate/pool.js';
import { Subprocess } from '../../harness/isolate/subprocess.js';

/** A pool of processes that repeat their input, with the list of all that it has started. */
function openPool() {
  const started: Subprocess[] = [];
  const pool: ProcessPool = new ProcessPool(async () => {
    const argv: [string, ...string[]] = [process.execPath, '-e', 'process.stdin.pipe(process.stdout)'];
    started.push(pool.add(() => new Subprocess({ argv })));
    return started.at(-1)!;
  });
  onTestFinished(() => pool.close());
  return { pool, started };
}

test('an idle process is used again, unless it has died', async () => {
  const { pool, started } = openPool();
  pool.keepStarted(2);
  pool.keepStarted(2);
  await started[0]!.end();
  const child = await pool.take();
  pool.release(child);
  expect(await pool.take()).toBe(child);
  expect(started.map((other) => other === child)).toEqual([false, true]);
});

test('closing ends busy and idle processes, and no more are started', async () => {
  const { pool, started } = openPool();
  await pool.take();
  pool.keepStarted(1);
  await pool.close();
  expect(started.map(({ isRunning }) => isRunning)).toEqual([false, false]);
  expect(pool.isEmpty).toBe(true);
  await expect(pool.take()).rejects.toThrow('Marking was stopped.');
});

test('a signal kills a process that is waited for, and keeps no listener', async () => {
  const child = await openPool().pool.take();
  const controller = new AbortController();
  child.send('hello');
  expect(await child.receive(60_000, controller.signal)).toEqual(['hello']);
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
  const waiting = child.receive(60_000, controller.signal);
  controller.abort(new Error('Cancelled.'));
  await expect(waiting).rejects.toThrow('Cancelled.');
  expect(child.isRunning).toBe(false);
});
