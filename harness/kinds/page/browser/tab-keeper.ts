import type { ProcessPools } from '../../plan-runtime.js';
import { Chromium } from './chromium.js';
import { Tab } from './tab.js';
import { PageStopped } from './watchdog.js';

/** Keeps a tab for one author's page: a student's, or the reference's. It opens the tab when it is first used. */
export class TabKeeper {
  private tab?: Tab;
  /** The debugger slows every step, so it is used only once the page has been stopped for its CPU time. */
  private withDebugger = false;
  private readonly abort = (): void => void this.tab?.close(this.signal?.reason);

  constructor(
    private readonly pools: ProcessPools,
    private readonly signal?: AbortSignal,
  ) {}

  /**
   * If the tab or the browser dies, `work` is done once more in a new one, since the machine may have been the cause.
   * The first endless loop is run again too, to find its line.
   */
  async use<Result>(work: (tab: Tab) => Promise<Result>): Promise<Result> {
    try {
      return await this.attempt(work);
    } catch (error) {
      const limit = error instanceof PageStopped ? error.limit : undefined;
      if (limit === 'step-cpu' && !this.withDebugger) this.withDebugger = true;
      else if (limit && limit !== 'memory') throw error;
      return this.attempt(work);
    }
  }

  /** Closes the tab. The next use opens one in a new context. */
  async close(): Promise<void> {
    const { tab } = this;
    this.tab = undefined;
    await tab?.close();
  }

  private async attempt<Result>(work: (tab: Tab) => Promise<Result>): Promise<Result> {
    const { signal } = this;
    signal?.throwIfAborted();
    signal?.addEventListener('abort', this.abort);
    try {
      this.tab ??= await Tab.open(
        this.pools.shared('chromium', () => new Chromium()),
        this.withDebugger,
      );
      signal?.throwIfAborted();
      return await work(this.tab);
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      signal?.removeEventListener('abort', this.abort);
    }
  }
}
