// The library. What is exported here is promised for good.
import { join, resolve } from 'node:path';
import { readAssignment } from './assignment/read-assignment.js';
import { buildKit, type BuiltKit, type KitOptions } from './authoring/kit/build-kit.js';
import type { GradedAssignment } from './batch/grade-assignment.js';
import { gradeCourse } from './batch/grade.js';
import type { GradeOptions } from './batch/options.js';
import { type Restored, type RestoreOptions, restoreResults } from './batch/restore.js';
import { readGradebook } from './batch/term/read-gradebook.js';
import { readSubmission } from './intake/read-submission.js';
import { badEnding } from './judge/endings.js';
import { toolPackages } from './kinds/index.js';
import type { Gradebook } from './model/gradebook.js';
import { publicDriver } from './play/driver.js';
import { playAssignment, type Played, type PlayOptions } from './play/play.js';
import { type AutograderZipOptions, writeZip } from './publish/autograder-zip.js';
import { writeGradebook } from './report/write-gradebook.js';
import { replaceReports, writeReports } from './report/write-reports.js';
import { loadSite, openSiteRecords } from './site/load.js';
import type {
  BackupOptions,
  CodeRunnerOptions,
  Invitation,
  InviteOptions,
  RunningSite,
  ServeOptions,
} from './site/options.js';

export { InputError, SystemError, type Place, type Problem } from './model/problem.js';
export type {
  CaseReport,
  Dispute,
  PrecheckResult,
  QuestionResult,
  Results,
  Status,
  StudentResult,
} from './model/results.js';
export { readResults } from './files/read-results.js';
export { writeReports };

// Marking
export type { GradedAssignment, GradeOptions, Restored, RestoreOptions };
export { type EarlierResults, earlierResults } from './batch/restore.js';
export type { Changes, MarkChange } from './batch/last-run.js';
export { precheck, type PrecheckOptions } from './batch/check/precheck.js';
export { validate, type ValidateOptions, type Validation } from './batch/check/validate.js';
export { watchPrecheck, type WatchOptions } from './batch/check/watch.js';
export {
  review,
  type Review,
  type ReviewOptions,
  settleDispute,
  type Settlement,
  type SettleOptions,
} from './batch/disputes/review.js';
export { explain, type ExplainOptions, type Explanation } from './batch/explain.js';
export { startWorker, type RunningWorker, type WorkerOptions } from './engine/queue/worker.js';

// Authoring and playing
export type { BuiltKit, KitOptions, Played, PlayOptions };
export { audit, type AuditOptions } from './authoring/audit/audit.js';
export { type NewAssignment, newAssignment, type NewOptions } from './authoring/draft/new-assignment.js';
export { init, type InitOptions } from './authoring/init.js';
export type { Audit, QuestionAudit, Survivor } from './model/audit.js';
export type { Bridge, RemoteInstance } from './play/page/messages.js';

// Sending results on
export type { AutograderZipOptions };
export { POST_PLATFORMS, type Delivery, type PostOptions } from './publish/options.js';
export { post } from './publish/post.js';
export {
  EXPORT_FORMATS,
  exportResults,
  type ExportFormat,
  type ExportOptions,
} from './report/export/export-results.js';
export { writeSimilarityPage } from './report/write-reports.js';
export type { Similarity } from './model/similarity.js';
export { findSimilarity } from './similarity/find-similarity.js';

// Results as a terminal shows them
export { auditText } from './report/terminal/audit-text.js';
export { caseText } from './report/terminal/case-table.js';
export { classSummary } from './report/terminal/class-summary.js';
export { disputeText } from './report/terminal/dispute-text.js';
export { precheckText } from './report/terminal/precheck-text.js';
export { progressBar } from './report/terminal/progress-bar.js';
export { similarityText } from './report/terminal/similarity-text.js';

// These join folders that may not import each other.

/** Marks one assignment of a course, or all of them, and writes the reports. */
export async function grade(options: GradeOptions = {}): Promise<GradedAssignment[]> {
  const site = await openSiteRecords(options.course ?? '.');
  return gradeCourse(options, replaceReports, site).finally(() => site?.close());
}

/** Writes Gradescope's autograder: a course of one assignment, with this Seedmark. It holds no student's data. */
export function writeAutograderZip(options: AutograderZipOptions): Promise<void> {
  return writeZip(options, async () =>
    toolPackages(await readAssignment(resolve(options.course ?? '.'), options.assignment)),
  );
}

/** Brings back earlier results of an assignment, and writes their reports. */
export function restore(options: RestoreOptions): Promise<Restored> {
  return restoreResults(options, replaceReports);
}

export interface GradebookOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  /** The folder that holds each assignment's reports. Default: `reports` in the course. */
  results?: string;
  /** The file to write. Default: `gradebook.csv` in that folder. */
  out?: string;
}

/** Writes the stored marks of all assignments in one sheet. */
export async function gradebook(options: GradebookOptions = {}): Promise<Gradebook & { file: string }> {
  const { course = '.', results = join(course, 'reports'), out = join(results, 'gradebook.csv') } = options;
  const book = await readGradebook(course, results);
  writeGradebook(book, out);
  return { ...book, file: out };
}

/** Builds the folder that students get. */
export function kit(options: KitOptions): Promise<BuiltKit> {
  return buildKit(options, publicDriver);
}

/** Runs an assignment's program on the reference or on a student's code, at the terminal or as a page. */
export function play(options: PlayOptions): Promise<Played> {
  return playAssignment(options, { readSubmission, badEnding });
}

// The site, whose code is loaded on first use.
export type { BackupOptions, CodeRunnerOptions, Invitation, InviteOptions, RunningSite, ServeOptions };
export { submit, type SubmitOptions, type Submitted } from './site/submit.js';
export { submitText } from './site/submit-text.js';

/** Serves a course until `close` is called. */
export async function serve(options: ServeOptions = {}): Promise<RunningSite> {
  return (await loadSite()).serve(options);
}

/** Makes a personal link for each person on a roster, and writes them to a CSV file. */
export async function invite(options: InviteOptions): Promise<Invitation[]> {
  return (await loadSite()).invite(options);
}

/** Ends all of one person's links and sessions. It gives the id by which the site knows them. */
export async function revoke(options: { course?: string; person: string }): Promise<string> {
  return (await loadSite()).revoke(options);
}

/** Copies the site's database, whether or not the site is running. */
export async function backUp(options: BackupOptions): Promise<void> {
  (await loadSite()).backUp(options);
}

/** Writes an assignment as Moodle XML, whose CodeRunner questions the site marks. The notices say what was left out. */
export async function exportToCodeRunner(options: CodeRunnerOptions): Promise<{ notices: string[] }> {
  return (await loadSite()).exportToCodeRunner(options);
}
