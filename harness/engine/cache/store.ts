import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { LruMap } from '../../model/lru-map.js';
import { digestOfBytes } from '../../files/digest.js';

/** Stores each value under a digest of all that it depends on. It never throws: an unreadable value counts as absent. */
export interface Store {
  read<T>(key: string): T | undefined;
  write(key: string, value: unknown): void;
  /** Removes what earlier runs left and this one did not use, where that is old or the store is too large. */
  prune(): void;
}

export const NO_STORE: Store = { read: () => undefined, write: () => {}, prune: () => {} };

export const STORE_LIMITS = { bytes: 256 * 1024 * 1024, days: 60 };

/** These two keep the memory and the folder of a store bounded while it stays open for months. */
const MOST_KEYS_IN_USE = 50_000;
const WRITES_PER_PRUNE = 50_000;

function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The key is part of the checksum, so that a sound entry under the wrong name counts as damaged too. */
function checksum(key: string, json: string): string {
  return digestOfBytes(key + json);
}

function readEntry(folder: string, key: string): unknown {
  const file = join(folder, key);
  const text = fs.readFileSync(file, 'utf8');
  const json = text.slice(text.indexOf('\n') + 1);
  if (!text.startsWith(checksum(key, json))) return undefined;
  // An entry's date is that of its last use.
  quietly(() => fs.utimesSync(file, new Date(), new Date()));
  return JSON.parse(json);
}

/** An entry appears whole or not at all, whoever else reads or writes it meanwhile. */
function writeEntry(folder: string, key: string, value: unknown): void {
  const json = JSON.stringify(value);
  const draft = join(folder, `${randomUUID()}.part`);
  fs.writeFileSync(draft, `${checksum(key, json)}\n${json}`);
  fs.renameSync(draft, join(folder, key));
}

function createFolder(folder: string): true {
  // Plans hold the reference and the hidden tests.
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.writeFileSync(join(folder, '.gitignore'), '*\n');
  return true;
}

function prune(folder: string, used: Map<string, true>, limits: typeof STORE_LIMITS): void {
  const spare = fs
    .readdirSync(folder)
    .filter((name) => name !== '.gitignore' && !used.has(name))
    .flatMap((name) => {
      const stats = fs.statSync(join(folder, name), { throwIfNoEntry: false });
      return stats ? [{ name, size: stats.size, usedAt: stats.mtimeMs }] : [];
    })
    .sort((a, b) => b.usedAt - a.usedAt);
  const oldest = Date.now() - limits.days * 24 * 60 * 60_000;
  let bytes = 0;
  for (const { name, size, usedAt } of spare) {
    bytes += size;
    if (bytes > limits.bytes || usedAt < oldest) fs.rmSync(join(folder, name), { force: true, recursive: true });
  }
}

export function openStore(folder: string, limits = STORE_LIMITS): Store {
  const used = new LruMap<string, true>(MOST_KEYS_IN_USE);
  let writes = 0;
  let created = false;
  return {
    read<T>(key: string): T | undefined {
      used.set(key, true);
      return quietly(() => readEntry(folder, key) as T);
    },
    write(key, value) {
      used.set(key, true);
      quietly(() => {
        created ||= createFolder(folder);
        writeEntry(folder, key, value);
        if (++writes % WRITES_PER_PRUNE === 0) prune(folder, used, limits);
      });
    },
    prune() {
      // Only a run that wrote has made the store larger.
      if (created) quietly(() => prune(folder, used, limits));
    },
  };
}
