import type { Engine } from '../engine/engine.js';
import type { Problem } from '../model/problem.js';
import type { Dispute, Results, StudentResult } from '../model/results.js';
import { lateNotices } from '../policy/late.js';
import { describeDispute } from './disputes/describe-dispute.js';
import { findDisputes } from './disputes/find-disputes.js';
import { withHolds, withoutHolds } from './disputes/hold.js';
import { changedQuestions, type Changes, findChanges, joinResults, lastMarks, recordOf } from './last-run.js';
import { markClass } from './mark-class.js';
import type { GradeOptions } from './options.js';
import type { GradingTask } from './task.js';

export interface GradedAssignment {
  results: Results;
  /** The folder of the reports. */
  outDir: string;
  /** The students whom this run marked: all of them, or the one that `student` names. */
  marked: StudentResult[];
  /** Absent where there was no last run. */
  changes?: Changes;
  /** What `validate` would warn of. */
  warnings: Problem[];
  /** How many times a question was run on a submission. The other results came from the cache, or were repeats. */
  questionsRun: number;
}

/** The notices about the submissions. If `--student` read from another folder, the class's earlier notices are kept. */
function intakeNotices({ kept, notices, submissions, assignment }: GradingTask): string[] {
  if (!kept || kept.run.submissions === submissions) return notices;
  const aboutPolicy = lateNotices(kept.students, assignment);
  return [...kept.notices.filter((notice) => !aboutPolicy.includes(notice)), ...notices];
}

/** The questions that have changed since some student was marked. */
function staleQuestions(results: Results, { plan }: GradingTask): string[] {
  return [...new Set(results.students.flatMap(({ id }) => changedQuestions(plan, recordOf(results, id))))];
}

function staleNotices(results: Results, task: GradingTask): string[] {
  const stale = staleQuestions(results, task);
  if (stale.length === 0) return [];
  return [
    `These questions have changed since the other students were marked: ${stale.join(', ')}. ` +
      'To mark everyone alike, run grade without --student.',
  ];
}

/** Disputes are about the whole class, so they are found afresh even where only one student was marked. */
async function withDisputes(
  results: Results,
  task: GradingTask,
  engine: Engine,
  options: GradeOptions,
): Promise<Results> {
  const { assignment, kept, handIns, overrides } = task;
  const students = results.students.map(withoutHolds);
  const partial = kept && { kept, student: handIns[0]!.id, changedQuestions: staleQuestions(results, task) };
  const disputes: Dispute[] = [];
  for (const found of findDisputes(students, assignment, partial)) {
    disputes.push(await describeDispute(found, task.plan, engine, options.signal));
  }
  if (disputes.length === 0) return { ...results, students };
  const hold = (student: StudentResult): StudentResult =>
    withHolds(student, disputes, assignment, overrides.get(student.id) ?? []);
  return { ...results, disputes, students: assignment.disputes === 'hold' ? students.map(hold) : students };
}

export async function gradeAssignment(
  task: GradingTask,
  engine: Engine,
  options: GradeOptions,
): Promise<GradedAssignment> {
  const { assignment, kept, outDir, plan } = task;
  const before = kept?.students ?? (await lastMarks(outDir, assignment.name, options.onNotice));
  const { results: fresh, questionsRun } = await markClass(task, engine, options);
  const results = await withDisputes(kept ? joinResults(kept, fresh) : fresh, task, engine, options);
  const notices = [
    ...intakeNotices(task),
    ...lateNotices(results.students, assignment),
    ...staleNotices(results, task),
  ];
  return {
    results: { ...results, notices: [...new Set(notices)] },
    outDir,
    marked: kept ? results.students.filter(({ id }) => id === fresh.students[0]?.id) : results.students,
    changes: before && findChanges(before, results.students),
    warnings: plan.warnings,
    questionsRun,
  };
}
