import { randomUUID } from 'node:crypto';
import type { Queue, QueueEvents } from 'bullmq';
import { faultResult } from '../../kinds/results.js';
import type { Plan } from '../../model/plan.js';
import { messageOf } from '../../model/problem.js';
import type { Submission } from '../../model/submission.js';
import { type Engine, type Marking, type MarkRequest, QueueFullError, unlessAborted } from '../engine.js';
import { ResourceCache } from '../resource-cache.js';
import { connect, type RedisConnection, within } from './connection.js';
import { type MarkJob, MOST_PLANS, prefixOf, QUEUE_NAME, sweep, TRIES } from './protocol.js';
import { type QueueOptions, WorkerRegistry } from './worker-registry.js';

/** How many jobs may be in Redis at once. One more is refused with a `QueueFullError`. */
const MOST_JOBS = 1_000;

const CLOSING_MS = 5_000;

function notMarked(plan: Plan, ids: string[], reason: string): Marking {
  const questions = plan.questions.filter(({ id }) => ids.includes(id));
  return { diagnostics: [], questions: questions.map((question) => faultResult(question, reason)), walls: [] };
}

/** Sends submissions to the workers of a Redis queue. Plans are prepared by the `local` engine, which it also closes. */
export class QueueEngine implements Engine {
  readonly concurrency = MOST_JOBS;
  private readonly run = randomUUID();
  private readonly workers: WorkerRegistry;
  /** A plan is large, so it is sent to Redis once, and each job holds only its key. */
  private readonly planKeys = new ResourceCache<Plan, Promise<string>>({
    capacity: MOST_PLANS,
    open: (plan) => {
      const key = `${prefixOf(this.run)}:plan:${this.plansSent++}`;
      return this.connection.redis.set(key, JSON.stringify(plan)).then(() => key);
    },
    close: (sent) => void sent.then((key) => this.connection.redis.unlink(key)).catch(() => {}),
  });
  private plansSent = 0;
  /** By job id: what takes the job's result, or the reason why there is none. */
  private readonly waiting = new Map<string, (outcome: Marking | string) => void>();
  private jobs?: { queue: Queue<MarkJob>; events: QueueEvents };
  /** Why no job can finish any more, once that is so. */
  private failure?: string;

  private constructor(
    private readonly connection: RedisConnection,
    private readonly local: Engine,
    options: QueueOptions,
  ) {
    this.workers = new WorkerRegistry(connection, this.run, options, (reason) => this.giveUp(reason));
  }

  /** Fails unless Redis and at least one worker answer. */
  static async open(url: string, local: Engine, options: QueueOptions): Promise<QueueEngine> {
    const engine = new QueueEngine(await connect(url), local, options);
    try {
      await engine.workers.waitForWorker();
      return engine;
    } catch (error) {
      await engine.leaveRedis();
      throw error;
    }
  }

  /** Whether every further job would be refused. */
  get isOver(): boolean {
    return this.failure !== undefined;
  }

  prepare: Engine['prepare'] = (assignment, options) => this.local.prepare(assignment, options);

  async mark(plan: Plan, submission: Submission, request: MarkRequest = {}): Promise<Marking> {
    const { questions = plan.questions.map(({ id }) => id), signal } = request;
    signal?.throwIfAborted();
    if (this.waiting.size >= MOST_JOBS) throw new QueueFullError(MOST_JOBS);
    const outcome =
      this.failure ?? (await this.planKeys.use(plan, (key) => this.submit(key, { submission, questions }, signal)));
    return typeof outcome === 'string' ? notMarked(plan, questions, outcome) : outcome;
  }

  async close(): Promise<void> {
    await Promise.all([this.leaveRedis(), this.local.close()]);
  }

  /** Removes the run's keys. If Redis cannot be reached, the next run removes them. */
  async leaveRedis(): Promise<void> {
    this.giveUp('The run was stopped.');
    this.workers.stopHeartbeats();
    const { redis } = this.connection;
    const leave = async (): Promise<void> => {
      await Promise.all([this.jobs?.events.close(), this.jobs?.queue.close()]);
      if (redis.status !== 'ready') return;
      await this.workers.endRun();
      await sweep(redis);
    };
    await within(CLOSING_MS, leave()).catch(() => {});
    this.connection.disconnect();
  }

  private async submit(
    planKey: Promise<string>,
    job: Omit<MarkJob, 'plan'>,
    signal?: AbortSignal,
  ): Promise<Marking | string> {
    const jobId = randomUUID();
    const { queue } = (this.jobs ??= this.openQueue());
    const added = planKey.then((plan) => queue.add('mark', { plan, ...job }, { jobId }));
    added.catch((error) => this.settle(jobId, `Redis did not take the job: ${messageOf(error)}`));
    try {
      return await unlessAborted(signal, new Promise((resolve) => this.waiting.set(jobId, resolve)));
    } catch (reason) {
      this.waiting.delete(jobId);
      // A job cannot be removed once a worker has taken it, and then the worker must stop it.
      added
        .then(async () => this.failure ?? ((await queue.remove(jobId)) || this.workers.cancel(jobId)))
        .catch(() => {});
      throw reason;
    }
  }

  private openQueue(): { queue: Queue<MarkJob>; events: QueueEvents } {
    const { bullmq, redis } = this.connection;
    const shared = { connection: redis, prefix: prefixOf(this.run) };
    const queue = new bullmq.Queue<MarkJob>(QUEUE_NAME, {
      ...shared,
      defaultJobOptions: { attempts: TRIES, removeOnComplete: true, removeOnFail: true },
      // Results come back as events. None is trimmed unread, even if every job in Redis uses all its tries.
      streams: { events: { maxLen: 20 * MOST_JOBS } },
    });
    const events = new bullmq.QueueEvents(QUEUE_NAME, { ...shared, lastEventId: '0' });
    events.on('completed', ({ jobId, returnvalue }) => this.settle(jobId, returnvalue as unknown as Marking));
    events.on('failed', ({ jobId, failedReason }) =>
      this.settle(jobId, `The job kept failing on the workers: ${failedReason}`),
    );
    // The registry notices a lost connection.
    queue.on('error', () => {});
    events.on('error', () => {});
    return { queue, events };
  }

  private settle(jobId: string, outcome: Marking | string): void {
    this.waiting.get(jobId)?.(outcome);
    this.waiting.delete(jobId);
  }

  private giveUp(reason: string): void {
    this.failure ??= reason;
    for (const jobId of this.waiting.keys()) this.settle(jobId, reason);
  }
}
