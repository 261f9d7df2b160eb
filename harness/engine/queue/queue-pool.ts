import { randomUUID } from 'node:crypto';
import type { Queue, QueueEvents } from 'bullmq';
import { faultResult } from '../../kinds/tested/result.js';
import type { Plan } from '../../model/plan.js';
import { messageOf } from '../../model/problem.js';
import type { Submission } from '../../model/submission.js';
import type { Done, Pool } from '../pool.js';
import { connect, within, type Connection } from './connection.js';
import { Crew, type CrewOptions } from './crew.js';
import { prefixOf, QUEUE_NAME, sweep, TRIES, type Job } from './protocol.js';

/** The most jobs in Redis at once. */
const WIDTH = 1_000;

const CLOSING_MS = 5_000;

export type QueueOptions = Omit<CrewOptions, 'giveUp'>;

function notMarked(plan: Plan, ids: string[], reason: string): Done {
  const questions = plan.questions.filter(({ id }) => ids.includes(id));
  return { diagnostics: [], questions: questions.map((question) => faultResult(question, reason)), walls: [] };
}

/** Has the workers of a Redis queue mark. */
export class QueuePool implements Pool {
  readonly width = WIDTH;
  private readonly run = randomUUID();
  private readonly crew: Crew;
  private readonly plans = new Map<Plan, Promise<string>>();
  /** By job id: what takes the job's result, or the reason why there is none. */
  private readonly waiting = new Map<string, (outcome: Done | string) => void>();
  private jobs?: { queue: Queue<Job>; events: QueueEvents };
  private hopeless?: string;

  private constructor(
    private readonly connection: Connection,
    options: QueueOptions,
  ) {
    this.crew = new Crew(connection, this.run, { ...options, giveUp: (reason) => this.giveUp(reason) });
  }

  /** Fails unless Redis and at least one worker answer. */
  static async open(url: string, options: QueueOptions): Promise<QueuePool> {
    const pool = new QueuePool(await connect(url), options);
    try {
      await pool.crew.gather();
      return pool;
    } catch (error) {
      await pool.close();
      throw error;
    }
  }

  async mark(plan: Plan, submission: Submission, questions: string[]): Promise<Done> {
    const outcome = this.hopeless ?? (await this.submit(plan, submission, questions));
    return typeof outcome === 'string' ? notMarked(plan, questions, outcome) : outcome;
  }

  /** Leaves nothing in Redis. If Redis is away, the next run removes what is left. */
  async close(): Promise<void> {
    this.giveUp('The run was stopped.');
    this.crew.stopCalling();
    const { redis } = this.connection;
    const leave = async (): Promise<void> => {
      await Promise.all([this.jobs?.events.close(), this.jobs?.queue.close()]);
      if (redis.status !== 'ready') return;
      await this.crew.dismiss();
      await sweep(redis);
    };
    await within(CLOSING_MS, leave()).catch(() => {});
    this.connection.disconnect();
  }

  private submit(plan: Plan, submission: Submission, questions: string[]): Promise<Done | string> {
    const jobId = randomUUID();
    const { queue } = (this.jobs ??= this.openQueue());
    this.send(plan)
      .then((key) => queue.add('mark', { plan: key, submission, questions }, { jobId }))
      .catch((error) => this.settle(jobId, `Redis did not take the job: ${messageOf(error)}`));
    return new Promise((resolve) => this.waiting.set(jobId, resolve));
  }

  /** A plan is large, so it goes through Redis once and each job names it. */
  private send(plan: Plan): Promise<string> {
    if (!this.plans.has(plan)) {
      const key = `${prefixOf(this.run)}:plan:${this.plans.size}`;
      this.plans.set(
        plan,
        this.connection.redis.set(key, JSON.stringify(plan)).then(() => key),
      );
    }
    return this.plans.get(plan)!;
  }

  private openQueue(): { queue: Queue<Job>; events: QueueEvents } {
    const { bullmq, redis } = this.connection;
    const shared = { connection: redis, prefix: prefixOf(this.run) };
    const queue = new bullmq.Queue<Job>(QUEUE_NAME, {
      ...shared,
      defaultJobOptions: { attempts: TRIES, removeOnComplete: true, removeOnFail: true },
      // Results come back as events. None is trimmed unread, even if every job in Redis uses all its tries.
      streams: { events: { maxLen: 20 * WIDTH } },
    });
    const events = new bullmq.QueueEvents(QUEUE_NAME, { ...shared, lastEventId: '0' });
    events.on('completed', ({ jobId, returnvalue }) => this.settle(jobId, returnvalue as unknown as Done));
    events.on('failed', ({ jobId, failedReason }) =>
      this.settle(jobId, `The job kept failing on the workers: ${failedReason}`),
    );
    // The crew notices a lost connection.
    queue.on('error', () => {});
    events.on('error', () => {});
    return { queue, events };
  }

  private settle(jobId: string, outcome: Done | string): void {
    this.waiting.get(jobId)?.(outcome);
    this.waiting.delete(jobId);
  }

  private giveUp(reason: string): void {
    this.hopeless ??= reason;
    for (const jobId of this.waiting.keys()) this.settle(jobId, reason);
  }
}
