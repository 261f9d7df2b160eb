import { hostname } from 'node:os';
import type { Job, Worker } from 'bullmq';
import { LruMap } from '../../model/lru-map.js';
import type { Plan } from '../../model/plan.js';
import { messageOf } from '../../model/problem.js';
import type { Wall } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { markingVersion } from '../cache/installed.js';
import type { Engine, Marking } from '../engine.js';
import { checkedJobs, LocalEngine, withEngine } from '../local-engine.js';
import { connect, type RedisConnection, within } from './connection.js';
import {
  answerChannel,
  callChannel,
  type Heartbeat,
  leaseOf,
  listen,
  type MarkJob,
  MOST_PLANS,
  prefixOf,
  QUEUE_NAME,
  reasonToDecline,
  sweep,
  TIMES,
  TRIES,
  type WorkerStatus,
} from './protocol.js';

/** A worker's part in one run. */
class WorkerRun {
  marked = 0;
  private readonly plans = new LruMap<string, Plan>(MOST_PLANS);
  private readonly worker: Worker<MarkJob, Marking>;

  constructor(
    private readonly connection: RedisConnection,
    run: string,
    private readonly engine: Engine,
  ) {
    this.worker = new connection.bullmq.Worker<MarkJob, Marking>(
      QUEUE_NAME,
      (job, _token, signal) => this.mark(job, signal),
      {
        connection: connection.redis,
        prefix: prefixOf(run),
        concurrency: engine.concurrency,
        lockDuration: TIMES.lock,
        lockRenewTime: TIMES.lock / 3,
        stalledInterval: TIMES.heartbeat,
        maxStalledCount: TRIES - 1,
      },
    );
    // A lost connection is made again, and a job whose lock was lost goes to another worker.
    this.worker.on('error', () => {});
  }

  cancel(jobId: string): void {
    this.worker.cancelJob(jobId);
  }

  /** With `abandon`, it does not wait for the jobs that are running. */
  end(jobs: 'finish' | 'abandon'): Promise<void> {
    return this.worker.close(jobs === 'abandon');
  }

  private async mark({ data, attemptsMade }: Job<MarkJob>, signal?: AbortSignal): Promise<Marking> {
    const { plan, submission, questions } = data;
    const done = await this.engine.mark(await this.planAt(plan), submission, { questions, signal }).catch((error) => {
      throw signal?.aborted ? new this.connection.bullmq.UnrecoverableError('The job was cancelled.') : error;
    });
    const fault = done.questions.find((question) => question.fault?.of === 'seedmark')?.fault;
    // Another machine may not have this fault, so the job is tried again. The last try keeps what could be marked.
    if (fault && attemptsMade < TRIES - 1) throw new Error(fault.detail);
    this.marked++;
    return done;
  }

  /** Every job gets the same object, so that the engine finds the plan's runtime again. */
  private async planAt(key: string): Promise<Plan> {
    if (!this.plans.has(key)) {
      const json = await this.connection.redis.get(key);
      if (json === null)
        throw new Error('Redis no longer holds the plan. Give it enough memory, and let it evict nothing.');
      if (!this.plans.has(key)) this.plans.set(key, JSON.parse(json) as Plan);
    }
    return this.plans.get(key)!;
  }
}

const STOPPING_MS = 30_000;

export interface WorkerOptions {
  /** The URL of the Redis server. */
  queue: string;
  /** How many submissions to mark at once. Default: one for each core. */
  jobs?: number;
  /** Refuse to start where bubblewrap does not work. */
  requireIsolation?: boolean;
  /** Lets a real test runner run students' code without bubblewrap. */
  trustSubmissions?: boolean;
  /** Told what the worker does, a line at a time. */
  onNotice?: (text: string) => void;
}

export interface RunningWorker {
  /** Finishes the jobs under way, and stops. */
  close(): Promise<void>;
}

class QueueWorker implements RunningWorker {
  readonly name = `${hostname()}/${process.pid}`;
  private readonly runs = new Map<string, WorkerRun>();
  private readonly leaseCheck = setInterval(() => this.inTurn(() => this.leaveAbandonedRuns()), TIMES.lease / 6);
  private turns = Promise.resolve();
  private engine?: LocalEngine;
  private lastDeclined?: string;

  constructor(
    private readonly connection: RedisConnection,
    private readonly options: WorkerOptions & { jobs: number },
    private readonly walls: Wall[],
  ) {
    listen<Heartbeat>(connection.subscriber, 'run', (heartbeat) => this.inTurn(() => this.answer(heartbeat)));
  }

  async close(): Promise<void> {
    clearInterval(this.leaseCheck);
    this.connection.subscriber.disconnect();
    const finish = async (): Promise<void> => {
      await this.turns;
      await Promise.all([...this.runs.keys()].map((run) => this.leave(run, 'finish')));
    };
    if (this.connection.redis.status === 'ready') await within(STOPPING_MS, finish()).catch(() => {});
    for (const joined of this.runs.values()) joined.end('abandon').catch(() => {});
    this.connection.disconnect();
    await this.engine?.close();
  }

  /** Runs the steps one at a time, so that a run is never joined while it is being left. */
  private inTurn(step: () => Promise<void>): void {
    this.turns = this.turns.then(step).catch((error) => this.options.onNotice?.(`A step failed: ${messageOf(error)}`));
  }

  private async answer(heartbeat: Heartbeat): Promise<void> {
    const reason = reasonToDecline(heartbeat, markingVersion(), this.walls);
    if (reason) this.decline(heartbeat.run, reason);
    else if (heartbeat.ended) await this.leave(heartbeat.run, 'abandon');
    else await this.join(heartbeat.run);
    for (const jobId of heartbeat.cancelled ?? []) this.runs.get(heartbeat.run)?.cancel(jobId);

    const answer: WorkerStatus = {
      worker: this.name,
      state: reason ? 'declined' : heartbeat.ended ? 'left' : 'working',
      reason,
    };
    await this.connection.redis.publish(answerChannel(heartbeat.run), JSON.stringify(answer));
  }

  private decline(run: string, reason: string): void {
    if (this.lastDeclined !== reason) this.options.onNotice?.(`This worker declines run ${run}: ${reason}.`);
    this.lastDeclined = reason;
  }

  private async join(run: string): Promise<void> {
    if (this.runs.has(run) || !(await this.connection.redis.exists(leaseOf(run)))) return;
    const { jobs, requireIsolation, trustSubmissions } = this.options;
    // The queue is in Redis, and each run takes only a few jobs from it at once, so the engine need refuse none.
    this.engine ??= new LocalEngine({ jobs, requireIsolation, trustSubmissions, mostWaiting: Infinity });
    this.runs.set(run, new WorkerRun(this.connection, run, this.engine));
    this.options.onNotice?.(`Joined run ${run}.`);
  }

  private async leave(run: string, jobs: 'finish' | 'abandon'): Promise<void> {
    const joined = this.runs.get(run);
    if (!joined) return;
    await joined.end(jobs);
    this.runs.delete(run);
    this.options.onNotice?.(`Left run ${run} after marking ${counted(joined.marked, 'submission')}.`);
    // An idle worker keeps no process, plan or submission.
    if (this.runs.size === 0) {
      await this.engine?.close();
      this.engine = undefined;
    }
    await sweep(this.connection.redis);
  }

  private async leaveAbandonedRuns(): Promise<void> {
    for (const run of this.runs.keys()) {
      if (!(await this.connection.redis.exists(leaseOf(run)))) await this.leave(run, 'abandon');
    }
  }
}

/** Marks for every grader that uses the same Redis, until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const jobs = checkedJobs(options.jobs);
  const walls = await withEngine((engine) => engine.walls(), options);
  const connection = await connect(options.queue);
  const { redis, subscriber, address } = connection;
  await subscriber.subscribe(callChannel(redis)).catch((error) => {
    connection.disconnect();
    throw error;
  });
  const worker = new QueueWorker(connection, { ...options, jobs }, walls);
  options.onNotice?.(
    `Worker ${worker.name} is ready at ${address}: ${markingVersion()}, ${counted(jobs, 'job')} at once, ` +
      `${walls.includes('bubblewrap') ? 'with' : 'without'} bubblewrap.`,
  );
  return worker;
}
