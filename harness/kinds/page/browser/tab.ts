// One tab in a browser context of its own. It loads a site, does steps with the real mouse and keyboard, and waits
// until the page has come to rest.
import type { BrowserContext, CDPSession, Page } from 'playwright-core';
import { type Problem, SystemError } from '../../../model/problem.js';
import { cutText } from '../../../model/show.js';
import type { PageReader } from '../in-page/page-reader.browser.js';
import type { Point } from '../in-page/targets.js';
import type { Obstacle, Site, Step, Target } from '../types.js';
import { type Chromium, VIEWPORT } from './chromium.js';
import { Documents } from './documents.js';
import { type RefusedRequest, SiteServer, withoutOrigin } from './site-server.js';
import { PageStopped, Watchdog } from './watchdog.js';

/** A page that keeps starting animations or requests is read after this many rounds of them. */
const MOST_ROUNDS = 30;
/** Of a longer text only the end is typed key by key, and the rest is pasted. */
const MOST_TYPED = 40;
const MOST_ERRORS = 20;
const LONGEST_ERROR = 300;
const OUTSIDE: Point = { x: -1, y: -1 };

/** A screenshot is taken smaller if it has more characters than this in base64. */
const LONGEST_SCREENSHOT = 60_000;
const SCREENSHOT_SCALES = [0.75, 0.4, 0.2];

export interface ScriptError extends Problem {
  id: number;
  /** Whether the script could not even start. */
  isSyntax: boolean;
}

function framesIn(stack: string): { url: string; lineNumber: number }[] {
  const frames = [...stack.matchAll(/^\s+at .*?(https:\S+):(\d+):\d+\)?$/gm)];
  return frames.map(([, url = '', line]) => ({ url, lineNumber: Number(line) - 1 }));
}

export class Tab {
  /** The errors that no script has caught since the page was loaded. */
  errors: ScriptError[] = [];
  private readonly server: SiteServer;
  private readonly documents: Documents;
  private readonly watchdog: Watchdog;

  private constructor(
    private readonly context: BrowserContext,
    private readonly page: Page,
    private readonly session: CDPSession,
  ) {
    this.server = new SiteServer(session);
    this.documents = new Documents(session);
    this.watchdog = new Watchdog(session, (frames) => this.server.placeOf(frames));
  }

  static async open(chromium: Chromium, withDebugger: boolean): Promise<Tab> {
    const context = await chromium.newContext();
    try {
      const page = await context.newPage();
      const tab = new Tab(context, page, await context.newCDPSession(page));
      await tab.watchdog.limit(() => tab.start());
      if (withDebugger) await tab.watchdog.limit(() => tab.watchdog.startDebugger());
      return tab;
    } catch (error) {
      await context.close().catch(() => {});
      throw error;
    }
  }

  get refused(): RefusedRequest[] {
    return this.server.refused;
  }

  /** How many documents the tab has had. */
  get documentCount(): number {
    return this.documents.count;
  }

  async load(site: Site, seed: number): Promise<void> {
    this.watchdog.beginCase();
    this.errors = [];
    await this.watchdog.limit(async () => {
      await this.moveMouse(OUTSIDE);
      await this.documents.open(this.server.newVisit(site), seed);
      await this.settle(true);
    });
  }

  async do(step: Step): Promise<Obstacle | undefined> {
    const { clock } = this.documents;
    if (step.action === 'wait') {
      await this.watchdog.limit(() => clock('beginWait', step.ms));
      while (!(await this.watchdog.limit(() => clock('runWait'))));
    }
    return this.watchdog.limit(async () => {
      const obstacle = await this.act(step);
      await this.settle(true);
      return obstacle;
    });
  }

  hasTimers(): Promise<boolean> {
    return this.watchdog.limit(() => this.documents.clock('hasTimers'));
  }

  /** Calls the script that reads the page. */
  ask<Name extends keyof PageReader>(
    name: Name,
    ...args: Parameters<PageReader[Name]>
  ): Promise<Awaited<ReturnType<PageReader[Name]>>> {
    return this.watchdog.limit(() => this.documents.reader(name, ...args));
  }

  /** Gives the page a real frame, in which the browser sends some events, such as a dialog's `close`. */
  catchUp(): Promise<void> {
    return this.watchdog.limit(async () => {
      await this.documents.reader('nextFrame');
      await this.settle(false);
    });
  }

  /** A WebP image in base64, which shows the first element that the selector matches. */
  screenshot(select: string): Promise<string> {
    return this.watchdog.limit(async () => {
      const corner = await this.documents.reader('poseFor', select);
      let data = '';
      for (const scale of SCREENSHOT_SCALES) {
        const clip = { ...corner, ...VIEWPORT, scale };
        ({ data } = await this.session.send('Page.captureScreenshot', { format: 'webp', quality: 60, clip }));
        if (data.length <= LONGEST_SCREENSHOT) break;
      }
      return data;
    });
  }

  /** Work that is under way rejects with the reason. */
  async close(reason: unknown = new SystemError('The tab was closed.')): Promise<void> {
    this.watchdog.stop(reason);
    await this.context.close().catch(() => {});
  }

  private async start(): Promise<void> {
    const { context, page, session, watchdog } = this;
    context.on('page', (popup) => void popup.close().catch(() => {}));
    page.on('dialog', (dialog) => void dialog.accept().catch(() => {}));
    page.on('close', () => watchdog.stop(new SystemError('The browser ended while it showed the page.')));
    const { targetInfo } = await session.send('Target.getTargetInfo');
    session.on('Target.targetCrashed', ({ targetId, status }) => {
      if (targetId !== targetInfo.targetId) return;
      const isOwnDoing = status === 'crashed' || status === 'oom';
      watchdog.stop(isOwnDoing ? new PageStopped('memory') : new SystemError(`The page's process ended (${status}).`));
    });
    session.on(
      'Runtime.exceptionThrown',
      ({ exceptionDetails: { exceptionId, exception, text, url = '', lineNumber } }) => {
        if (this.errors.length >= MOST_ERRORS) return;
        const stack = exception?.description ?? String(exception?.value ?? text);
        const frames = framesIn(stack);
        const isSyntax = exception?.className === 'SyntaxError' && frames.length === 0;
        const said = (isSyntax && this.server.syntaxErrorAt(url)) || withoutOrigin(stack.split(/\n\s+at /)[0] ?? '');
        const place = this.server.placeOf([...frames, { url, lineNumber }]);
        this.errors.push({ id: exceptionId, message: cutText(said, LONGEST_ERROR), place, isSyntax });
      },
    );
    session.on('Runtime.exceptionRevoked', ({ exceptionId }) => {
      this.errors = this.errors.filter(({ id }) => id !== exceptionId);
    });
    await Promise.all([
      this.documents.start(),
      session.send('Fetch.enable'),
      session.send('Performance.enable'),
      session.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] }),
      session.send('Animation.enable'),
      // Real time then moves no transition or animation. `settle` ends them.
      session.send('Animation.setPlaybackRate', { playbackRate: 0 }),
    ]);
  }

  private async act(step: Step): Promise<Obstacle | undefined> {
    if (step.action === 'wait') return undefined;
    const { clock, reader } = this.documents;
    await clock('beginAction');
    switch (step.action) {
      case 'click':
      case 'dblclick':
      case 'hover':
        return this.useMouse(step.target, { hover: 0, click: 1, dblclick: 2 }[step.action]);
      case 'fill':
      case 'select':
        return this.fill(step.target, step.text);
      case 'press': {
        const obstacle = step.target && (await reader('focus', step.target));
        if (!obstacle) await this.page.keyboard.press(step.key);
        return obstacle;
      }
      case 'reload':
        await this.page.reload({ waitUntil: 'commit', timeout: 0 });
        return undefined;
    }
  }

  private moveMouse(point: Point): Promise<unknown> {
    return this.session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point });
  }

  /** The mouse leaves the page after a click, so that no `:hover` style is read. */
  private async useMouse(target: Target, clicks: number): Promise<Obstacle | undefined> {
    let aim = await this.documents.reader('aim', target);
    if ('obstacle' in aim && aim.revealAt) {
      await this.moveMouse(aim.revealAt);
      await this.settle(false);
      aim = await this.documents.reader('aim', target);
      if ('obstacle' in aim) await this.moveMouse(OUTSIDE);
    }
    if ('obstacle' in aim) return aim.obstacle;
    const { point } = aim;
    const events = [this.moveMouse(point)];
    for (let clickCount = 1; clickCount <= clicks; clickCount++) {
      for (const type of ['mousePressed', 'mouseReleased'] as const)
        events.push(this.session.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', clickCount }));
    }
    if (clicks > 0) events.push(this.moveMouse(OUTSIDE));
    await Promise.all(events);
    return undefined;
  }

  private async fill(target: Target, text: string): Promise<Obstacle | undefined> {
    const next = await this.documents.reader('beginFilling', target, text);
    if (next !== 'type') return next;
    const { keyboard } = this.page;
    const characters = [...text];
    if (text === '') await keyboard.press('Backspace');
    if (characters.length > MOST_TYPED) await keyboard.insertText(characters.slice(0, -MOST_TYPED).join(''));
    await keyboard.type(characters.slice(-MOST_TYPED).join(''));
    return undefined;
  }

  /** Runs the timers that are due and ends all animations, until that starts nothing more. */
  private async settle(isAfterStep: boolean): Promise<void> {
    const { documents } = this;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      await documents.untilLoaded();
      const { loadsStarted } = documents;
      let isDone = await documents.clock('runDue', isAfterStep && round === 0);
      while (!isDone) isDone = await documents.clock('runDue', false);
      const wasAnimated = await documents.reader('finishAnimations');
      if (!wasAnimated && documents.loadsStarted === loadsStarted) return;
      await documents.reader('nextFrame');
    }
  }
}
