// What `grade` needs of the site's database. The site implements it, since this folder may not import the site.
import { join } from 'node:path';
import type { Marking } from '../../engine/engine.js';
import type { ClassIntake } from '../../intake/read-class.js';
import type { Plan } from '../../model/plan.js';
import { InputError } from '../../model/problem.js';
import type { Results, StudentSources, Wall } from '../../model/results.js';
import type { Assignment } from '../../model/spec.js';
import type { HandIn, SourceFile, Submission } from '../../model/submission.js';
import type { IdentifiedAttempt } from '../../policy/keep-higher.js';
import type { GradeOptions } from '../options.js';
import type { ReadOverrides } from '../overrides.js';
import { StudentDirectory } from '../students.js';

/** The site's folder in a course. Results name it as the place of their submissions. */
export const SITE_FOLDER = 'site';

export const siteDatabase = (course: string): string => join(course, SITE_FOLDER, 'site.db');

export interface SiteRecords {
  hasAttempts(assignment: string): boolean;
  /** Every invited student. They have no files, since each question has attempts of its own. */
  handIns(assignment: Assignment, plan: Plan): HandIn[];
  markAttempts(assignment: Assignment, plan: Plan, student: string, marker: AttemptMarker): Promise<MarkedAttempts>;
  /** What staff have decided there about these students. Without `files`, a student's work is that on the site. */
  decisions(assignment: Assignment, students: { id: string; files?: SourceFile[] }[]): ReadOverrides;
  close(): Promise<void>;
}

export interface AttemptMarker {
  mark(submission: Submission, question: string): Promise<Marking>;
  /** Whether a result that the site got behind these walls may stand, if its question has not changed. */
  trusts(walls: Wall[]): boolean;
}

export interface MarkedAttempts {
  attempts: IdentifiedAttempt[];
  walls: Wall[];
  /** The questions for which the site has stored another mark than the tests give now. */
  outdated: string[];
}

/** Gives undefined if nobody has answered, and the assignment was not asked for by name. */
export function readSiteClass(
  site: SiteRecords | undefined,
  { assignment, plan, last }: { assignment: Assignment; plan: Plan; last?: Results },
  options: GradeOptions,
): (ClassIntake & { chosen: HandIn[]; alone: StudentSources[] }) | undefined {
  const { name } = assignment;
  const { student, submissions, roster } = options;
  if (roster !== undefined || (submissions !== undefined && student !== undefined)) {
    throw new InputError(
      `The work for ${name} comes from the site, whose students are those that were invited. Leave out --${roster ? 'roster' : 'submissions'}.`,
    );
  }
  if (!site?.hasAttempts(name)) {
    const none = `No student has checked an answer to ${name} on this course's site`;
    if (options.assignment !== undefined) throw new InputError(`${none}. To mark other work, give --submissions.`);
    return void options.onNotice?.(`${none}, so it is left out.`);
  }
  const handIns = site.handIns(assignment, plan);
  const read = { layout: "the site's attempts", handIns, notices: [] };
  if (student === undefined) return { ...read, chosen: handIns, alone: [] };
  if (last && last.run.submissions !== SITE_FOLDER)
    throw new InputError(`The other students' work for ${name} did not come from the site. Leave out --student.`);
  const directory = new StudentDirectory(handIns);
  const found = directory.find(student);
  if (!found) throw new InputError(directory.whyNot(student, "the site's list"));
  return { ...read, chosen: [found], alone: [{ id: found.id, submissions: SITE_FOLDER }] };
}
