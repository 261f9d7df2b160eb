import { setTimeout as sleep } from 'node:timers/promises';
import { SystemError } from '../../model/problem.js';
import { markingVersion } from '../cache/installed.js';
import type { Connection } from './connection.js';
import { answerChannel, callChannel, leaseOf, listen, TIMES, type Answer, type Call } from './protocol.js';

const POLL_MS = 20;

/** How long a worker gets to let go of a run that has ended. */
const LEAVING_MS = 3_000;

export interface CrewOptions {
  requireIsolation: boolean;
  /** How long to go on without any worker. */
  patienceSeconds: number;
  signal?: AbortSignal;
  notify(text: string): void;
  /** Told why, when no job of the run can be expected to finish any more. */
  giveUp(reason: string): void;
}

/** A run's workers, as its grader sees them. Calling them also keeps the run's lease alive. */
export class Crew {
  /** For each worker, how many calls had been made when it last answered. Calls stop while the grader is busy. */
  private readonly heard = new Map<string, number>();
  private readonly declined = new Map<string, string>();
  private calls = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly connection: Connection,
    private readonly run: string,
    private readonly options: CrewOptions,
  ) {}

  /** Starts calling, and waits for the first worker. */
  async gather(): Promise<void> {
    const { redis, subscriber } = this.connection;
    listen<Answer>(subscriber, 'worker', (answer) => this.hear(answer));
    await subscriber.subscribe(answerChannel(this.run));
    await redis.set(leaseOf(this.run), '', 'PX', TIMES.lease);
    await this.call(false);
    this.timer = setInterval(() => this.keepCalling(), TIMES.call);

    while (this.heard.size === 0 && !this.isDeserted())
      await sleep(POLL_MS, undefined, { signal: this.options.signal });
    if (this.heard.size === 0) throw new SystemError(this.noWorker());
  }

  /** Ends the run, and waits until the workers no longer touch its keys. */
  async dismiss(): Promise<void> {
    await this.connection.redis.del(leaseOf(this.run));
    await this.call(true);
    const present = (): boolean => [...this.heard.values()].some((heardAt) => heardAt >= this.calls - 2);
    for (let waited = 0; waited < LEAVING_MS && present(); waited += POLL_MS) await sleep(POLL_MS);
  }

  stopCalling(): void {
    clearInterval(this.timer);
  }

  private hear({ worker, state, reason }: Answer): void {
    if (state === 'working') this.heard.set(worker, this.calls);
    else if (state === 'left') this.heard.delete(worker);
    else if (!this.declined.has(worker)) {
      this.declined.set(worker, `Worker ${worker} takes no part: ${reason}.`);
      this.options.notify(this.declined.get(worker)!);
    }
  }

  private call(ended: boolean): Promise<number> {
    const { redis } = this.connection;
    const call: Call = {
      run: this.run,
      version: markingVersion(),
      requireIsolation: this.options.requireIsolation,
      ended,
    };
    return redis.publish(callChannel(redis), JSON.stringify(call));
  }

  private keepCalling(): void {
    const { redis, address } = this.connection;
    this.calls++;
    if (this.isDeserted()) {
      const who =
        redis.status === 'ready' ? `No worker at ${address} has answered` : `Redis at ${address} has not answered`;
      this.options.giveUp(`${who} for ${this.options.patienceSeconds} seconds.`);
    }
    Promise.all([redis.pexpire(leaseOf(this.run), TIMES.lease), this.call(false)]).then(
      ([renewed]) =>
        renewed || this.options.giveUp(`Redis at ${address} has lost this run's jobs, perhaps in a restart.`),
      // A call that fails gets no answer, which is noticed above.
      () => {},
    );
  }

  private isDeserted(): boolean {
    const silentCalls = this.calls - Math.max(0, ...this.heard.values());
    return (silentCalls - 1) * TIMES.call >= this.options.patienceSeconds * 1000;
  }

  private noWorker(): string {
    const { address } = this.connection;
    const [declined] = this.declined.values();
    return declined
      ? `No worker at ${address} can mark for this grader. ${declined} Give the workers the grader's Seedmark and Node.`
      : `No worker answered at ${address} within ${this.options.patienceSeconds} seconds. ` +
          `Start one with "seedmark worker --queue ${address}", or leave out --queue to mark on this machine.`;
  }
}
