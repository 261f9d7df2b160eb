import type { Engine } from '../engine/engine.js';
import type { Problem } from '../model/problem.js';
import type { Dispute, Results, StudentResult } from '../model/results.js';
import { lateNotices } from '../policy/late.js';
import { describeDispute } from './disputes/describe-dispute.js';
import { findDisputes } from './disputes/find-disputes.js';
import { withHolds, withoutHolds } from './disputes/hold.js';
import { changedQuestions, type Changes, findChanges, joinResults, recordOf } from './last-run.js';
import { markClass } from './mark-class.js';
import type { GradeOptions } from './options.js';
import { regradeNotices } from './regrade-notices.js';
import type { UnusedResult } from './stored-marks.js';
import type { GradingTask } from './task.js';
import { checkAnswers } from './sources/wrong-submissions.js';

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
  /** The results that a fault or a busy machine spoilt in this run, and in whose place a stored result stands. */
  unusedResults?: UnusedResult[];
  /** The number under which the replaced results are kept. Absent where nothing changed, or there were none. */
  earlierVersion?: number;
}

const STALE = 'These questions have changed since the other students were marked';

/** The notices about the submissions. If `--student` read from another folder, the class's earlier notices are kept. */
function intakeNotices(task: GradingTask): string[] {
  const { kept, notices, assignment } = task;
  if (!kept || !task.isPart) return notices;
  const renewed = [...lateNotices(kept.students, assignment), ...regradeNotices(kept)];
  const isStale = (notice: string): boolean => renewed.includes(notice) || notice.startsWith(STALE);
  return [...kept.notices.filter((notice) => !isStale(notice)), ...notices];
}

/** The questions that have changed since some student was marked. */
function staleQuestions(results: Results, { plan }: GradingTask): string[] {
  return [...new Set(results.students.flatMap(({ id }) => changedQuestions(plan, recordOf(results, id))))];
}

function staleNotices(results: Results, task: GradingTask): string[] {
  const stale = staleQuestions(results, task);
  if (stale.length === 0) return [];
  return [`${STALE}: ${stale.join(', ')}. To mark everyone alike, run grade without --student.`];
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
  const { assignment, kept, last, outDir, plan } = task;
  const { results: fresh, questionsRun, unused } = await markClass(task, engine, options);
  const { submissions } = (options.student !== undefined && task.alone?.[0]) || task;
  if (!options.force) checkAnswers(fresh.students, submissions, { assignment, options, last });
  const results = await withDisputes(kept ? joinResults(kept, fresh) : fresh, task, engine, options);
  const notices = [
    ...intakeNotices(task),
    ...lateNotices(results.students, assignment),
    ...regradeNotices(results),
    ...staleNotices(results, task),
  ];
  return {
    results: { ...results, notices: [...new Set(notices)] },
    outDir,
    marked: kept ? results.students.filter(({ id }) => fresh.students.some((one) => one.id === id)) : results.students,
    changes: last && findChanges(last.students, results.students),
    warnings: plan.warnings,
    questionsRun,
    unusedResults: unused,
  };
}
