import { existsSync } from 'node:fs';
import { appendFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { KIT_FILE } from '../files/kit.js';
import { fileErrorCause } from '../files/read-given-file.js';
import { plainLine } from '../model/plain-text.js';
import { InputError } from '../model/problem.js';
import type { StudentResult } from '../model/results.js';
import { annotations } from './annotations.js';
import { locator } from './checkout.js';
import { classComment, fitComment, postOrUpdate, studentComment, type Comment } from './comment.js';
import type { Delivery, PostRun } from './options.js';
import { RefusedRequest } from './platforms/api.js';
import { describeDestination } from './platforms/platform.js';

const JOB_SUMMARY_BYTES = 1024 * 1024;
const LEAST_SUMMARY_BYTES = 1024;

/** Posts a student's report, or else the class summary, to the job's own repository. */
export async function postHere(posting: PostRun, student: StudentResult | undefined): Promise<Delivery> {
  const { options, results, platform, client } = posting;
  const here = platform.here(options.pr);
  const repository = platform.path ?? here.repository;
  if (!options.force) checkRepository(posting, repository, student);
  const comment = student ? studentComment(results, student, options.release ?? false) : classComment(results);
  const body = fitComment(comment, platform.commentBytes);
  const about = { student: student?.id, destination: describeDestination({ ...here, repository }) };
  // These need no token, so they are there even if the comment is refused.
  const hasSummary = options.to === 'github' && (await showInJob(posting, comment, student));
  if (!client) return { ...about, outcome: 'dry-run', body };
  try {
    // The comment's time of editing tells its reader that this push was marked, even if nothing has changed.
    return { ...about, ...(await postOrUpdate(client, here, body, { skipUnchanged: false })) };
  } catch (error) {
    // A fork's token may only read, and a repository may allow no comments on commits. Neither should fail each push.
    const isExpected = platform.isFork || here.commit !== undefined;
    if (!(error instanceof RefusedRequest && error.status === 403 && isExpected && hasSummary)) throw error;
    options.onNotice?.(platform.isFork ? "A fork's token may not comment." : error.message);
    return { ...about, outcome: 'read-only' };
  }
}

/** Gives Actions the annotations and the job summary, and says whether the summary was written. */
async function showInJob(posting: PostRun, comment: Comment, student: StudentResult | undefined): Promise<boolean> {
  const { course = '.', env, dryRun, onAnnotation, onNotice } = posting.options;
  const { checkout } = posting.platform;
  if (comment.view && student) {
    const { submissions } = posting.results.run;
    const locate = checkout ? locator({ checkout, course, submissions, student }) : (file: string) => file;
    for (const line of annotations(comment.view, locate)) onAnnotation?.(line);
  }
  if (dryRun || !env?.GITHUB_STEP_SUMMARY) return false;
  try {
    // The size limit applies to the whole step, which may have posted before.
    const used = (await stat(env.GITHUB_STEP_SUMMARY).catch(() => undefined))?.size ?? 0;
    if (used > JOB_SUMMARY_BYTES - LEAST_SUMMARY_BYTES) throw new Error('this step has filled it');
    await appendFile(env.GITHUB_STEP_SUMMARY, `${fitComment(comment, JOB_SUMMARY_BYTES - used - 1)}\n`);
    return true;
  } catch (error) {
    onNotice?.(`The job summary cannot be written: ${fileErrorCause(error)}.`);
    return false;
  }
}

/** Refuses to put the class summary, or another's report, in what looks like a student's repository. */
function checkRepository({ results, platform }: PostRun, repository: string, student?: StudentResult): void {
  const owners = results.students.filter((each) => isNamedFor(repository, each));
  const isKit = platform.checkout !== undefined && existsSync(join(platform.checkout, KIT_FILE));
  if (student ? owners.length === 0 || owners.includes(student) : owners.length === 0 && !isKit) return;
  const sign = owners[0] ? `is named for ${owners[0].id}` : "holds a student's kit";
  const what = student ? `The report of ${student.id}` : 'The class summary';
  const wayOut = "Give --student with its owner, or --force if it is no student's.";
  throw new InputError(plainLine(`${what} was not posted, because ${repository} ${sign}. ${wayOut}`));
}

/**
 * Students' repositories are called `<id>` or `<prefix>-<id>`. A short suffix, as in `lab-1`, is not taken for an id.
 */
function isNamedFor(repository: string, { id, otherIds = [] }: StudentResult): boolean {
  const name = repository.replace(/.*\//, '').toLowerCase();
  return [id, ...otherIds]
    .map((each) => each.toLowerCase())
    .some((each) => name === each || (name.endsWith(`-${each}`) && !/^(\d{1,4}|.{1,2})$/.test(each)));
}
