import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { openCompiler } from '../compile/compiler.js';
import type { Plan } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import type { MarkedSubmission, Wall } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { Submission } from '../model/submission.js';
import { Launcher } from '../realm/launcher.js';
import { explain, type Explained, mark, type MarkOptions } from './mark.js';
import type { PrepareOptions } from '../kinds/tested/prepare/run-config.js';
import { prepare } from './prepare.js';
import { PlanRuntime } from '../kinds/plan-runtime.js';

export interface MarkerOptions {
  /** How many submissions run at once. By default, as many as there are cores. */
  jobs?: number;
  /** Refuses to run code without bubblewrap. */
  requireIsolation?: boolean;
}

/** Owns the processes that marking needs. It starts none until it is used. */
export interface Marker {
  prepare(assignment: Assignment, options?: PrepareOptions): Promise<Plan>;
  /** Never rejects: a fault gives `not-marked`. Calls beyond `jobs` wait their turn. */
  mark(plan: Plan, submission: Submission, options?: MarkOptions): Promise<MarkedSubmission>;
  explain(plan: Plan, submission: Submission, questionId: string): Promise<Explained>;
  /** Starts the compiler and a sandbox, for a caller that has other work to do first. */
  warmUp(): void;
  walls(): Promise<Wall[]>;
  close(): Promise<void>;
}

/** Each compiler holds some hundreds of megabytes, and one keeps several sandboxes fed. */
const MOST_COMPILERS = 8;

export function openMarker({ jobs = availableParallelism(), requireIsolation }: MarkerOptions = {}): Marker {
  const compiler = openCompiler(Math.min(MOST_COMPILERS, Math.ceil(jobs / 2)));
  const pools = { compiler, launcher: new Launcher(requireIsolation), inTurn: pLimit(jobs) };
  // While some run, as many others are compiled and have their processes started.
  const limit = pLimit(2 * jobs);
  const open = new Map<Plan, { runtime: PlanRuntime; users: number }>();

  const withWorkshop = <Result>(plan: Plan, work: (runtime: PlanRuntime) => Promise<Result>): Promise<Result> =>
    limit(async () => {
      for (const [other, { runtime, users }] of open) {
        if (other !== plan && users === 0 && open.delete(other)) void runtime.rest();
      }
      const entry = open.get(plan) ?? { runtime: new PlanRuntime(pools, plan), users: 0 };
      open.set(plan, entry);
      entry.users++;
      return work(entry.runtime).finally(() => entry.users--);
    });

  return {
    prepare: (assignment, options) => prepare(assignment, pools, options),
    mark: (plan, submission, options) => withWorkshop(plan, (runtime) => mark(runtime, plan, submission, options)),
    async explain(plan, submission, questionId) {
      const question = plan.questions.find(({ id }) => id === questionId);
      if (!question) throw new InputError(`The assignment "${plan.assignment}" has no question "${questionId}".`);
      return withWorkshop(plan, (runtime) => explain(runtime, plan, submission, question));
    },
    warmUp() {
      compiler.warmUp();
      pools.launcher.walls().catch(() => {});
    },
    walls: () => pools.launcher.walls(),
    async close() {
      await Promise.all([compiler.close(), pools.launcher.close()]);
    },
  };
}
