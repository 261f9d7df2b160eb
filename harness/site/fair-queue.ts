import { Slots } from '../engine/slots.js';
import type { Progress } from './api.js';
import { SITE_LIMITS } from './limits.js';
import { refusal } from './refusal.js';

/**
 * Shares the engine among people. Each person's jobs run one after another, and each job joins the end of the common
 * queue when the one before it ends. So someone who sends many slow jobs delays the others by one job at most.
 */
export class FairQueue {
  private readonly slots: Slots;
  private readonly byPerson = new Map<string, { slot: Slots; jobs: number }>();
  /** The people whose job is in the common queue, oldest first. */
  private readonly waiting = new Set<string>();
  private jobs = 0;

  constructor(
    concurrency: number,
    private readonly limits: Pick<typeof SITE_LIMITS, 'jobs' | 'jobsPerPerson'> = SITE_LIMITS,
  ) {
    this.slots = new Slots(concurrency);
  }

  hasRoomFor(person: string): boolean {
    return this.refusalFor(person) === undefined;
  }

  /** Refuses the request if there is no room for another job. Call it before anything is stored. */
  admit(person: string): void {
    const refused = this.refusalFor(person);
    if (refused) throw refused;
  }

  /** Runs `work` in the person's turn. The signal cancels only the waiting. */
  async run<Result>(person: string, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const own = this.byPerson.get(person) ?? { slot: new Slots(1), jobs: 0 };
    this.byPerson.set(person, own);
    own.jobs++;
    this.jobs++;
    try {
      return await own.slot.run(() => this.runInCommonQueue(person, work, signal), signal);
    } finally {
      this.jobs--;
      if (--own.jobs === 0) this.byPerson.delete(person);
    }
  }

  progressOf(person: string): Progress {
    if (this.waiting.has(person)) return { state: 'waiting', ahead: [...this.waiting].indexOf(person) };
    return { state: this.byPerson.has(person) ? 'running' : 'idle' };
  }

  private refusalFor(person: string): Error | undefined {
    if ((this.byPerson.get(person)?.jobs ?? 0) >= this.limits.jobsPerPerson)
      return refusal(429, 'Your earlier answers are still being checked. Wait for them. This cost you no attempt.');
    if (this.jobs >= this.limits.jobs)
      return refusal(503, 'The site is too busy to take your answer. Try again in a minute. This cost you no attempt.');
    return undefined;
  }

  private runInCommonQueue<Result>(person: string, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    this.waiting.add(person);
    const start = (): Promise<Result> => {
      this.waiting.delete(person);
      return work();
    };
    return this.slots.run(start, signal).finally(() => this.waiting.delete(person));
  }
}
