// Calls Seedmark's two scripts in whichever document a tab has now, and knows when that document has finished loading.
import { readFileSync } from 'node:fs';
import type { CDPSession } from 'playwright-core';
import { builtFile } from '../../../files/built-file.js';
import { messageOf, SystemError } from '../../../model/problem.js';
import type { PageClock } from '../in-page/page-clock.browser.js';
import type { PageReader } from '../in-page/page-reader.browser.js';
import { PageStopped } from './watchdog.js';

const READER_WORLD = 'seedmark';

/** The requests that a page waits for. Its own script keeps track of `fetch`. */
const AWAITED_TYPES = ['Script', 'Stylesheet', 'XHR', 'Image', 'Font'];

/** A page that loads itself more often than this during one call will never stop. */
const MOST_ATTEMPTS = 20;

const scriptOf = (name: string): string => readFileSync(builtFile(`browser/${name}.browser.js`), 'utf8');

type Methods = Record<string, (...args: never[]) => unknown>;
type Remote<Script extends Methods> = <Name extends keyof Script & string>(
  name: Name,
  ...args: Parameters<Script[Name]>
) => Promise<Awaited<ReturnType<Script[Name]>>>;

export class Documents {
  /** This grows whenever the page starts to load a document or a file. */
  loadsStarted = 0;
  /** How many documents the tab has had. */
  count = 0;
  private isLoading = false;
  private readonly requests = new Set<string>();
  private readonly worlds = new Map<string, string>();
  private waiting: (() => void)[] = [];
  private seedScript?: string;

  constructor(private readonly session: CDPSession) {}

  readonly clock: Remote<PageClock> = (name, ...args) => this.call('', `seedmarkClock.${name}`, args) as never;
  readonly reader: Remote<PageReader> = (name, ...args) =>
    this.call(READER_WORLD, `seedmarkReader.${name}`, args) as never;

  async start(): Promise<void> {
    const { session } = this;
    this.listen((await session.send('Page.getFrameTree')).frameTree.frame.id);
    await Promise.all([
      session.send('Page.enable'),
      session.send('Runtime.enable'),
      session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source: scriptOf('page-clock') }),
      session.send('Page.addScriptToEvaluateOnNewDocument', {
        source: scriptOf('page-reader'),
        worldName: READER_WORLD,
      }),
    ]);
  }

  /** Opens the URL. `Math.random` starts from the seed there, and in every document that follows. */
  async open(url: string, seed: number): Promise<void> {
    const { session, seedScript } = this;
    const [{ identifier }] = await Promise.all([
      // A window's name would outlast its document.
      session.send('Page.addScriptToEvaluateOnNewDocument', { source: `seedmarkClock.seed(${seed}); name = '';` }),
      seedScript && session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier: seedScript }),
    ]);
    this.seedScript = identifier;
    const { errorText } = await session.send('Page.navigate', { url });
    if (errorText) throw new SystemError(`The browser could not open the page: ${errorText}`);
  }

  async untilLoaded(): Promise<void> {
    while (this.isLoading || this.requests.size > 0) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  private listen(mainFrame: string): void {
    const { session } = this;
    const wake = (): void => this.waiting.splice(0).forEach((resolve) => resolve());
    const setLoading = (frameId: string, isLoading: boolean): void => {
      if (frameId !== mainFrame) return;
      this.isLoading = isLoading;
      if (isLoading) this.loadsStarted++;
      wake();
    };
    const endRequest = ({ requestId }: { requestId: string }): void => void (this.requests.delete(requestId) && wake());
    session.on('Page.frameRequestedNavigation', () => this.loadsStarted++);
    session.on('Page.frameStartedLoading', ({ frameId }) => setLoading(frameId, true));
    session.on('Page.frameStoppedLoading', ({ frameId }) => setLoading(frameId, false));
    session.on('Network.requestWillBeSent', ({ requestId, type = '', frameId }) => {
      if (frameId !== mainFrame || !AWAITED_TYPES.includes(type)) return;
      this.requests.add(requestId);
      this.loadsStarted++;
    });
    session.on('Network.loadingFinished', endRequest).on('Network.loadingFailed', endRequest);
    session.on('Runtime.executionContextCreated', ({ context: { name, uniqueId, auxData } }) => {
      if (auxData?.frameId !== mainFrame) return;
      this.worlds.set(name, uniqueId);
      if (name !== '') return;
      this.requests.clear();
      this.count++;
      wake();
    });
  }

  /** A call fails if the page goes to another document meanwhile. It is then made again in that one. */
  private async call(world: string, name: string, args: unknown[]): Promise<unknown> {
    const expression = `${name}(...${JSON.stringify(args)})`;
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      await this.untilLoaded();
      const uniqueContextId = this.worlds.get(world);
      const reply = await this.session
        .send('Runtime.evaluate', { expression, uniqueContextId, awaitPromise: true, returnByValue: true })
        .catch((error: unknown) => {
          if (!/context|navigated|collected/i.test(messageOf(error).replace(/Target page, context/, ''))) throw error;
        });
      if (!reply) continue;
      if (!reply.exceptionDetails) return reply.result.value;
      throw new SystemError(`${name} failed: ${reply.exceptionDetails.exception?.description?.split('\n')[0]}`);
    }
    throw new PageStopped('loads');
  }
}
