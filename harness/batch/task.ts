import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readAssignment } from '../assignment/read-assignment.js';
import type { Engine } from '../engine/engine.js';
import { type ClassIntake, readClass } from '../intake/read-class.js';
import { applyRoster } from '../intake/roster/apply-roster.js';
import { readRoster } from '../intake/roster/roster.js';
import type { Plan } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import type { Results } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { HandIn } from '../model/submission.js';
import type { Overrides } from '../policy/overrides.js';
import { checkCanJoin, lastResults } from './last-run.js';
import { pathInCourse, submissionsFolder } from './locations.js';
import type { GradeOptions } from './options.js';
import { readOverrides } from './overrides.js';
import { StudentDirectory } from './students.js';

/** An assignment that is ready to be marked: all its inputs have been read and checked. */
export interface GradingTask {
  assignment: Assignment;
  plan: Plan;
  outDir: string;
  /** Where the submissions were read, as `pathInCourse` gives it. */
  submissions: string;
  layout: string;
  handIns: HandIn[];
  overrides: Overrides;
  notices: string[];
  /** With `--student`: the results that this student's are to join. */
  kept?: Results;
}

/** `isPart`: the path holds only some of the class, so whoever is missing from it has not failed to hand in. */
async function readHandIns(
  path: string,
  assignment: Assignment,
  plan: Plan,
  roster: string | undefined,
  isPart: boolean,
): Promise<ClassIntake> {
  const { due, timeZone } = assignment;
  const found = await readClass(path, { expectedFiles: plan.solutionFiles, due, timeZone });
  if (roster === undefined) return found;
  const { handIns, notices } = applyRoster(found.handIns, await readRoster(roster), assignment);
  if (!isPart) return { ...found, handIns, notices: [...found.notices, ...notices] };
  const present = new Set(found.handIns.map(({ id }) => id));
  return { ...found, handIns: handIns.filter(({ id }) => present.has(id)) };
}

/** What a roster told the last run about the student is kept, and the time of hand-in too if the work is the same. */
function chooseStudent(id: string, handIns: HandIn[], where: string, kept?: Results): HandIn {
  const directory = new StudentDirectory(handIns);
  const handIn = directory.find(id);
  if (!handIn) throw new InputError(directory.whyNot(id, where));
  const known = kept?.students.find((student) => student.id === handIn.id);
  const sameWork = JSON.stringify(known?.files) === JSON.stringify(handIn.files);
  return {
    ...handIn,
    name: handIn.name ?? known?.name,
    otherIds: handIn.otherIds ?? known?.otherIds,
    handedInAt: handIn.handedInAt ?? (sameWork ? known?.handedInAt : undefined),
  };
}

/** Gives undefined for an assignment that was not asked for by name and has no submissions yet. */
export async function prepareTask(
  name: string,
  outDir: string,
  engine: Engine,
  options: GradeOptions,
): Promise<GradingTask | undefined> {
  const course = resolve(options.course ?? '.');
  const asWritten = await readAssignment(course, name);
  const kept = options.student === undefined ? undefined : await lastResults(outDir, name);
  const assignment = { ...asWritten, seed: options.seed ?? kept?.seed ?? asWritten.seed };
  const plan = await engine.prepare(assignment);
  if (kept) checkCanJoin(kept, assignment);

  const path = options.submissions ?? submissionsFolder(course, name);
  const submissions = pathInCourse(course, path);
  if (options.submissions === undefined && !existsSync(path)) {
    if (options.assignment === undefined && options.student === undefined) return undefined;
    throw new InputError(`There is no folder ${submissions}. Put the students' work there, or give --submissions.`);
  }

  const isPart = kept !== undefined && kept.run.submissions !== submissions;
  const { handIns, ...found } = await readHandIns(path, assignment, plan, options.roster, isPart);
  const chosen = options.student === undefined ? handIns : [chooseStudent(options.student, handIns, submissions, kept)];
  const overrides = await readOverrides(assignment, [...handIns, ...(kept?.students ?? []), ...chosen]);
  return { assignment, plan, ...found, outDir, submissions, handIns: chosen, overrides, kept };
}
