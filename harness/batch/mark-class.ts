import pLimit from 'p-limit';
import { totalMark, type Results, type StudentResult, type Wall } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { HandIn, SourceFile } from '../model/submission.js';
import { seedmarkVersion } from '../files/version.js';
import { CachedMarks } from '../engine/cache/marks.js';
import { countedAttempts } from '../policy/attempts.js';
import { studentResult, type MarkedAttempt } from '../policy/student-result.js';
import { commonWalls, type Pool } from '../engine/pool.js';
import { byId } from './students.js';
import type { Task, Workbench } from './task.js';

interface MarkedStudent {
  student: StudentResult;
  walls: Wall[];
}

async function markStudent(
  handIn: HandIn,
  { assignment, overrides }: Task,
  marks: CachedMarks,
): Promise<MarkedStudent> {
  const { id, refusal } = handIn;
  const attempts: (MarkedAttempt & { walls: Wall[] })[] = [];
  for (const attempt of countedAttempts(handIn, assignment.penalties !== undefined)) {
    attempts.push({ ...attempt, ...(await marks.mark({ id, files: attempt.files, refusal })) });
  }
  return {
    student: studentResult(handIn, attempts, assignment, overrides.get(id) ?? []),
    walls: commonWalls(attempts.map(({ walls }) => walls)),
  };
}

function givenFiles({ starter = [], reference, support }: Assignment): SourceFile[] {
  return [...starter, ...reference.filter(({ path }) => support.includes(path))];
}

/** Marks the task's students, a few at a time so that memory does not grow with the class. */
export async function markClass(
  task: Task,
  pool: Pool,
  { store, options }: Workbench,
): Promise<{ results: Results; questionsRun: number }> {
  const { assignment } = task;
  const { questions } = task.plan;
  const startedAt = new Date();
  const marks = new CachedMarks(task, pool, store, options);
  let done = 0;
  options.onProgress?.(assignment.name, done, task.handIns.length);
  const markNext = async (handIn: HandIn): Promise<MarkedStudent> => {
    options.signal?.throwIfAborted();
    const student = await markStudent(handIn, task, marks);
    options.onProgress?.(assignment.name, ++done, task.handIns.length);
    return student;
  };
  const inTurn = pLimit(pool.width);
  const marked = await Promise.all(task.handIns.map((handIn) => inTurn(markNext, handIn)));

  const results: Results = {
    formatVersion: 1,
    assignment: assignment.name,
    title: assignment.title,
    seed: assignment.seed,
    maxMark: totalMark(questions.map((question) => question.marks))!,
    due: assignment.due,
    released: options.release ?? false,
    questions: questions.map(({ id, prompt, marks }) => ({ id, prompt, marks })),
    students: marked.map(({ student }) => student).sort(byId),
    notices: task.notices,
    given: givenFiles(assignment),
    run: {
      seedmark: seedmarkVersion,
      node: process.versions.node,
      walls: commonWalls(marked.map(({ walls }) => walls)),
      startedAt: startedAt.toISOString(),
      seconds: (Date.now() - startedAt.getTime()) / 1000,
      submissions: task.submissions,
      layout: task.layout,
      questionDigests: Object.fromEntries(questions.map(({ id, digest }) => [id, digest])),
    },
  };
  return { results, questionsRun: marks.questionsRun };
}
