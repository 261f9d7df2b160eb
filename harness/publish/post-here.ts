import { appendFile, stat } from 'node:fs/promises';
import { fileErrorCause } from '../files/read-given-file.js';
import type { StudentResult } from '../model/results.js';
import { annotations } from './annotations.js';
import { locator } from './checkout.js';
import { classLetter, fitLetter, studentLetter, type Letter } from './letter.js';
import type { Delivery, Job } from './options.js';
import { checkRepository } from './own-repository.js';
import { placeComment } from './place-comment.js';
import { Refusal } from './platforms/api.js';
import { describeDestination } from './platforms/platform.js';

const JOB_SUMMARY_BYTES = 1024 * 1024;
const LEAST_SUMMARY_BYTES = 1024;

/** Posts a student's report, or else the class summary, to the job's own repository. */
export async function postHere(job: Job, student: StudentResult | undefined): Promise<Delivery> {
  const { options, results, platform, session } = job;
  const here = platform.here(options.pr);
  const repository = platform.path ?? here.repository;
  const { checkout } = platform;
  if (!options.force) checkRepository({ repository, checkout, students: results.students, student });
  const letter = student ? studentLetter(results, student, options.release ?? false) : classLetter(results);
  const body = fitLetter(letter, platform.commentBytes);
  const about = { student: student?.id, destination: describeDestination({ ...here, repository }) };
  // These need no token, so they are there even if the comment is refused.
  const hasSummary = options.to === 'github' && (await showInJob(job, letter, student));
  if (!session) return { ...about, outcome: 'dry-run', body };
  try {
    // The comment's time of editing tells its reader that this push was marked, even if nothing has changed.
    return { ...about, ...(await placeComment(session, here, body, { skipUnchanged: false })) };
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 403 && platform.isFork && hasSummary)) throw error;
    return { ...about, outcome: 'read-only' };
  }
}

/** Gives Actions the annotations and the job summary, and says whether the summary was written. */
async function showInJob(job: Job, letter: Letter, student: StudentResult | undefined): Promise<boolean> {
  const { course = '.', env, dryRun, onAnnotation, onNotice } = job.options;
  const { checkout } = job.platform;
  if (letter.view && student) {
    const { submissions } = job.results.run;
    const locate = checkout ? locator({ checkout, course, submissions, student }) : (file: string) => file;
    for (const line of annotations(letter.view, locate)) onAnnotation?.(line);
  }
  if (dryRun || !env?.GITHUB_STEP_SUMMARY) return false;
  try {
    // The summary is the whole step's, which may have posted before.
    const used = (await stat(env.GITHUB_STEP_SUMMARY).catch(() => undefined))?.size ?? 0;
    if (used > JOB_SUMMARY_BYTES - LEAST_SUMMARY_BYTES) throw new Error('this step has filled it');
    await appendFile(env.GITHUB_STEP_SUMMARY, `${fitLetter(letter, JOB_SUMMARY_BYTES - used - 1)}\n`);
    return true;
  } catch (error) {
    onNotice?.(`The job summary cannot be written: ${fileErrorCause(error)}.`);
    return false;
  }
}
