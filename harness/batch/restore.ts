// Lists the earlier results of an assignment, and brings them back.
import { resolve } from 'node:path';
import { readResults } from '../files/read-results.js';
import { earlierVersions, type ReplaceReports, resultsStamp, versionFolder } from '../files/results-history.js';
import { InputError } from '../model/problem.js';
import type { Results } from '../model/results.js';
import { type Changes, findChanges } from './last-run.js';
import { reportsFolder } from './locations.js';

interface StoredOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  assignment: string;
  /** The folder of the stored results. Default: `reports/<assignment>` in the course. */
  results?: string;
}

export interface RestoreOptions extends StoredOptions {
  /** The number of the earlier results. */
  version: number;
}

export interface EarlierResults {
  version: number;
  /** When their run began, as an ISO time. */
  startedAt: string;
  students: number;
  /** What restoring them would change. Absent where the current results cannot be read. */
  changes?: Changes;
}

export interface Restored {
  results: Results;
  outDir: string;
  changes?: Changes;
  /** The number under which the replaced results are kept. */
  earlierVersion?: number;
}

function folderOf({ course = '.', assignment, results }: StoredOptions): string {
  return results === undefined ? reportsFolder(resolve(course), assignment) : resolve(results);
}

/** Results are often restored because the current ones are damaged, so those need not be readable. */
function readIfSound(folder: string, assignment: string): Promise<Results | undefined> {
  return readResults(folder, assignment).catch(() => undefined);
}

/** The earlier results that can be restored, newest first. */
export async function earlierResults(options: StoredOptions): Promise<EarlierResults[]> {
  const outDir = folderOf(options);
  const versions = earlierVersions(outDir);
  // Where nothing is kept, this says why: the name or the folder may be wrong.
  const current = await (versions.length > 0 ? readIfSound : readResults)(outDir, options.assignment);
  const listed: EarlierResults[] = [];
  for (const version of versions) {
    const results = await readIfSound(versionFolder(outDir, version), options.assignment);
    if (!results) continue;
    const changes = current && findChanges(current.students, results.students);
    listed.push({ version, startedAt: results.run.startedAt, students: results.students.length, changes });
  }
  return listed;
}

/** The results that are replaced are kept too, so a restore can be undone. */
export async function restoreResults(options: RestoreOptions, replaceReports: ReplaceReports): Promise<Restored> {
  const { assignment, version } = options;
  const outDir = folderOf(options);
  if (!earlierVersions(outDir).includes(version)) {
    throw new InputError(
      `${outDir} keeps no results with the number ${version}. "seedmark restore ${assignment}" lists those that it keeps.`,
    );
  }
  const results = await readResults(versionFolder(outDir, version), assignment);
  for (;;) {
    const stamp = resultsStamp(outDir);
    const current = await readIfSound(outDir, assignment);
    const written = await replaceReports(results, outDir, stamp);
    const changes = current && findChanges(current.students, results.students);
    if (written) return { results, outDir, changes, ...written };
  }
}
