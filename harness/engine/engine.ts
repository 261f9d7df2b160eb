import { setMaxListeners } from 'node:events';
import type { PrepareOptions } from '../kinds/kind.js';
import type { Plan } from '../model/plan.js';
import { SystemError } from '../model/problem.js';
import type { MarkedSubmission, Wall } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { Submission } from '../model/submission.js';

/** Prepares plans and marks submissions. The local pool, the cache and the Redis queue each implement it. */
export interface Engine {
  /** How many markings should be under way at once to keep the engine busy. */
  readonly concurrency: number;
  prepare(assignment: Assignment, options?: PrepareOptions): Promise<Plan>;
  /** A fault gives `not-marked`. The call rejects only with the signal's reason or with a `QueueFullError`. */
  mark(plan: Plan, submission: Submission, options?: MarkRequest): Promise<Marking>;
  close(): Promise<void>;
}

export interface MarkRequest {
  /** The ids of the questions to mark. Default: all of them. */
  questions?: string[];
  /** Cancels the call. If it is waiting it leaves the queue, and if it is running its sandbox is ended. */
  signal?: AbortSignal;
}

export interface Marking extends MarkedSubmission {
  /** The walls that isolated the submission. The list is empty if no sandbox could be started. */
  walls: Wall[];
  /** How many of the questions' results came from the cache. */
  cached?: number;
}

export class QueueFullError extends SystemError {
  constructor(limit: number) {
    super(`The marking queue is full: its limit is ${limit}. Try again when some submissions have been marked.`);
  }
}

/** The walls that are in every list. Empty lists are ignored, since they belong to submissions that never ran. */
export function commonWalls(lists: Wall[][]): Wall[] {
  const ran = lists.filter((list) => list.length > 0);
  return (ran[0] ?? []).filter((wall) => ran.every((list) => list.includes(wall)));
}

/** Settles as `work` does, but rejects as soon as the signal is aborted. It does not stop the work. */
export function unlessAborted<Result>(signal: AbortSignal | undefined, work: Promise<Result>): Promise<Result> {
  if (!signal) return work;
  // A whole class shares one signal, and Node warns about more than ten listeners.
  setMaxListeners(Infinity, signal);
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
