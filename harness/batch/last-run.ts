import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { commonWalls } from '../engine/engine.js';
import { readResults } from '../files/read-results.js';
import { earlierVersions } from '../files/results-history.js';
import type { Plan } from '../model/plan.js';
import { InputError, messageOf } from '../model/problem.js';
import type { MarkingRecord, Results, StudentResult } from '../model/results.js';
import type { Assignment, QuestionHeading } from '../model/spec.js';
import { byId } from './students.js';

export interface MarkChange {
  id: string;
  from: number | null;
  to: number | null;
}

/** How a class's marks differ from those of the last run. */
export interface Changes {
  /** Students whose total or whose mark for any question moved, with those questions. */
  changed: (MarkChange & { questions: MarkChange[] })[];
  added: string[];
  gone: string[];
}

type Marked = Pick<StudentResult, 'id' | 'mark'>;

function movedMarks(before: Marked[], after: Marked[]): MarkChange[] {
  const earlier = new Map(before.map(({ id, mark }) => [id, mark]));
  return after.flatMap(({ id, mark: to }) => {
    const from = earlier.get(id);
    return from === undefined || from === to ? [] : [{ id, from, to }];
  });
}

export function findChanges(before: StudentResult[], after: StudentResult[]): Changes {
  const earlier = new Map(before.map((student) => [student.id, student]));
  const present = new Set(after.map(({ id }) => id));
  const changed = after.flatMap(({ id, mark, questions }) => {
    const was = earlier.get(id);
    if (!was) return [];
    const moved = movedMarks(was.questions, questions);
    return was.mark === mark && moved.length === 0 ? [] : [{ id, from: was.mark, to: mark, questions: moved }];
  });
  return {
    changed,
    added: [...present].filter((id) => !earlier.has(id)),
    gone: [...earlier.keys()].filter((id) => !present.has(id)),
  };
}

/** The results that are in the folder, if any. Those of another assignment are refused. */
export async function lastResults(outDir: string, assignment: string): Promise<Results | undefined> {
  if (!existsSync(join(outDir, 'results.json'))) return undefined;
  const results = await readResults(outDir);
  if (results.assignment === assignment) return results;
  throw new InputError(`${outDir} holds the results of ${results.assignment}, not of ${assignment}.`);
}

/** The results that a run on the whole class replaces. It can do without them, unless they can be restored. */
export async function replacedResults(
  outDir: string,
  assignment: string,
  notify?: (text: string) => void,
): Promise<Results | undefined> {
  try {
    return await lastResults(outDir, assignment);
  } catch (error) {
    if (earlierVersions(outDir).length > 0) {
      throw new InputError(
        `The results in ${outDir} cannot be used, and they record the roster, the download and the marks that are kept. ` +
          `Bring back earlier ones with "seedmark restore ${assignment}", or delete results.json to start again.`,
      );
    }
    notify?.(`The marks are not compared with the last run's. ${messageOf(error)}`);
    return undefined;
  }
}

/** What a student was marked from: the class's run, unless `--student` marked them since. */
export function recordOf({ run }: Results, student: string): MarkingRecord {
  return run.markedAlone?.find(({ id }) => id === student) ?? run;
}

export function changedQuestions(plan: Plan, { questionDigests }: MarkingRecord): string[] {
  return plan.questions.filter(({ id, digest }) => questionDigests[id] !== digest).map(({ id }) => id);
}

/** One student can join earlier results only if all the totals still mean the same. */
export function checkCanJoin(kept: Results, assignment: Assignment): void {
  const outline = (questions: QuestionHeading[]): unknown =>
    questions.map(({ id, marks, bonus }) => [id, marks, bonus]);
  const refuse = (cause: string): never => {
    throw new InputError(`${cause} Mark the whole class again, without --student.`);
  };
  if (kept.seed !== assignment.seed) {
    refuse(`The other students were marked with the seed "${kept.seed}", not "${assignment.seed}".`);
  }
  if (!isDeepStrictEqual(outline(kept.questions), outline(assignment.questions))) {
    refuse('The list of questions or their marks have changed since the other students were marked.');
  }
}

/** The results of a run on one student, with everyone else's from the last run. */
export function joinResults(kept: Results, fresh: Results): Results {
  const isOther = ({ id }: { id: string }): boolean => !fresh.students.some((student) => student.id === id);
  const { layout, questionDigests, markedAlone = [] } = kept.run;
  return {
    ...fresh,
    released: fresh.released || kept.released,
    students: [...kept.students.filter(isOther), ...fresh.students].sort(byId),
    run: {
      ...fresh.run,
      walls: commonWalls([kept.run.walls, fresh.run.walls]),
      layout,
      questionDigests,
      markedAlone: [...markedAlone.filter(isOther), ...(fresh.run.markedAlone ?? [])],
    },
  };
}
