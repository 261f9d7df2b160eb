// How the site shares itself among people.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue } from '../../harness/site/fair-queue.js';
import { RateLimit } from '../../harness/site/rate-limit.js';

const statusOf = (action: () => void) => {
  try {
    action();
    return 200;
  } catch (error) {
    return (error as { status: number }).status;
  }
};

test('people take turns, however many jobs one of them has sent', async () => {
  const queue = new FairQueue(1);
  const order: string[] = [];
  const jobs = [...'aaaabcb'].map((person) => queue.run(person, async () => void order.push(await nextTurn(person))));
  expect([...'abcd'].map((person) => queue.progressOf(person))).toEqual([
    { state: 'running' },
    { state: 'waiting', ahead: 0 },
    { state: 'waiting', ahead: 1 },
    { state: 'idle' },
  ]);
  await Promise.all(jobs);
  expect([order.join(''), queue.progressOf('a')]).toEqual(['abcabaa', { state: 'idle' }]);
});

test('a full queue refuses at once, and has room again after a job fails or is cancelled', async () => {
  const queue = new FairQueue(1, { jobsPerPerson: 2, jobs: 3 });
  const leaving = new AbortController();
  const fail = () => nextTurn().then(() => Promise.reject(new Error('failed')));
  const jobs = [queue.run('a', fail), queue.run('a', fail)];
  const admitted = () => [...'ab'].map((person) => statusOf(() => queue.admit(person)));
  expect(admitted()).toEqual([429, 200]);
  jobs.push(queue.run('b', fail, leaving.signal));
  expect(admitted()).toEqual([429, 503]);
  leaving.abort();
  await Promise.allSettled(jobs);
  expect(admitted()).toEqual([200, 200]);
});

test("a person's requests are limited in number and in bytes, and come back with time", () => {
  const limit = new RateLimit();
  const passed = (person: string, bytes: number, now: number) =>
    Array.from({ length: 2_000 }, () => statusOf(() => limit.take(person, bytes, now))).indexOf(429);
  expect([passed('a', 0, 0), passed('a', 0, 2_000), passed('a', 0, 1e9)]).toEqual([1_000, 100, 1_000]);
  expect(passed('b', 30 * 2 ** 20, 0)).toBe(6);
});
