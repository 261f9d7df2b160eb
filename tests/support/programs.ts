import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A program on PATH. Without it the caller skips its tests, which CI forbids with SEEDMARK_NO_SKIP. */
export function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (found) return found;
  if (process.env.SEEDMARK_NO_SKIP) throw new Error(`${names[0]} is not on PATH, and no test may be skipped.`);
  process.stderr.write(`Skipping the tests that need ${names[0]}, which is not on PATH.\n`);
  return undefined;
}
