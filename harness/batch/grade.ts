import { join, resolve } from 'node:path';
import { listAssignments } from '../assignment/read-assignment.js';
import { readCourse } from '../course/read-course.js';
import { CachedEngine } from '../engine/cache/cached-engine.js';
import { NO_STORE, openStore } from '../engine/cache/store.js';
import { type Engine, unlessAborted } from '../engine/engine.js';
import { checkedJobs, LocalEngine } from '../engine/local-engine.js';
import { checkedAddress } from '../engine/queue/connection.js';
import { QueueEngine } from '../engine/queue/queue-engine.js';
import type { ReplaceReports } from '../files/results-history.js';
import { kindsOf } from '../kinds/index.js';
import { distinctProblems, InputError } from '../model/problem.js';
import { gradeAssignment, type GradedAssignment } from './grade-assignment.js';
import { cacheFolder, reportsFolder } from './locations.js';
import { checkOptions, DEFAULT_QUEUE_WAIT, type GradeOptions } from './options.js';
import type { SiteRecords } from './sources/site-records.js';
import { type GradingTask, prepareTask } from './task.js';
import { LateDayBudget } from './term/late-day-budget.js';
import { laterRegrades } from './term/later-regrades.js';

/** Reads and checks everything before anything is marked, and reports the problems of all assignments at once. */
async function prepareTasks(
  course: string,
  names: string[],
  engine: Engine,
  options: GradeOptions,
  site?: SiteRecords,
): Promise<GradingTask[]> {
  const { out } = options;
  const outDir = (name: string): string =>
    out === undefined ? reportsFolder(course, name) : resolve(names.length > 1 ? join(out, name) : out);
  const settled = await Promise.allSettled(names.map((name) => prepareTask(name, outDir(name), engine, options, site)));

  const errors = settled.flatMap((each) => (each.status === 'rejected' ? [each.reason as unknown] : []));
  const problems = errors.flatMap((error) => {
    if (error instanceof InputError) return error.problems;
    throw error;
  });
  // Every assignment reports the same problems of a broken roster, so repeats are removed.
  if (errors.length > 0) throw new InputError(distinctProblems(problems));

  return settled.flatMap((each) => (each.status === 'fulfilled' && each.value ? [each.value] : []));
}

/**
 * Marks an assignment and writes its reports. If another run has replaced the results meanwhile, this one starts again
 * from those, so that neither run's marks are lost. The cache then answers for what was already marked.
 */
async function gradeAndWrite(
  first: GradingTask,
  engine: Engine,
  options: GradeOptions,
  budget: LateDayBudget,
  replaceReports: ReplaceReports,
  site?: SiteRecords,
): Promise<GradedAssignment | undefined> {
  const { outDir, assignment } = first;
  let task: GradingTask | undefined = first;
  while (task) {
    const graded = await unlessAborted(options.signal, gradeAssignment(await budget.applyTo(task), engine, options));
    const written = await replaceReports(graded.results, outDir, task.lastStamp);
    if (written) return { ...graded, ...written };
    task = await unlessAborted(options.signal, prepareTask(assignment.name, outDir, engine, options, site));
  }
  return undefined;
}

/** Marks one assignment of a course or all of them, and hands each one's results to `replaceReports`. */
export async function gradeCourse(
  options: GradeOptions,
  replaceReports: ReplaceReports,
  site?: SiteRecords,
): Promise<GradedAssignment[]> {
  const course = resolve(options.course ?? '.');
  const jobs = checkedJobs(options.jobs);
  const names = options.assignment === undefined ? await listAssignments(course) : [options.assignment];
  checkOptions(options, names);
  if (options.queue !== undefined) checkedAddress(options.queue);

  const store = options.cache === false ? NO_STORE : openStore(cacheFolder(course));
  const { requireIsolation, trustSubmissions, signal } = options;
  // A class keeps the cores busy, so spare sandboxes would only cost memory.
  const local = new LocalEngine({ jobs, requireIsolation, trustSubmissions, spares: 0, store });
  let engine = new CachedEngine(local, store, requireIsolation);
  try {
    // The walls are checked first, so that the refusal does not depend on what the cache holds.
    if (requireIsolation) await local.walls();
    const tasks = await unlessAborted(signal, prepareTasks(course, names, engine, options, site));
    const needsWall = tasks.some(({ plan }) => kindsOf(plan).some((kind) => kind.needsBubblewrap));
    if (needsWall && options.queue === undefined) await local.pools.projects.checkWall();
    if (options.queue !== undefined) {
      const queueWait = options.queueWait ?? DEFAULT_QUEUE_WAIT;
      const queue = await QueueEngine.open(options.queue, local, { ...options, queueWait });
      engine = new CachedEngine(queue, store, requireIsolation);
    }
    const readTask = (name: string, own?: GradeOptions): Promise<GradingTask | undefined> =>
      unlessAborted(signal, prepareTask(name, reportsFolder(course, name), engine, { course, ...own }, site));
    // Late days are spent on the site's attempts where there are any, as the site itself counts them.
    const readEarlier = (name: string): Promise<GradingTask | undefined> =>
      readTask(name, { site: tasks.some((task) => task.site) && site?.hasAttempts(name) });
    const budget = new LateDayBudget(await readCourse(course), readEarlier);
    for (const task of tasks) budget.note(task);
    const graded: GradedAssignment[] = [];
    const run = async (task: GradingTask, own: GradeOptions): Promise<void> => {
      const next = await gradeAndWrite(task, engine, own, budget, replaceReports, site);
      if (next) graded.push(next);
    };
    for (const task of tasks) await run(task, options);
    for await (const later of laterRegrades(budget, readTask, options)) await run(later.task, later.options);
    return graded;
  } finally {
    await engine.close();
  }
}
