import { hostname } from 'node:os';
import { checkedJobs, LocalEngine, withEngine } from '../local-engine.js';
import { messageOf } from '../../model/problem.js';
import type { Wall } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { markingVersion } from '../cache/installed.js';
import { connect, within, type RedisConnection } from './connection.js';
import { answerChannel, callChannel, leaseOf, listen, reasonToDecline, sweep, TIMES } from './protocol.js';
import type { WorkerStatus, Heartbeat } from './protocol.js';
import { WorkerRun } from './worker-run.js';

const STOPPING_MS = 30_000;

export interface WorkerOptions {
  /** The URL of the Redis server. */
  queue: string;
  /** How many submissions to mark at once. Default: one for each core. */
  jobs?: number;
  /** Refuse to start where bubblewrap does not work. */
  requireIsolation?: boolean;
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
    listen<Heartbeat>(connection.subscriber, 'run', (call) => this.inTurn(() => this.answer(call)));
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

  /** One thing at a time, so that a run is never joined while it is being left. */
  private inTurn(step: () => Promise<void>): void {
    this.turns = this.turns.then(step).catch((error) => this.options.onNotice?.(`A step failed: ${messageOf(error)}`));
  }

  private async answer(call: Heartbeat): Promise<void> {
    const reason = reasonToDecline(call, markingVersion(), this.walls);
    if (reason) this.decline(call.run, reason);
    else if (call.ended) await this.leave(call.run, 'abandon');
    else await this.join(call.run);
    for (const jobId of call.cancelled ?? []) this.runs.get(call.run)?.cancel(jobId);

    const answer: WorkerStatus = {
      worker: this.name,
      state: reason ? 'declined' : call.ended ? 'left' : 'working',
      reason,
    };
    await this.connection.redis.publish(answerChannel(call.run), JSON.stringify(answer));
  }

  private decline(run: string, reason: string): void {
    if (this.lastDeclined !== reason) this.options.onNotice?.(`This worker declines run ${run}: ${reason}.`);
    this.lastDeclined = reason;
  }

  private async join(run: string): Promise<void> {
    if (this.runs.has(run) || !(await this.connection.redis.exists(leaseOf(run)))) return;
    const { jobs, requireIsolation } = this.options;
    // The queue is in Redis, and each run takes only a few jobs from it at once, so the engine need refuse none.
    this.engine ??= new LocalEngine({ jobs, requireIsolation, mostWaiting: Infinity });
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
