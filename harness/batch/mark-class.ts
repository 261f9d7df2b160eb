import pLimit from 'p-limit';
import { maxMarkOf, type Results, type StudentResult, type Wall } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { HandIn, SourceFile, Submission } from '../model/submission.js';
import { seedmarkVersion } from '../files/version.js';
import type { Plan } from '../model/plan.js';
import { digestOf } from '../files/digest.js';
import { countedAttempts } from '../policy/attempts.js';
import { applyPolicy, type MarkedAttempt } from '../policy/apply-policy.js';
import { keepHigher } from '../policy/keep-higher.js';
import { commonWalls, type Engine, type Marking } from '../engine/engine.js';
import type { GradeOptions } from './options.js';
import { StoredMarks, type UnusedResult, workDigest } from './stored-marks.js';
import { byId } from './students.js';
import type { GradingTask } from './task.js';

/** Marks one class against one plan. Identical submissions are run once, even if their result cannot be cached. */
export class ClassMarks {
  /** How many questions had to be run, over all submissions. */
  questionsRun = 0;
  private readonly started = new Map<string, Promise<Marking>>();

  constructor(
    private readonly engine: Engine,
    private readonly plan: Plan,
    private readonly signal?: AbortSignal,
  ) {}

  mark(submission: Submission): Promise<Marking> {
    const key = digestOf(submission.files, submission.refusal);
    if (!this.started.has(key)) this.started.set(key, this.run(submission));
    return this.started.get(key)!;
  }

  private async run(submission: Submission): Promise<Marking> {
    const marking = await this.engine.mark(this.plan, submission, { signal: this.signal });
    this.questionsRun += marking.questions.length - (marking.cached ?? 0);
    return marking;
  }
}

interface MarkedStudent {
  student: StudentResult;
  walls: Wall[];
  unused: UnusedResult[];
}

async function markStudent(
  handIn: HandIn,
  { assignment, overrides }: GradingTask,
  marks: ClassMarks,
  stored: StoredMarks,
): Promise<MarkedStudent> {
  const { id, refusal } = handIn;
  const marked: (MarkedAttempt & { work: string; walls: Wall[] })[] = [];
  for (const attempt of countedAttempts(handIn, assignment.penalties !== undefined)) {
    const { files } = attempt;
    marked.push({ ...attempt, work: workDigest(files), ...(await marks.mark({ id, files, refusal })) });
  }
  const { attempts, unused } = stored.replaceFaults(id, marked);
  const resultOf = (counted: MarkedAttempt[]): StudentResult =>
    applyPolicy(handIn, counted, assignment, overrides.get(id) ?? []);
  return {
    student: keepHigher(attempts, stored.earlierMarksOf(id), stored.keepsHigher(id), resultOf),
    walls: commonWalls(marked.map(({ walls }) => walls)),
    unused,
  };
}

function givenFiles({ starter = [], reference, support }: Assignment): SourceFile[] {
  return [...starter, ...reference.filter(({ path }) => support.includes(path))];
}

/** Marks the task's students, a few at a time so that memory does not grow with the class. */
export async function markClass(
  task: GradingTask,
  engine: Engine,
  options: GradeOptions,
): Promise<{ results: Results; questionsRun: number; unused: UnusedResult[] }> {
  const { assignment } = task;
  const { questions } = task.plan;
  const startedAt = new Date();
  const marks = new ClassMarks(engine, task.plan, options.signal);
  const stored = new StoredMarks(task.last, task.plan, options.keepHigher);
  let done = 0;
  options.onProgress?.(assignment.name, done, task.handIns.length);
  const markNext = async (handIn: HandIn): Promise<MarkedStudent> => {
    options.signal?.throwIfAborted();
    const student = await markStudent(handIn, task, marks, stored);
    options.onProgress?.(assignment.name, ++done, task.handIns.length);
    return student;
  };
  const inTurn = pLimit(engine.concurrency);
  const marked = await Promise.all(task.handIns.map((handIn) => inTurn(markNext, handIn)));

  const questionDigests = Object.fromEntries(questions.map(({ id, digest }) => [id, digest]));
  const results: Results = {
    formatVersion: 1,
    assignment: assignment.name,
    title: assignment.title,
    seed: assignment.seed,
    maxMark: maxMarkOf(assignment.questions),
    due: assignment.due,
    timeZone: assignment.timeZone,
    released: options.release ?? false,
    questions: assignment.questions.map(({ id, prompt, marks, bonus }) => ({ id, prompt, marks, bonus })),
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
      roster: task.roster,
      questionDigests,
      markedAlone: task.alone?.length ? task.alone.map((sources) => ({ ...sources, questionDigests })) : undefined,
    },
  };
  return { results, questionsRun: marks.questionsRun, unused: marked.flatMap(({ unused }) => unused) };
}
