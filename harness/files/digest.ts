// Gradescope's attempts, results.json and kits store these digests, so their output must never change.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export function digestOfBytes(bytes: string | Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** A digest of plain JSON values. */
export function digestOf(...values: unknown[]): string {
  return digestOfBytes(JSON.stringify(values));
}

/** A digest of one plain JSON value, cut to `length` hexadecimal digits. */
export function shortDigestOf(value: unknown, length = 32): string {
  return digestOfBytes(JSON.stringify(value)).slice(0, length);
}

/** A digest of the names and contents of a folder's files, without the packages that are installed in it. */
export function digestOfFolder(folder: string): string {
  const names = readdirSync(folder).filter((name) => name !== 'node_modules' && name !== '.git');
  const entries = names.sort().map((name) => {
    const path = join(folder, name);
    const entry = statSync(path, { throwIfNoEntry: false });
    return [name, entry?.isDirectory() ? digestOfFolder(path) : entry?.isFile() && digestOfBytes(readFileSync(path))];
  });
  return digestOf(entries);
}
