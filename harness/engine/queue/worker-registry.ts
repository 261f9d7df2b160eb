import { setTimeout as sleep } from 'node:timers/promises';
import { LruMap } from '../../model/lru-map.js';
import { SystemError } from '../../model/problem.js';
import { markingVersion } from '../cache/installed.js';
import type { RedisConnection } from './connection.js';
import { answerChannel, callChannel, type Heartbeat, leaseOf, listen, TIMES, type WorkerStatus } from './protocol.js';

const POLL_MS = 20;
const MOST_WORKERS = 10_000;

/** How long a worker gets to leave a run that has ended. */
const LEAVING_MS = 3_000;

export interface QueueOptions {
  requireIsolation?: boolean;
  /** How long to go on without any worker. */
  queueWait: number;
  signal?: AbortSignal;
  onNotice?: (text: string) => void;
}

/** Tracks the workers of a run for its grader. It sends them heartbeats, each of which also renews the run's lease. */
export class WorkerRegistry {
  /** For each worker, the number of the heartbeat that it last answered. A clock would run on while the grader is busy. */
  private readonly lastAnswered = new LruMap<string, number>(MOST_WORKERS);
  private readonly declined = new LruMap<string, string>(MOST_WORKERS);
  private readonly cancelled: string[] = [];
  private heartbeats = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly connection: RedisConnection,
    private readonly run: string,
    private readonly options: QueueOptions,
    /** Is told the reason when no job of the run can be expected to finish any more. */
    private readonly giveUp: (reason: string) => void,
  ) {}

  /** Starts the heartbeats, and waits for the first worker. */
  async waitForWorker(): Promise<void> {
    const { redis, subscriber } = this.connection;
    listen<WorkerStatus>(subscriber, 'worker', (answer) => this.record(answer));
    await subscriber.subscribe(answerChannel(this.run));
    await redis.set(leaseOf(this.run), '', 'PX', TIMES.lease);
    await this.publish(false);
    this.timer = setInterval(() => this.beat(), TIMES.heartbeat);

    while (this.lastAnswered.size === 0 && !this.hasTimedOut())
      await sleep(POLL_MS, undefined, { signal: this.options.signal });
    if (this.lastAnswered.size === 0) throw new SystemError(this.noWorker());
  }

  /** Ends the run, and waits until the workers no longer touch its keys. */
  async endRun(): Promise<void> {
    await this.connection.redis.del(leaseOf(this.run));
    await this.publish(true);
    const present = (): boolean => [...this.lastAnswered.values()].some((answered) => answered >= this.heartbeats - 2);
    for (let waited = 0; waited < LEAVING_MS && present(); waited += POLL_MS) await sleep(POLL_MS);
  }

  /** Tells the workers with the next heartbeat to stop this job. */
  cancel(jobId: string): void {
    this.cancelled.push(jobId);
  }

  stopHeartbeats(): void {
    clearInterval(this.timer);
  }

  private record({ worker, state, reason }: WorkerStatus): void {
    if (state === 'working') this.lastAnswered.set(worker, this.heartbeats);
    else if (state === 'left') this.lastAnswered.delete(worker);
    else if (!this.declined.has(worker)) {
      this.declined.set(worker, `Worker ${worker} takes no part: ${reason}.`);
      this.options.onNotice?.(this.declined.get(worker)!);
    }
  }

  private publish(ended: boolean): Promise<number> {
    const { redis } = this.connection;
    const heartbeat: Heartbeat = {
      run: this.run,
      version: markingVersion(),
      requireIsolation: this.options.requireIsolation ?? false,
      ended,
      cancelled: this.cancelled.splice(0),
    };
    return redis.publish(callChannel(redis), JSON.stringify(heartbeat));
  }

  private beat(): void {
    const { redis, address } = this.connection;
    this.heartbeats++;
    if (this.hasTimedOut()) {
      const who =
        redis.status === 'ready' ? `No worker at ${address} has answered` : `Redis at ${address} has not answered`;
      this.giveUp(`${who} for ${this.options.queueWait} seconds.`);
    }
    Promise.all([redis.pexpire(leaseOf(this.run), TIMES.lease), this.publish(false)]).then(
      ([renewed]) => renewed || this.giveUp(`Redis at ${address} has lost this run's jobs, perhaps in a restart.`),
      // A heartbeat that fails gets no answer, which is noticed above.
      () => {},
    );
  }

  private hasTimedOut(): boolean {
    const unanswered = this.heartbeats - Math.max(0, ...this.lastAnswered.values());
    return (unanswered - 1) * TIMES.heartbeat >= this.options.queueWait * 1000;
  }

  private noWorker(): string {
    const { address } = this.connection;
    const [declined] = this.declined.values();
    return declined
      ? `No worker at ${address} can mark for this grader. ${declined} Give the workers the grader's Seedmark and Node.`
      : `No worker answered at ${address} within ${this.options.queueWait} seconds. ` +
          `Start one with "seedmark worker --queue ${address}", or leave out --queue to mark on this machine.`;
  }
}
