import type { Problem } from '../model/problem.js';
import type { Results, StudentResult } from '../model/results.js';
import { findChanges, type Changes } from './changes.js';
import { changedQuestions, joinResults, lastMarks, recordOf } from './last-run.js';
import { markClass } from './mark-class.js';
import { lateNotices } from './policy/notices.js';
import type { Pool } from './pool.js';
import type { Task, Workbench } from './task.js';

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

/** What was said about the submissions. If one student came from elsewhere, what was said about the class stands. */
function intakeNotices({ kept, notices, submissions, assignment }: Task): string[] {
  if (!kept || kept.run.submissions === submissions) return notices;
  const aboutPolicy = lateNotices(kept.students, assignment);
  return [...kept.notices.filter((notice) => !aboutPolicy.includes(notice)), ...notices];
}

function staleNotices(results: Results, { plan }: Task): string[] {
  const stale = new Set(results.students.flatMap(({ id }) => changedQuestions(plan, recordOf(results, id))));
  if (stale.size === 0) return [];
  return [
    `These questions have changed since the other students were marked: ${[...stale].join(', ')}. ` +
      'To mark everyone alike, run grade without --student.',
  ];
}

export async function gradeAssignment(task: Task, pool: Pool, bench: Workbench): Promise<GradedAssignment> {
  const { assignment, kept, outDir, plan } = task;
  const before = kept?.students ?? (await lastMarks(outDir, assignment.name, bench.options.onNotice));
  const { results: fresh, questionsRun } = await markClass(task, pool, bench);
  const results = kept ? joinResults(kept, fresh) : fresh;
  const notices = [
    ...intakeNotices(task),
    ...lateNotices(results.students, assignment),
    ...staleNotices(results, task),
  ];
  return {
    results: { ...results, notices: [...new Set(notices)] },
    outDir,
    marked: fresh.students,
    changes: before && findChanges(before, results.students),
    warnings: plan.warnings,
    questionsRun,
  };
}
