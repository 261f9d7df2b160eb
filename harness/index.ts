import { buildKit } from './authoring/kit/build-kit.js';
import type { BuiltKit, KitOptions } from './authoring/public.js';
import { gradeCourse } from './grading/grade.js';
import type { GradedAssignment, GradeOptions } from './grading/public.js';
import { readSubmission } from './intake/read-submission.js';
import { badEnding } from './judge/endings.js';
import { publicDriver } from './play/driver.js';
import { playAssignment, type Played, type PlayOptions } from './play/play.js';
import { writeReports } from './report/public.js';

export { InputError, SystemError, type Place, type Problem } from './model/problem.js';
export type { CaseReport, PrecheckResult, QuestionResult, Results, Status, StudentResult } from './model/results.js';
export * from './authoring/public.js';
export * from './grading/public.js';
export * from './play/public.js';
export * from './publish/public.js';
export * from './report/export/public.js';
export * from './report/public.js';
export * from './similarity/public.js';

/** Marks one assignment of a course, or all of them, and writes the reports. */
export function grade(options: GradeOptions = {}): Promise<GradedAssignment[]> {
  return gradeCourse(options, writeReports);
}
export { precheck, type PrecheckOptions } from './grading/check/precheck.js';
export { validate, type ValidateOptions, type Validation } from './grading/check/validate.js';
export { watchPrecheck, type WatchOptions } from './grading/check/watch.js';

/** Builds the folder that students get. */
export function kit(options: KitOptions): Promise<BuiltKit> {
  return buildKit(options, publicDriver);
}

/** Runs an assignment's program on the reference or on a student's code, at the terminal or as a page. */
export function play(options: PlayOptions): Promise<Played> {
  return playAssignment(options, { readSubmission, badEnding });
}
