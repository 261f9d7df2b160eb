// The messages between the main process, the sandbox's process and its realm. All of them are sent as JSON text.
import type { Case, ClassCall, DrawSource, Generated } from '../model/case.js';
import type { Limits, Observation, Outcome, Tally } from '../model/observation.js';
import type { CompiledModule, Scope } from '../model/program.js';
import type { CompiledSuite, SuiteRun } from '../model/suite.js';
import type { TraceRequest } from '../model/trace.js';
import type { Value } from '../model/value.js';

/** What the jobs of one batch have in common. */
export interface BatchConfig<Module = CompiledModule> {
  modules: Module[];
  /** The names that a job can call, and that a question's code can use. */
  scope: Scope;
  /** The names in `lent` modules: what `uses` borrows, and the `view`. */
  lent: Scope;
  subject?: string;
  program?: string;
  /** The path of the `setup` snippet. */
  setup?: string;
  view?: string;
  observe: string[];
  provide: string[];
  limits: Omit<Limits, 'steps'>;
  /** Whether the solution's printing is compared. If not, it is cut short and cannot exceed the output limit. */
  comparesOutput: boolean;
  recordsBranches?: boolean;
  /** Set where the modules were compiled for a trace. The batch then has one job, in a new realm. */
  trace?: TraceRequest;
  /** Whether to look for the arrays and objects that a result shares. */
  notesSharing?: boolean;
  /** Lets a suite see nothing of the solution's functions but what they do. */
  masksSolution?: boolean;
  /** Reports line numbers in an instructor's suite. Only the instructor may see them. */
  showsSuites?: boolean;
}

/** What happens, in place of an error, when code asks for input after the last line. Only `prompt` can give null. */
export type EndOfInput = 'stops' | 'gives-null';

interface JobBase {
  /** The names of `scope` whose files are loaded first. */
  needs: string[];
  steps: number;
}

export interface CaseJob extends JobBase {
  kind: 'case';
  input: Case;
  twice?: boolean;
  /** Keeps the state that the previous job left. Any other job loads the code afresh. */
  continues?: boolean;
  /** In a class's case: what is done to a second instance before the case's last action. */
  otherInstance?: ClassCall;
  atEndOfInput?: EndOfInput;
}

/** Runs a case many times, on the streams of random numbers from `firstStream` on. */
export interface SampleJob extends JobBase {
  kind: 'sample';
  input: Case;
  firstStream: number;
  count: number;
  /** Loads a function's or class's files only for the first run, which is quicker, and leaves state to carry over. */
  loadsOnce?: boolean;
}

/** Calls a `where` function or a checker. Without a name, it gives the arguments back with their `$ts` evaluated. */
export interface CallJob extends JobBase {
  kind: 'call';
  name?: string;
  args: Value[];
}

export interface GenerateJob extends JobBase {
  kind: 'generate';
  name: string;
  source: DrawSource;
}

/** Code that a person uses while it runs. `steps` and the output limit start afresh after each input from them. */
export interface LiveJob extends JobBase {
  kind: 'live';
  /** A `program` or `code` call talks to a terminal. With any other, the job carries out orders until it is ended. */
  input: Case;
  /** Whether typed answers are printed. A terminal prints them by itself. */
  echoes: boolean;
}

/** What a page asks of a live job. Instances are named by the number that `create` gave. */
export type LiveOrder =
  | { kind: 'call' | 'create'; name: string; args: Value[] }
  | { kind: 'method'; instance: number; name: string; args: Value[] }
  | { kind: 'get'; instance: number; name: string };

/** What a waiting live job receives: a line of input, an order, or neither at the end of input. */
export interface LiveInput {
  waitedMs: number;
  line?: string;
  order?: LiveOrder;
}

/** `afterMs` is the virtual time that the code let pass first. `outcome` is that of the last order. */
export type LiveReply =
  { kind: 'printed'; text: string; afterMs: number } | { kind: 'listening'; outcome?: Outcome; afterMs: number };

/** Runs a suite in a realm that no other job may use afterwards. `steps` is the budget of each test. */
export interface SuiteJob extends JobBase {
  kind: 'suite';
  module: string;
  describe?: string;
  seed: number;
  /** Keeps the solution from changing the built-ins that the suite's assertions use. */
  protection?: Pick<CompiledSuite, 'patches' | 'usesAssert'>;
  endsAtLimit?: boolean;
  /** Ends the run once one of the tests at these indexes has failed. */
  endsAtFailureOf?: number[];
}

export type Job = CaseJob | SampleJob | CallJob | GenerateJob | LiveJob | SuiteJob;

export interface Answers {
  case: Observation;
  sample: Tally;
  call: Outcome;
  suite: SuiteRun;
  live: Outcome;
  generate: Extract<Generated, { kind: 'generated' }> | Outcome;
}

export type Answer<Asked extends Job = Job> = Answers[Asked['kind']];

/**
 * A top-level statement of a module. The statement -1 is whatever the top level leaves to run after it, and those
 * below -1 are a suite's hooks and tests, in the order that they run.
 */
export interface Position {
  module: number;
  statement: number;
}

/** A statement that failed while its file was loaded, and is left out from then on. */
export interface Skip extends Position {
  outcome: Outcome;
}

/** Modules are sent once, and then named by their number. */
export type ModuleEntry = [path: string, id: number];

/** What the realm is told of a module. Its `code` is empty. */
export interface DescribedModule extends CompiledModule {
  couldMakePromises: boolean;
  /** Whether it only declares functions and constants, and keeps no state, so that every load of it is alike. */
  isInert: boolean;
}

export interface Batch<Module = CompiledModule> {
  config: BatchConfig<Module>;
  jobs: Job[];
  /** For each job, the answer that right code gives, where that is known. It never leaves the main process. */
  expected?: (Observation | undefined)[];
}

export interface Request {
  newModules: [id: number, module: CompiledModule][];
  batches: Batch<ModuleEntry>[];
  skips: Skip[];
  /** `shared` reuses the last realm, `new` starts one, and `each` starts one for each job. */
  realm: 'shared' | 'new' | 'each';
  /** Leaves the other jobs undone once one has passed a limit. */
  endsAtLimit: boolean;
  /** Reports each answer and statement as it is reached, in case the process dies. */
  unbuffered: boolean;
  /** The jobs are run ahead and can be run again, so anything unusual just ends the request as tainted. */
  isAhead?: boolean;
}

/** With this argument, a process that is sent an empty code cache makes one. */
export const MAKE_CODE_CACHE = 'make-code-cache';

export type Reply =
  | LiveReply
  /** A process is first sent a code cache, which may be empty. No student's code has run in it yet. */
  | { kind: 'ready'; codeCache?: string }
  | { kind: 'working' }
  | { kind: 'loading'; position: Position | null }
  | { kind: 'skip'; skip: Skip }
  | { kind: 'answer'; answer: unknown }
  /** The next job used up its CPU time, or broke the realm. Nothing more is done of the request. */
  | { kind: 'cut-short'; cause: 'cpu' | 'broken'; position: Position | null }
  /** The sandbox's own code failed, in a realm that nothing had changed. */
  | { kind: 'fault'; message: string }
  /** `tainted`: the code changed what cases share, so one may have affected another. */
  | { kind: 'done'; tainted: boolean };

/** All that the realm can ask of its process. */
export interface Host {
  /** A `DescribedModule`, as JSON. */
  describe(id: number): string;
  /** A module's function, with the statements in the JSON list left out. */
  compile(id: number, skipped: string): unknown;
  /** A library's function. Its parameters are the globals in the comma-separated list. */
  library(name: string, shadowed: string): unknown;
  /** Whether a function's text is found in code that the student wrote or was given. */
  isSolutionText(text: string): boolean;
  /** Megabytes held outside the heap, after a collection if they are above `limitMb`. */
  externalMb(limitMb: number): number;
  report(reply: string): void;
  /** Waits for a live job's next input. */
  readInput(): string;
}

/** All that the process can ask of its realm. */
export interface Guest {
  /** Takes a batch's config, with the request's `skips` and `unbuffered`. */
  configure(request: string): void;
  begin(job: string): void;
  /** Runs until the promise callbacks must have their turn. Gives `''` until the answer is ready. */
  resume(): string;
  /** Whether the last job passed a limit. */
  wasStopped(): boolean;
  noteRejection(reason: unknown): void;
  /** The statement that is being loaded, as JSON. */
  position(): string;
  isTainted(): boolean;
}

/** The CPU limit that goes with a job's step budget. It stops work that counts no steps, such as a regular expression's. */
export function cpuLimitMs(job: Job): number {
  // The process can interrupt only by the wall clock, which runs on while a person thinks. Its parent times it out instead.
  if (job.kind === 'live') return 2 ** 30;
  const base = Math.min(60_000, Math.max(4_000, job.steps / 2_500));
  return job.kind === 'sample' ? base + job.count * 10 : base;
}
