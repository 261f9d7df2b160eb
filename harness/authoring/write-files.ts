import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '../model/problem.js';
import type { SourceFile } from '../model/submission.js';

/** The contents of files, by their paths. Each path uses `/`. */
export type Files = Record<string, string | Uint8Array>;

const MOST_NAMED = 3;

export function filesOf(sources: SourceFile[], folder = ''): Files {
  return Object.fromEntries(
    sources.map(({ path, text, base64 }) => [
      folder + path,
      base64 === undefined ? text : Buffer.from(base64, 'base64'),
    ]),
  );
}

export function jsonText(json: unknown): string {
  return `${JSON.stringify(json, null, 2)}\n`;
}

function isTaken(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

export function refuseTaken(folder: string, paths: string[], wayOut: string): void {
  const taken = paths.filter((path) => isTaken(join(folder, path)));
  if (taken.length === 0) return;
  const more = taken.length > MOST_NAMED ? ` and ${taken.length - MOST_NAMED} more` : '';
  throw new InputError(
    `${resolve(folder)} already has ${taken.slice(0, MOST_NAMED).join(', ')}${more}. Nothing was written. ${wayOut}`,
  );
}

/** If one file cannot be written, all that was new is removed again. */
export function writeFiles(folder: string, files: Files): void {
  const made: (string | undefined)[] = [];
  try {
    for (const [path, content] of Object.entries(files)) {
      const file = resolve(folder, path);
      made.push(mkdirSync(dirname(file), { recursive: true }));
      if (!isTaken(file)) made.push(file);
      writeFileSync(file, content);
    }
  } catch (error) {
    for (const path of made) if (path !== undefined && isTaken(path)) rmSync(path, { recursive: true, force: true });
    throw new InputError(`${resolve(folder)} cannot be written to (${messageOf(error)}). Name another folder.`);
  }
}
