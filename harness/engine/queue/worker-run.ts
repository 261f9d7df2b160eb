import type { Job, Worker } from 'bullmq';
import { LruMap } from '../../model/lru-map.js';
import type { Plan } from '../../model/plan.js';
import type { Engine, Marking } from '../engine.js';
import type { RedisConnection } from './connection.js';
import { MOST_PLANS, prefixOf, QUEUE_NAME, TIMES, TRIES, type MarkJob } from './protocol.js';

/** A worker's part in one run. */
export class WorkerRun {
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
        stalledInterval: TIMES.call,
        maxStalledCount: TRIES - 1,
      },
    );
    // A lost connection is made again, and a job whose lock was lost goes to another worker.
    this.worker.on('error', () => {});
  }

  cancel(jobId: string): void {
    this.worker.cancelJob(jobId);
  }

  /** `abandon` does not wait for the jobs under way. */
  end(jobs: 'finish' | 'abandon'): Promise<void> {
    return this.worker.close(jobs === 'abandon');
  }

  private async mark({ data, attemptsMade }: Job<MarkJob>, signal?: AbortSignal): Promise<Marking> {
    const { plan, submission, questions } = data;
    const done = await this.engine.mark(await this.planAt(plan), submission, { questions, signal }).catch((error) => {
      throw signal?.aborted ? new this.connection.bullmq.UnrecoverableError('The job was cancelled.') : error;
    });
    const fault = done.questions.find((question) => question.fault?.of === 'seedmark')?.fault;
    // The fault may be this machine's alone. The last try keeps the questions that could be marked.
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
