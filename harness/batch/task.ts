import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { listAssignments, readAssignment } from '../assignment/read-assignment.js';
import { readCourse } from '../course/read-course.js';
import type { Engine } from '../engine/engine.js';
import { resultsStamp } from '../files/results-history.js';
import { missingProgram } from '../kinds/index.js';
import type { Plan } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import type { Results, StudentSources } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { HandIn } from '../model/submission.js';
import type { Overrides } from '../policy/overrides.js';
import { checkCanJoin, lastResults, replacedResults } from './last-run.js';
import { submissionsFolder } from './locations.js';
import type { GradeOptions } from './options.js';
import { readOverrides } from './overrides.js';
import { withDecisions } from './site-decisions.js';
import { classSources, type Sources } from './sources/class-sources.js';
import { HandInReader, type ReadHandIns } from './sources/read-hand-ins.js';
import { readSiteClass, SITE_FOLDER, type SiteRecords } from './sources/site-records.js';

/** An assignment that is ready to be marked: all its inputs have been read and checked. Its sources are the class's. */
export interface GradingTask extends Sources {
  assignment: Assignment;
  plan: Plan;
  outDir: string;
  layout: string;
  handIns: HandIn[];
  /** The sources of the students who are marked alone, or from other sources than the class's. */
  alone?: StudentSources[];
  /** Whether a place was read that holds only some of the class. */
  isPart?: boolean;
  /** The rows of the overrides file, and what staff have decided on the site. */
  overrides: Overrides;
  /** The site's part of those. */
  decided?: Overrides;
  notices: string[];
  /** The results that are in `outDir`, and the stamp that their file had before it was read. */
  last?: Results;
  lastStamp?: string;
  /** With `--student`: the results that this student's are to join. */
  kept?: Results;
  /** It is set where the work is the site's attempts. */
  site?: SiteRecords;
}

/** Whether the class's submissions are there. If not, a run on the whole course leaves the assignment out. */
async function hasSubmissions(
  course: string,
  name: string,
  submissions: string,
  options: GradeOptions,
): Promise<boolean> {
  if (options.submissions !== undefined || existsSync(resolve(course, submissions))) return true;
  const isUsual = resolve(course, submissions) === submissionsFolder(course, name);
  const isNamed = options.assignment !== undefined || options.student !== undefined;
  const gone = `${submissions}, which the last run of ${name} read, is no longer there`;
  if (!isNamed && (isUsual || (await listAssignments(course)).length > 1)) {
    options.onNotice?.(`${name} is left out, since ${isUsual ? `there is no folder ${submissions} yet` : gone}.`);
    return false;
  }
  throw new InputError(
    isUsual
      ? `There is no folder ${submissions}. Put the students' work there, or give --submissions.`
      : `${gone}. Say where the submissions are with --submissions.`,
  );
}

/** Tells of the two things that a run which is given no options could be expected to do otherwise. */
function noticesOfRun(
  { name, courseDir, seed }: Assignment,
  { submissions }: Sources,
  options: GradeOptions,
  last?: Results,
): string[] {
  const usual = submissionsFolder(courseDir, name);
  const passesOver =
    options.submissions === undefined &&
    !options.site &&
    resolve(courseDir, submissions) !== usual &&
    existsSync(usual);
  return [
    passesOver &&
      `${name} is read from ${submissions}, as in the last run. For the course's folder, give --submissions submissions/${name}.`,
    last &&
      last.seed !== seed &&
      options.seed === undefined &&
      `${name} is marked with its seed "${seed}". The last run had "${last.seed}", and so other random tests.`,
  ].filter((notice) => typeof notice === 'string');
}

/** Gives undefined for an assignment that was not asked for by name and has no submissions. */
export async function prepareTask(
  name: string,
  outDir: string,
  engine: Engine,
  options: GradeOptions,
  site?: SiteRecords,
): Promise<GradingTask | undefined> {
  const course = resolve(options.course ?? '.');
  const { student, onNotice } = options;
  const lastStamp = resultsStamp(outDir);
  const asWritten = await readAssignment(course, name);
  const missing = missingProgram(asWritten);
  if (missing && options.assignment !== undefined) throw new InputError(missing);
  if (missing) return void onNotice?.(`${name} is skipped. ${missing}`);
  const last = await (student === undefined ? replacedResults(outDir, name, onNotice) : lastResults(outDir, name));
  const kept = student === undefined ? undefined : last;
  const assignment = { ...asWritten, seed: options.seed ?? kept?.seed ?? asWritten.seed };
  const plan = await engine.prepare(assignment);
  if (kept) checkCanJoin(kept, assignment);

  const sources = classSources(course, name, options, last);
  const readFolder = async (): Promise<ReadHandIns | undefined> => {
    if (!(await hasSubmissions(course, name, sources.submissions, options))) return undefined;
    const reader = new HandInReader(await readCourse(course), assignment, plan, sources, options, last);
    const read = await (student === undefined ? reader.wholeClass() : reader.oneStudent(student));
    await reader.check(read);
    return read;
  };
  const isFromSite = sources.submissions === SITE_FOLDER;
  const read = isFromSite ? readSiteClass(site, { assignment, plan, last }, options) : await readFolder();
  if (!read) return undefined;
  for (const notice of noticesOfRun(assignment, sources, options, last)) onNotice?.(notice);
  if (!isFromSite && site?.hasAttempts(name))
    onNotice?.(`Students have answered ${name} on the site too. To mark those answers, give --site.`);
  const { handIns, chosen, ...found } = read;
  const everyone = [...handIns, ...(kept?.students ?? []), ...chosen];
  const decided = site?.decisions(assignment, isFromSite ? everyone.map(({ id }) => ({ id })) : everyone);
  const { overrides, notices: aboutOverrides } = withDecisions(await readOverrides(assignment, everyone), decided);
  const notices = [...aboutOverrides, ...found.notices];
  const task = { assignment, plan, ...sources, ...found, notices, outDir, handIns: chosen, overrides };
  return { ...task, decided: decided?.overrides, last, lastStamp, kept, site: isFromSite ? site : undefined };
}
