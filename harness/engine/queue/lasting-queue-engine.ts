import type { Engine } from '../engine.js';
import { QueueEngine } from './queue-engine.js';
import type { QueueOptions } from './worker-registry.js';

/**
 * A run of the queue is over once Redis or all the workers have been away for too long. This engine then starts another
 * at the next call, so that a site outlives their restarts. `mark` rejects while no run can be started.
 */
export class LastingQueueEngine implements Engine {
  readonly concurrency: number;
  private reopening?: Promise<void>;

  private constructor(
    private run: QueueEngine,
    private readonly openRun: () => Promise<QueueEngine>,
  ) {
    this.concurrency = run.concurrency;
  }

  static async open(url: string, local: Engine, options: QueueOptions): Promise<LastingQueueEngine> {
    const openRun = (): Promise<QueueEngine> => QueueEngine.open(url, local, options);
    return new LastingQueueEngine(await openRun(), openRun);
  }

  prepare: Engine['prepare'] = (assignment, options) => this.run.prepare(assignment, options);

  mark: Engine['mark'] = async (plan, submission, request) => {
    if (this.run.isOver) await (this.reopening ??= this.reopen().finally(() => (this.reopening = undefined)));
    return this.run.mark(plan, submission, request);
  };

  async close(): Promise<void> {
    await this.reopening?.catch(() => {});
    await this.run.close();
  }

  private async reopen(): Promise<void> {
    const old = this.run;
    this.run = await this.openRun();
    void old.leaveRedis();
  }
}
