import { availableParallelism } from 'node:os';
import { openCompiler } from '../compile/compiler.js';
import { ProjectLauncher } from '../isolate/project-launcher.js';
import type { Explained, PrepareOptions } from '../kinds/kind.js';
import { type Closable, PlanRuntime, type ProcessPools } from '../kinds/plan-runtime.js';
import type { CustomInput, CustomRun } from '../model/custom-run.js';
import type { Plan, PlannedQuestion } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import type { Wall } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { Submission } from '../model/submission.js';
import { Launcher } from '../realm/launcher.js';
import { cachedCompiler } from './cache/cached-compiler.js';
import { NO_STORE, type Store } from './cache/store.js';
import { type Engine, type Marking, type MarkRequest, unlessAborted } from './engine.js';
import { explain, mark, runCustom } from './mark.js';
import { prepare } from './prepare.js';
import { ResourceCache } from './resource-cache.js';
import { Slots } from './slots.js';

export interface LocalEngineOptions {
  /** How many submissions run at once. Default: one for each core. */
  jobs?: number;
  /** Refuses to run code without bubblewrap. */
  requireIsolation?: boolean;
  /** Lets a real test runner run students' code without bubblewrap. */
  trustSubmissions?: boolean;
  /** How many calls may wait for their turn. One more is refused with a `QueueFullError`. Default: 1,000. */
  mostWaiting?: number;
  /** How many plans keep their runtime, which may include a process for the reference. Default: 16. */
  mostPlans?: number;
  /** How many sandboxes are kept started for later markings. Default: one for each job, and at most four. */
  spares?: number;
  /** There may be one compiler for every two jobs, or this many. Each starts when there is work for it. Default: 1. */
  leastCompilers?: number;
  /** Where to keep submissions' compiled code for later runs. */
  store?: Store;
}

const MOST_JOBS = 1_024;
/** Each compiler holds more than a hundred megabytes, and one is fast enough for several sandboxes. */
const MOST_COMPILERS = 8;
/** A runtime and its process keep all the code that was compiled for shrinking, so they are replaced now and then. */
const MARKINGS_PER_RUNTIME = 500;

export function checkedJobs(jobs = availableParallelism()): number {
  if (Number.isInteger(jobs) && jobs >= 1 && jobs <= MOST_JOBS) return jobs;
  throw new InputError(`--jobs takes a whole number from 1 to ${MOST_JOBS}. Leave it out to use every core.`);
}

function questionIn(plan: Plan, questionId: string): PlannedQuestion {
  const question = plan.questions.find(({ id }) => id === questionId);
  if (!question) throw new InputError(`The assignment "${plan.assignment}" has no question "${questionId}".`);
  return question;
}

/** Marks on this machine. It owns every compiler and sandbox process, and starts none until it is used. */
export class LocalEngine implements Engine {
  readonly concurrency: number;
  /** For the commands that compile or run code other than by marking it: `audit`, `kit` and `run`. */
  readonly pools: ProcessPools;
  private readonly calls: Slots;
  private readonly resources = new Map<string, Closable>();
  private readonly runtimes: ResourceCache<Plan, PlanRuntime>;

  constructor(options: LocalEngineOptions = {}) {
    const { jobs = availableParallelism(), requireIsolation, mostWaiting = 1_000, mostPlans = 16 } = options;
    const { store = NO_STORE } = options;
    // While some submissions run, as many others are compiled.
    this.concurrency = 2 * jobs;
    this.calls = new Slots(this.concurrency, mostWaiting);
    const running = new Slots(jobs);
    const compiler = openCompiler(Math.min(MOST_COMPILERS, Math.max(options.leastCompilers ?? 1, Math.ceil(jobs / 2))));
    this.pools = {
      compiler: store === NO_STORE ? compiler : cachedCompiler(compiler, store),
      launcher: new Launcher(requireIsolation, options.spares ?? Math.min(jobs, 4)),
      projects: new ProjectLauncher(options.trustSubmissions && !requireIsolation),
      shared: <Resource extends Closable>(key: string, open: () => Resource): Resource => {
        if (!this.resources.has(key)) this.resources.set(key, open());
        return this.resources.get(key) as Resource;
      },
      inTurn: (work, signal) => running.run(work, signal),
    };
    this.runtimes = new ResourceCache({
      capacity: mostPlans,
      mostUses: MARKINGS_PER_RUNTIME,
      open: (plan) => new PlanRuntime(this.pools, plan),
      close: (runtime) => void runtime.closeSandbox(),
    });
  }

  prepare(assignment: Assignment, options?: PrepareOptions): Promise<Plan> {
    return this.calls.run(() => prepare(assignment, this.pools, options));
  }

  mark(plan: Plan, submission: Submission, request: MarkRequest = {}): Promise<Marking> {
    const work = async (runtime: PlanRuntime): Promise<Marking> => {
      const marked = await mark(runtime, plan, submission, request);
      // If no sandbox can start, the questions' results say so.
      return { ...marked, walls: await this.walls().catch(() => []) };
    };
    const marking = this.calls.run(() => this.runtimes.use(plan, work), request.signal);
    return unlessAborted(request.signal, marking);
  }

  /** Marks one question, and reports every one of its cases. */
  async explain(plan: Plan, submission: Submission, questionId: string): Promise<Explained> {
    const question = questionIn(plan, questionId);
    return this.calls.run(() => this.runtimes.use(plan, (runtime) => explain(runtime, submission, question)));
  }

  /** Runs a submission on the student's own call or input. Give it the plan of a kit. */
  async runCustom(
    plan: Plan,
    submission: Submission,
    questionId: string,
    request: { input: CustomInput; signal?: AbortSignal },
  ): Promise<CustomRun> {
    const question = questionIn(plan, questionId);
    const work = (runtime: PlanRuntime): Promise<CustomRun> => runCustom(runtime, submission, question, request);
    return this.calls.run(() => this.runtimes.use(plan, work), request.signal);
  }

  /** Starts the compiler and a sandbox, for a caller that has other work to do first. */
  warmUp(): void {
    this.pools.compiler.warmUp();
    this.pools.launcher.warmUp();
  }

  walls(): Promise<Wall[]> {
    return this.pools.launcher.walls();
  }

  async close(): Promise<void> {
    const { compiler, launcher, projects } = this.pools;
    await Promise.all([compiler, launcher, projects, ...this.resources.values()].map((resource) => resource.close()));
  }
}

/** Gives `work` a new engine, and closes it afterwards. Such an engine is short-lived, so it keeps no spare sandbox. */
export async function withEngine<Result>(
  work: (engine: LocalEngine) => Promise<Result>,
  options?: LocalEngineOptions,
): Promise<Result> {
  const engine = new LocalEngine({ spares: 0, ...options });
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}
