// Runs one submission's code on jobs, and gives an answer to each whatever the code does.
import pLimit from 'p-limit';
import type { Subprocess } from '../isolate/subprocess.js';
import type { Outcome } from '../model/observation.js';
import { SystemError } from '../model/problem.js';
import type { CompiledModule } from '../model/program.js';
import { isReplyWith } from './expected-reply.js';
import { isAnswerTo, isSkip, parseReply } from './validate-reply.js';
import { DEFAULT_MEMORY_MB, type Launcher } from './launcher.js';
import {
  type Answer,
  type Batch,
  cpuLimitMs,
  type Job,
  type ModuleEntry,
  type Position,
  type Request,
  type Skip,
  type BatchConfig,
} from './protocol.js';
import { requestLine } from './request-line.js';

export interface RunOptions {
  /** `new` starts with a realm that no case has run in, and `each` gives every job one. */
  realm?: Request['realm'];
  /** Leaves the other jobs unanswered once one has passed a limit. */
  endsAtLimit?: boolean;
}

type BatchOptions = RunOptions & Pick<Batch, 'expected'>;

/** A top-level statement that is left out. `line` is absent for what the top level left running. */
export interface Skipped {
  module: CompiledModule;
  line?: number;
  outcome: Outcome;
}

type RequestOptions = RunOptions & Pick<Request, 'isAhead'>;

/** How a request ended. `position` is set where a file was being loaded. */
type RequestEnding =
  { kind: 'done'; tainted: boolean } | { kind: 'died' | 'cpu' | 'broken'; position: Position | null };

/** After this many processes have died while loading, no more top-level statements are skipped. */
const MOST_FATAL_SKIPS = 5;
/** After this many processes have died in one run of a suite, no more of its tests are skipped. */
const MOST_FATAL_TESTS = 30;

const isInSuite = ({ statement }: Position): boolean => statement < -1;

export const OUTCOMES: Record<Exclude<RequestEnding['kind'], 'done'>, Outcome> = {
  died: { kind: 'stopped', limit: 'memory' },
  cpu: { kind: 'stopped', limit: 'cpu' },
  broken: {
    kind: 'threw',
    error: {
      name: 'Error',
      ancestors: [],
      origin: 'sandbox',
      message: "The code changed JavaScript's built-in objects so much that its result could not be read.",
    },
  },
};

function answerWith(job: Job, outcome: Outcome): Answer {
  const observation = { outcome, printed: '', steps: 0 };
  if (job.kind === 'suite') return { failure: outcome, tests: [] };
  return job.kind === 'case' ? observation : job.kind === 'sample' ? [[observation, 1]] : outcome;
}

export class Sandbox {
  private process?: { child: Promise<Subprocess>; memoryMb: number; sent: Set<number> };
  private readonly ids = new Map<CompiledModule, number>();
  private skips: Skip[] = [];
  private fatalSkips = 0;
  /** Once a process has died, answers are sent one by one, to show which job causes the next death. */
  private unbuffered = false;
  private readonly oneAtATime = pLimit(1);

  /** Once `signal` is aborted, a running job's process is killed, and every run rejects with the signal's reason. */
  constructor(
    private readonly launcher: Launcher,
    private readonly signal?: AbortSignal,
  ) {}

  /** Starts the process before the first job. */
  warmUp(memoryMb = DEFAULT_MEMORY_MB): this {
    this.connect(memoryMb).child.catch(() => {});
    return this;
  }

  /** Answers the jobs in order. Calls run one at a time. */
  run<Asked extends Job>(config: BatchConfig, jobs: Asked[], options: BatchOptions = {}): Promise<Answer<Asked>[]> {
    return this.oneAtATime(() => this.runIndependently(config, jobs, options)) as Promise<Answer<Asked>[]>;
  }

  /**
   * Tries several batches in one request, which ends at the first case that passes a limit. Gives the answers to each
   * batch that was reached, or none at all unless they are just what `run` would give.
   */
  runAhead(batches: Batch[]): Promise<Answer[][]> {
    return this.oneAtATime(async () => {
      if (this.unbuffered || new Set(batches.map(({ config }) => config.limits.memoryMb)).size > 1) return [];
      const skips = [...this.skips];
      const answers: Answer[] = [];
      const ending = await this.exchange(batches, { endsAtLimit: true, isAhead: true }, answers);
      if (ending.kind === 'done' && !ending.tainted)
        return batches.flatMap(({ jobs }) => (answers.length > 0 ? [answers.splice(0, jobs.length)] : []));
      this.skips = skips;
      return [];
    });
  }

  skipped(): Skipped[] {
    const modules = [...this.ids.keys()];
    return this.skips.flatMap(({ module: id, statement, outcome }) => {
      const module = modules[id];
      return module ? [{ module, line: module.statements[statement]?.line, outcome }] : [];
    });
  }

  async close(): Promise<void> {
    const ending = this.process?.child;
    this.process = undefined;
    await ending?.then(
      (child) => child.end(),
      () => {},
    );
  }

  private connect(memoryMb: number): NonNullable<Sandbox['process']> {
    if (this.process && this.process.memoryMb !== memoryMb) void this.close();
    return (this.process ??= { child: this.launcher.start(memoryMb), memoryMb, sent: new Set() });
  }

  /** If the code changed objects that cases share, the jobs are run again, each in a realm of its own. */
  private async runIndependently(config: BatchConfig, jobs: Job[], options: BatchOptions): Promise<Answer[]> {
    const known = this.skips.length;
    const { answers, tainted } = await this.runAll(config, jobs, options);
    this.skips = this.skips.filter((skip) => !isInSuite(skip));
    const isSequence = jobs.some((job) => job.kind === 'case' && job.continues);
    if (!tainted || options.realm === 'each' || jobs.length === 1 || isSequence) return answers;
    // A statement may have thrown only because an earlier case had changed the realm.
    this.skips = this.skips.filter(({ outcome }, index) => index < known || outcome.kind !== 'threw');
    return (await this.runAll(config, jobs, { ...options, realm: 'each' })).answers;
  }

  private async runAll(
    config: BatchConfig,
    jobs: Job[],
    options: BatchOptions,
  ): Promise<{ answers: Answer[]; tainted: boolean }> {
    const answers: Answer[] = [];
    let tainted = false;
    while (answers.length < jobs.length) {
      const wasUnbuffered = this.unbuffered;
      const rest = { config, jobs: jobs.slice(answers.length), expected: options.expected?.slice(answers.length) };
      const ending = await this.exchange([rest], options, answers);
      if (ending.kind === 'done') return { answers, tainted: tainted || ending.tainted };
      tainted ||= ending.kind === 'broken';
      const job = jobs[answers.length];
      if (!job || (ending.kind === 'died' && !wasUnbuffered)) continue;
      const outcome = OUTCOMES[ending.kind];
      if (ending.position && this.maySkip(ending.position)) this.skips.push({ ...ending.position, outcome });
      else if (answers.push(answerWith(job, outcome)) && options.endsAtLimit && ending.kind !== 'broken') break;
    }
    return { answers, tainted };
  }

  private maySkip(position: Position): boolean {
    return isInSuite(position)
      ? this.skips.filter(isInSuite).length < MOST_FATAL_TESTS
      : this.fatalSkips++ < MOST_FATAL_SKIPS;
  }

  private requestFor(given: Batch[], options: RequestOptions, sent: Set<number>): Request {
    const newModules: Request['newModules'] = [];
    const entryFor = (module: CompiledModule): ModuleEntry => {
      const id = this.ids.get(module) ?? this.ids.size;
      this.ids.set(module, id);
      if (!sent.has(id)) newModules.push([id, module]);
      sent.add(id);
      return [module.path, id];
    };
    const batches = given.map(({ config, jobs }) => ({
      config: { ...config, modules: config.modules.map(entryFor) },
      jobs,
    }));
    const { skips, unbuffered } = this;
    const { realm = 'shared', endsAtLimit = false, isAhead } = options;
    return { newModules, batches, skips, realm, endsAtLimit, unbuffered, isAhead };
  }

  /** Sends one request, and adds its answers to `answers`. */
  private async exchange(batches: Batch[], options: RequestOptions, answers: Answer[]): Promise<RequestEnding> {
    this.signal?.throwIfAborted();
    const process = this.connect(batches[0]?.config.limits.memoryMb ?? DEFAULT_MEMORY_MB);
    const child = await process.child;
    child.send(requestLine(this.requestFor(batches, options, process.sent)));
    const jobs = batches.flatMap((batch) => batch.jobs);
    const expected = batches.flatMap((batch) => batch.expected ?? batch.jobs.map(() => undefined));
    // The process enforces its own CPU limit. This timeout is for a process that is stuck where nothing can interrupt it.
    const timeoutMs = Math.min(2 ** 30, 60_000 + 20 * jobs.reduce((most, job) => Math.max(most, cpuLimitMs(job)), 0));
    const abandon = (ending: RequestEnding): RequestEnding => {
      child.kill();
      this.process = undefined;
      return ending;
    };

    let position: Position | null = null;
    let answered = 0;
    for (let lines; (lines = await child.receive(timeoutMs, this.signal)).length > 0;) {
      for (const line of lines) {
        const known = expected[answered];
        if (known && isReplyWith(known, line)) {
          answers.push(known);
          answered++;
          continue;
        }
        const reply = parseReply(line);
        if (reply.kind === 'done') return { kind: 'done', tainted: reply.tainted !== false };
        if (reply.kind === 'cut-short')
          return abandon({ kind: reply.cause === 'cpu' ? 'cpu' : 'broken', position: reply.position });
        if (reply.kind === 'fault') throw new SystemError(`The sandbox failed: ${reply.message}`);
        if (reply.kind === 'loading') position = reply.position;
        if (reply.kind === 'skip' && isSkip(reply.skip)) this.skips.push(reply.skip);
        if (reply.kind !== 'answer') continue;
        const job = jobs[answered++];
        if (!job || !isAnswerTo(job, reply.answer)) return abandon({ kind: 'broken', position: null });
        answers.push(reply.answer as Answer);
      }
    }
    const kind = child.hasTimedOut && this.unbuffered ? 'cpu' : 'died';
    this.unbuffered = true;
    return abandon({ kind, position });
  }
}
