import { type FSWatcher, readdirSync, statSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../model/problem.js';
import type { PrecheckResult } from '../../model/results.js';
import { openPrechecker, type PrecheckOptions } from './precheck.js';

export interface WatchOptions extends PrecheckOptions {
  /** Gets each result, or the reason why the files could not be read this time. */
  onResult(result: PrecheckResult | InputError): void;
  /** Ends the watch. */
  signal: AbortSignal;
}

/** Editors save in several steps. */
const SETTLE_MS = 20;
const MOST_FOLDERS = 200;

/** Prechecks now, and again after every save, until the signal ends it. */
export async function watchPrecheck(options: WatchOptions): Promise<void> {
  const { path, onResult, signal } = options;
  const prechecker = openPrechecker(options);
  let wake = (): void => {};
  let isStale = true;
  const changed = (): void => {
    isStale = true;
    wake();
  };
  signal.addEventListener('abort', () => wake());
  const root = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path);
  const watchers = new FolderWatchers(root, changed);
  try {
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      if (!isStale) await new Promise<void>((resolve) => (wake = resolve));
      if (!isFirst) await sleep(SETTLE_MS);
      if (signal.aborted) return;
      isStale = false;
      watchers.refresh();
      const result = await prechecker.check().catch((error: unknown) => {
        // While an editor saves, the file may be gone for a moment.
        if (isFirst || !(error instanceof InputError)) throw error;
        return error;
      });
      onResult(result);
    }
  } finally {
    watchers.close();
    await prechecker.close();
  }
}

/** Node's recursive watch would also go through node_modules, which takes seconds. */
class FolderWatchers {
  private watchers: FSWatcher[] = [];

  constructor(
    private readonly root: string,
    private readonly onChange: () => void,
  ) {}

  refresh(): void {
    const previous = this.watchers;
    this.watchers = [];
    const folders = [this.root];
    for (const folder of folders) {
      if (this.watchers.length >= MOST_FOLDERS) break;
      try {
        const inside = readdirSync(folder, { withFileTypes: true }).filter(
          (entry) => entry.isDirectory() && isRead(entry.name),
        );
        folders.push(...inside.map(({ name }) => join(folder, name)));
        const watcher = watch(
          folder,
          (_, name) => isRead(name ?? '') && !/\.(log|tmp|swp)$|~$/.test(name ?? '') && this.onChange(),
        );
        this.watchers.push(watcher.on('error', () => {}));
      } catch {
        // The folder has just been removed, and precheck says so if it was needed.
      }
    }
    for (const watcher of previous) watcher.close();
  }

  close(): void {
    for (const watcher of this.watchers) watcher.close();
  }
}

const isRead = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules';
