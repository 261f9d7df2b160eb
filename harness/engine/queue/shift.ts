import type { Job as QueuedJob, Worker } from 'bullmq';
import type { Plan } from '../../model/plan.js';
import type { Done, Pool } from '../pool.js';
import type { Connection } from './connection.js';
import { prefixOf, QUEUE_NAME, TIMES, TRIES, type Job } from './protocol.js';

/** A worker's part in one run. */
export class Shift {
  marked = 0;
  private readonly plans = new Map<string, Plan>();
  private readonly worker: Worker<Job, Done>;

  constructor(
    private readonly connection: Connection,
    run: string,
    private readonly pool: Pool,
  ) {
    this.worker = new connection.bullmq.Worker<Job, Done>(QUEUE_NAME, (job) => this.mark(job), {
      connection: connection.redis,
      prefix: prefixOf(run),
      concurrency: pool.width,
      lockDuration: TIMES.lock,
      lockRenewTime: TIMES.lock / 3,
      stalledInterval: TIMES.call,
      maxStalledCount: TRIES - 1,
    });
    // A lost connection is made again, and a job whose lock was lost goes to another worker.
    this.worker.on('error', () => {});
  }

  /** `abandon` does not wait for the jobs under way. */
  end(jobs: 'finish' | 'abandon'): Promise<void> {
    return this.worker.close(jobs === 'abandon');
  }

  private async mark({ data, attemptsMade }: QueuedJob<Job>): Promise<Done> {
    const done = await this.pool.mark(await this.planAt(data.plan), data.submission, data.questions);
    const fault = done.questions.find((question) => question.fault?.of === 'seedmark')?.fault;
    // The fault may be this machine's alone. The last try keeps the questions that could be marked.
    if (fault && attemptsMade < TRIES - 1) throw new Error(fault.detail);
    this.marked++;
    return done;
  }

  /** Every job gets the same object, so that the marker can keep what it has set up for the plan. */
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
