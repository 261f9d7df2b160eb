// Results that a run replaces are kept beside the reports, as .history/<number>/results.json.
import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../model/results.js';

/**
 * Writes the reports, and tells the number under which the replaced results are kept. It writes nothing and gives
 * undefined if results.json no longer has `lastStamp`, which means that another run has replaced it.
 */
export type ReplaceReports = (
  results: Results,
  outDir: string,
  lastStamp: string | undefined,
) => Promise<{ earlierVersion?: number } | undefined>;

export const HISTORY_LIMITS = { versions: 30, bytes: 500 * 2 ** 20 };

const FILE = 'results.json';
const FOLDER = '.history';

export function versionFolder(outDir: string, version: number): string {
  return join(outDir, FOLDER, `${version}`);
}

/** A text that changes whenever results.json is replaced. */
export function resultsStamp(outDir: string): string | undefined {
  const file = join(outDir, FILE);
  const stats = fs.existsSync(file) ? fs.statSync(file, { bigint: true, throwIfNoEntry: false }) : undefined;
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeNs}`;
}

/** The numbers of the results that are kept, newest first. */
export function earlierVersions(outDir: string): number[] {
  const folder = join(outDir, FOLDER);
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
    .filter((name) => /^[1-9]\d*$/.test(name) && fs.existsSync(join(folder, name, FILE)))
    .map(Number)
    .sort((a, b) => b - a);
}

/** Keeps the folder's results.json, unless the file `next` says the same. The caller must hold the folder's lock. */
export function keepResults(outDir: string, next: string, limits = HISTORY_LIMITS): number | undefined {
  const current = join(outDir, FILE);
  if (!fs.existsSync(current) || differOnlyInTimes(current, next)) return undefined;
  const version = (earlierVersions(outDir)[0] ?? 0) + 1;
  const copy = join(versionFolder(outDir, version), FILE);
  fs.mkdirSync(versionFolder(outDir, version), { recursive: true });
  // Results hold the hidden tests and everybody's marks, so git must ignore them wherever the reports lie.
  fs.writeFileSync(join(outDir, FOLDER, '.gitignore'), '*\n');
  fs.copyFileSync(current, `${copy}.part`);
  fs.renameSync(`${copy}.part`, copy);
  removeOldest(outDir, limits);
  return version;
}

/** The newest version stays, however large it is. */
function removeOldest(outDir: string, limits: typeof HISTORY_LIMITS): void {
  let bytes = 0;
  for (const [newer, version] of earlierVersions(outDir).entries()) {
    const folder = versionFolder(outDir, version);
    bytes += fs.statSync(join(folder, FILE)).size;
    if (newer > 0 && (newer >= limits.versions || bytes > limits.bytes)) fs.rmSync(folder, { recursive: true });
  }
}

function differOnlyInTimes(one: string, other: string): boolean {
  const [a, b] = [partsOf(one), partsOf(other)];
  return a.heading === b.heading && a.students.equals(b.students);
}

/** The students are most of the file, and are compared as bytes. */
function partsOf(file: string): { heading: string; students: Buffer } {
  const bytes = fs.readFileSync(file);
  const start = Math.max(0, bytes.indexOf('\n  "students": ['));
  const heading = bytes.toString('utf8', 0, start).replace(/^ {4}"(startedAt|seconds)": .*$/gm, '');
  return { heading, students: bytes.subarray(start) };
}
