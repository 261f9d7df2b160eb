import { join, resolve } from 'node:path';
import { listAssignments } from '../course/read-assignment.js';
import { openMarker } from '../engine/marker.js';
import { describeProblem, InputError } from '../model/problem.js';
import type { Results } from '../model/results.js';
import { NO_STORE, openStore } from '../engine/cache/store.js';
import { gradeAssignment, type GradedAssignment } from './grade-assignment.js';
import { cacheFolder, reportsFolder } from './locations.js';
import { checkedJobs, checkOptions, DEFAULT_QUEUE_WAIT, type GradeOptions } from './options.js';
import { localPool } from '../engine/pool.js';
import { checkedAddress } from '../engine/queue/connection.js';
import { QueuePool } from '../engine/queue/queue-pool.js';
import { prepareTask, type Task, type Workbench } from './task.js';

/** Stops waiting for the work once the signal is aborted. */
function unlessAborted<T>(signal: AbortSignal | undefined, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Reads and checks everything before anything is marked, and reports the problems of all assignments at once. */
async function prepareTasks(names: string[], bench: Workbench): Promise<Task[]> {
  const { out, onNotice } = bench.options;
  const outDir = (name: string): string =>
    out === undefined ? reportsFolder(bench.course, name) : resolve(names.length > 1 ? join(out, name) : out);
  const settled = await Promise.allSettled(names.map((name) => prepareTask(name, outDir(name), bench)));

  const errors = settled.flatMap((each) => (each.status === 'rejected' ? [each.reason as unknown] : []));
  const problems = errors.flatMap((error) => {
    if (error instanceof InputError) return error.problems;
    throw error;
  });
  // Every assignment meets a broken roster.
  if (errors.length > 0)
    throw new InputError([...new Map(problems.map((each) => [describeProblem(each), each])).values()]);

  return settled.flatMap((each, index) => {
    if (each.status === 'fulfilled' && each.value) return [each.value];
    onNotice?.(`${names[index]} is left out, since there is no folder submissions/${names[index]} yet.`);
    return [];
  });
}

function openQueue(url: string, options: GradeOptions): Promise<QueuePool> {
  return QueuePool.open(url, {
    requireIsolation: options.requireIsolation ?? false,
    patienceSeconds: options.queueWait ?? DEFAULT_QUEUE_WAIT,
    signal: options.signal,
    notify: (text) => options.onNotice?.(text),
  });
}

/** Marks one assignment of a course or all of them, and hands each one's results to `writeReports`. */
export async function gradeCourse(
  options: GradeOptions,
  writeReports: (results: Results, outDir: string) => Promise<void>,
): Promise<GradedAssignment[]> {
  const course = resolve(options.course ?? '.');
  const jobs = checkedJobs(options.jobs);
  const names = options.assignment === undefined ? await listAssignments(course) : [options.assignment];
  checkOptions(options, names);
  if (options.queue !== undefined) checkedAddress(options.queue);

  const store = options.cache === false ? NO_STORE : openStore(cacheFolder(course));
  const marker = openMarker({ jobs, requireIsolation: options.requireIsolation });
  const bench: Workbench = { course, options, marker, store };
  let queue: QueuePool | undefined;
  try {
    // Asked first, so that the refusal does not depend on what the cache holds.
    if (options.requireIsolation) await marker.walls();
    const tasks = await unlessAborted(options.signal, prepareTasks(names, bench));
    if (options.queue !== undefined) queue = await openQueue(options.queue, options);
    const graded: GradedAssignment[] = [];
    for (const task of tasks) {
      const next = await unlessAborted(options.signal, gradeAssignment(task, queue ?? localPool(marker, jobs), bench));
      await writeReports(next.results, next.outDir);
      graded.push(next);
    }
    return graded;
  } finally {
    await Promise.all([queue?.close(), marker.close()]);
    store.prune();
  }
}
