// Stops a page that never finishes its work. It counts the CPU time of the page's thread, which a busy machine does
// not raise.
import type { CDPSession } from 'playwright-core';
import { type Place, SystemError } from '../../../model/problem.js';

export const STEP_CPU_SECONDS = 5;
export const CASE_CPU_SECONDS = 120;

const POLL_MS = 250;
/** After this many polls in which the page neither answered nor worked, the browser is at fault. */
const MOST_IDLE_POLLS = 480;
const PAUSE_TIMEOUT_MS = 10_000;

/** The page passed a limit, and its tab cannot be used again. */
export class PageStopped extends Error {
  constructor(
    readonly limit: 'step-cpu' | 'case-cpu' | 'memory' | 'loads',
    readonly place?: Place,
  ) {
    super(`The page passed its ${limit} limit.`);
  }
}

type Frames = { url: string; lineNumber: number }[];

export class Watchdog {
  private readonly stopped: Promise<never>;
  private reject!: (reason: unknown) => void;
  private readonly timer = setInterval(() => void this.poll().catch(() => {}), POLL_MS).unref();
  /** The thread's CPU time at the first poll of the case, and at the first poll of the work under way. */
  private caseStart?: number;
  private work?: { start?: number; last?: number; idlePolls: number };
  private isPolling = false;
  private readonly scriptUrls = new Map<string, string>();

  constructor(
    private readonly session: CDPSession,
    private readonly placeOf: (frames: Frames) => Place | undefined,
  ) {
    this.stopped = new Promise((_, reject) => (this.reject = reject));
    this.stopped.catch(() => {});
  }

  /** Lets a stop say which line was running. A script that is already running would not let the debugger start. */
  async startDebugger(): Promise<void> {
    const { session, scriptUrls } = this;
    session.on('Debugger.scriptParsed', ({ scriptId, url }) => url && scriptUrls.set(scriptId, url));
    await session.send('Debugger.enable');
    // A page's `debugger` statements then do nothing.
    await session.send('Debugger.setBreakpointsActive', { active: false });
  }

  beginCase(): void {
    this.caseStart = undefined;
  }

  /** Settles as `task` does, unless the page is stopped first. */
  async limit<Result>(task: () => Promise<Result>): Promise<Result> {
    this.work = { idlePolls: 0 };
    try {
      return await Promise.race([this.stopped, task()]);
    } finally {
      this.work = undefined;
    }
  }

  /** Makes the work under way, and all later work, reject. */
  stop(reason: unknown): void {
    clearInterval(this.timer);
    this.reject(reason);
  }

  private async poll(): Promise<void> {
    const { work } = this;
    if (work && ++work.idlePolls > MOST_IDLE_POLLS) return this.stop(new SystemError('The browser stopped answering.'));
    if (!work || this.isPolling) return;
    this.isPolling = true;
    // Chromium interrupts a running script to answer this.
    const { metrics } = await this.session.send('Performance.getMetrics').finally(() => (this.isPolling = false));
    const used = metrics.find(({ name }) => name === 'ThreadTime')?.value ?? 0;
    if (used - (work.last ?? 0) > 0.01) Object.assign(work, { last: used, idlePolls: 0 });
    if (used - (this.caseStart ??= used) > CASE_CPU_SECONDS) return this.stop(new PageStopped('case-cpu'));
    if (used - (work.start ??= used) <= STEP_CPU_SECONDS) return;
    clearInterval(this.timer);
    this.stop(new PageStopped('step-cpu', this.placeOf(await this.runningFrames())));
  }

  private runningFrames(): Promise<Frames> {
    const { session, scriptUrls } = this;
    return new Promise((resolve) => {
      setTimeout(() => resolve([]), PAUSE_TIMEOUT_MS).unref();
      session.once('Debugger.paused', ({ callFrames }) =>
        resolve(callFrames.map(({ location }) => ({ ...location, url: scriptUrls.get(location.scriptId) ?? '' }))),
      );
      // This fails if the debugger has not been started.
      session.send('Debugger.pause').catch(() => resolve([]));
    });
  }
}
