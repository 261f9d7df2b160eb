// Submissions that are empty, incomplete or another assignment's are the instructor's mistake, and cost nobody a mark.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { listOf } from '../../intake/notes.js';
import type { ClassIntake } from '../../intake/read-class.js';
import { kindOf } from '../../kinds/index.js';
import { InputError } from '../../model/problem.js';
import type { Results, StudentResult } from '../../model/results.js';
import type { Assignment } from '../../model/spec.js';
import type { HandIn } from '../../model/submission.js';
import { recordOf } from '../last-run.js';
import type { GradeOptions } from '../options.js';
import { workDigest } from '../stored-marks.js';
import type { Sources } from './class-sources.js';

export interface CheckedRun {
  assignment: Assignment;
  /** The class's sources. */
  sources: Sources;
  options: GradeOptions;
  last?: Results;
}

const UNCHANGED = 'The reports were not changed.';
/** So many students do not all lose every mark by handing in again. */
const TOO_MANY_TO_FAIL = 3;

const hasWork = (student?: Pick<HandIn, 'files'>): boolean => (student?.files.length ?? 0) > 0;
const differ = (a: Pick<HandIn, 'files'>, b: Pick<HandIn, 'files'>): boolean =>
  workDigest(a.files) !== workDigest(b.files);
const idsOf = (students: { id: string }[]): string => listOf(students.map(({ id }) => id));

/** For submissions that hold nobody's work. Only the course's own folder may be empty, until work has been marked. */
export function checkNotEmpty({ sources, options, last }: CheckedRun): void {
  if (options.submissions === undefined && !last?.students.some(hasWork)) return;
  throw new InputError(
    `${sources.submissions} holds no student's work. ${UNCHANGED} Name the folder of submissions, or the platform's zip, with --submissions.`,
  );
}

/** Deleting a few students from the class's folder takes them out of the results. */
function wereRemoved(
  lost: StudentResult[],
  marked: StudentResult[],
  { assignment, sources, last }: CheckedRun,
): boolean {
  const isSameFolder =
    sources.submissions === last?.run.submissions &&
    statSync(resolve(assignment.courseDir, sources.submissions)).isDirectory();
  return isSameFolder && lost.length * 2 <= marked.length;
}

/** Questions are often tried on samples or on old answers, before a platform's download of the real class comes. */
function wereSamples(marked: StudentResult[], ids: Set<string>, layout: string, { last }: CheckedRun): boolean {
  return layout !== last?.run.layout && layout !== 'plain folders' && !marked.some(({ id }) => ids.has(id));
}

/** `found` is what the submissions hold. Any other of `handIns` comes from the roster or from an earlier run. */
export function checkNothingIsLost(handIns: HandIn[], found: ClassIntake, run: CheckedRun): void {
  const { sources, options, last } = run;
  const now = new Map(handIns.map((handIn) => [handIn.id, handIn]));
  const before = last?.students.filter(({ id }) => options.student === undefined || now.has(id)) ?? [];
  const marked = before.filter(hasWork);

  const ids = new Set(found.handIns.map(({ id }) => id));
  const lost = marked.filter(({ id }) => !ids.has(id) && !hasWork(now.get(id)));
  const wouldGetZero = lost.some(({ id }) => now.has(id));
  if (!wouldGetZero && wereSamples(marked, ids, found.layout, run)) return;
  if (wouldGetZero || (lost.length > 0 && !wereRemoved(lost, marked, run))) {
    throw new InputError(
      `${sources.submissions} holds no work of ${idsOf(lost)}, whose work the last run marked. ${UNCHANGED} ` +
        'Check --submissions. To mark one student from another place, add --student. If their work is meant to be gone, add --force.',
    );
  }

  const older = marked.filter((student) => {
    const handIn = now.get(student.id);
    return (
      handIn && Date.parse(handIn.handedInAt ?? '') < Date.parse(student.handedInAt ?? '') && differ(handIn, student)
    );
  });
  if (older.length > 0 && sources.submissions !== last?.run.submissions) {
    throw new InputError(
      `${sources.submissions} holds older work of ${idsOf(older)} than the last run marked. ${UNCHANGED} ` +
        'Name the newest download with --submissions, or add --force.',
    );
  }

  // The first release did not record its roster, so its use shows only in what the results know.
  const fromRoster = before.filter((student) => {
    const handIn = now.get(student.id);
    if (!handIn) return student.refusal === 'Nothing was handed in.';
    return student.handedInAt !== undefined && handIn.handedInAt === undefined && !differ(handIn, student);
  });
  if (sources.roster === undefined && fromRoster.length > 0) {
    throw new InputError(
      `The last run seems to have had a roster, since it knew more about ${idsOf(fromRoster)} than ${sources.submissions} tells. ` +
        `${UNCHANGED} Name the roster with --roster, or give --no-roster.`,
    );
  }
}

const hasAnswers = ({ questions }: StudentResult): boolean =>
  questions.some(({ status }) => status !== 'missing' && status !== 'manual');
const earnsNothing = ({ questions }: StudentResult): boolean =>
  questions.every(({ status, mark, rawMark = mark }) => status === 'manual' || rawMark === 0);

/** Another assignment's submissions are known only by their marks. `submissions` is where `students` were read. */
export function checkAnswers(students: StudentResult[], submissions: string, run: Omit<CheckedRun, 'sources'>): void {
  const { assignment, options, last } = run;
  if (!students[0] || assignment.questions.every((question) => kindOf(question).isMarkedByHand)) return;
  const isClass = options.student === undefined;
  const lastPlace = last && (isClass ? last.run : recordOf(last, students[0].id)).submissions;
  const isNewPlace = options.submissions !== undefined && submissions !== lastPlace;
  const now = new Map(students.map((student) => [student.id, student]));
  const replaced = last?.students.filter((student) => differ(student, now.get(student.id) ?? student)) ?? [];

  // One student may hand in anything, unless that comes from a new place and replaces their answers.
  const answered = replaced.filter(hasAnswers).length;
  const expectsAnswers = isNewPlace ? answered > 0 || (isClass && students.length > 1) : isClass && answered > 1;
  const earned = replaced.filter((student) => !earnsNothing(student)).length;
  const refuse = (cause: string): never => {
    throw new InputError(`${cause} ${UNCHANGED} Check --submissions. If these are the right submissions, add --force.`);
  };
  if (expectsAnswers && !students.some(hasAnswers)) {
    const [{ id, refusal }] = students as [StudentResult];
    refuse(
      `Nothing in ${submissions} answers any question of ${assignment.name}.${refusal ? ` For ${id}: ${refusal}` : ''}`,
    );
  }
  if (isNewPlace && earned >= TOO_MANY_TO_FAIL && students.every(earnsNothing))
    refuse(`Nothing in ${submissions} earns a mark in ${assignment.name}, although the work of the last run did.`);
}
