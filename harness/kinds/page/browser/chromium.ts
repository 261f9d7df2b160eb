// Finds the machine's Chromium, and keeps one running for the life of an engine.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Browser, BrowserContext } from 'playwright-core';
import { InputError, messageOf, SystemError } from '../../../model/problem.js';

export const VIEWPORT = { width: 1024, height: 768 };
export const HEAP_MB = 512;

const START_TIMEOUT_MS = 120_000;

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

/** This list replaces Playwright's own. */
const DISABLED_FEATURES = [
  // Without these, a context takes half the CPU time to open, and a page two thirds to load.
  ...['RenderDocument', 'SpareRendererForSitePerProcess', 'OriginKeyedProcessesByDefault'],
  ...['InitialWebUI', 'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  // This one drops the input that comes just after a page has loaded.
  'PaintHolding',
  // These would ask servers for something.
  ...[
    'AimEnabled',
    'MediaRouter',
    'NetworkTimeServiceQuerying',
    'OptimizationHints',
    'PreconnectToSearch',
    'Translate',
  ],
];

const FLAGS = [
  `--disable-features=${DISABLED_FEATURES.join()}`,
  // Seedmark answers a page's requests itself. Any other connection fails here, even one to a numeric address.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  `--js-flags=--max-old-space-size=${HEAP_MB}`,
  '--disable-gpu',
];

function usualPlaces({ env, platform }: NodeJS.Process): string[] {
  const within = (folders: (string | undefined)[], paths: string[]): string[] =>
    paths.flatMap((path) => folders.flatMap((folder) => (folder ? join(folder, path) : [])));
  if (platform === 'win32')
    return within([env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']], WINDOWS_PROGRAMS);
  const apps = platform === 'darwin' ? MAC_APPS.map((name) => `${name}.app/Contents/MacOS/${name}`) : [];
  return [
    ...within(env.PATH?.split(delimiter) ?? [], PROGRAMS),
    ...within(['/Applications', join(homedir(), 'Applications')], apps),
    '/opt/google/chrome/chrome',
    '/snap/bin/chromium',
  ];
}

function findChromium(): string | undefined {
  const named = process.env.SEEDMARK_CHROMIUM;
  return (named ? [named] : usualPlaces(process)).find(existsSync);
}

function hasPlaywright(): boolean {
  try {
    createRequire(import.meta.url).resolve('playwright-core');
    return true;
  } catch {
    return false;
  }
}

/** Says what this machine lacks for marking a page, and how to get it. */
export function missingForPages(): string | undefined {
  const named = process.env.SEEDMARK_CHROMIUM;
  if (findChromium() === undefined) {
    return named
      ? `A page question needs Chromium, and there is none at ${named}. Correct SEEDMARK_CHROMIUM, or unset it.`
      : 'A page question needs Chromium, Chrome or Edge, and none was found. Install one, or set SEEDMARK_CHROMIUM to its path.';
  }
  if (hasPlaywright()) return undefined;
  return 'A page question needs an optional package. Install it beside Seedmark: npm install playwright-core@1';
}

async function launch(): Promise<Browser> {
  const missing = missingForPages();
  if (missing) throw new InputError(missing);
  const { chromium } = await import('playwright-core');
  const executablePath = findChromium();
  // Seedmark's commands handle these signals themselves. Chromium ends when its pipe to this process closes.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const start = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({ executablePath, args: FLAGS, chromiumSandbox, timeout: START_TIMEOUT_MS, ...signals });
  try {
    // Chromium's own sandbox cannot start as root, nor in most containers.
    return await (process.getuid?.() === 0 ? start(false) : start(true).catch(() => start(false)));
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new SystemError(`${executablePath} cannot start (${cause}). Set SEEDMARK_CHROMIUM to a Chromium that can.`);
  }
}

/** The browser starts when it is first used, and again if it has died. */
export class Chromium {
  private started?: Promise<Browser>;
  private isClosed = false;

  /** A context shares no storage and no process with any other. */
  async newContext(): Promise<BrowserContext> {
    if (this.isClosed) throw new SystemError('The browser has been closed.');
    const browser = await (this.started ??= this.start());
    return browser.newContext({
      viewport: VIEWPORT,
      locale: 'en-US',
      timezoneId: 'UTC',
      colorScheme: 'light',
      acceptDownloads: false,
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const browser = await this.started?.catch(() => undefined);
    await browser?.close();
  }

  private async start(): Promise<Browser> {
    const forget = (): void => (this.started = undefined);
    try {
      return (await launch()).once('disconnected', forget);
    } catch (error) {
      forget();
      throw error;
    }
  }
}
