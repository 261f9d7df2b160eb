import pLimit from 'p-limit';
import { maxMarkOf, type Results, type StudentResult, type Wall } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { HandIn, SourceFile, Submission } from '../model/submission.js';
import { seedmarkVersion } from '../files/version.js';
import type { Plan } from '../model/plan.js';
import { digestOf } from '../files/digest.js';
import { countedAttempts } from '../policy/attempts.js';
import { applyPolicy, type MarkedAttempt } from '../policy/apply-policy.js';
import { type IdentifiedAttempt, keepHigher } from '../policy/keep-higher.js';
import { commonWalls, type Engine, type Marking } from '../engine/engine.js';
import type { GradeOptions } from './options.js';
import { decisionsDigest } from './site-decisions.js';
import type { MarkedAttempts } from './sources/site-records.js';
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

  /** Without `question`, all of them are marked. */
  mark(submission: Submission, question?: string): Promise<Marking> {
    const key = digestOf(submission.files, submission.refusal, question);
    if (!this.started.has(key)) this.started.set(key, this.run(submission, question));
    return this.started.get(key)!;
  }

  private async run(submission: Submission, question?: string): Promise<Marking> {
    const questions = question === undefined ? undefined : [question];
    const marking = await this.engine.mark(this.plan, submission, { questions, signal: this.signal });
    this.questionsRun += marking.questions.length - (marking.cached ?? 0);
    return marking;
  }
}

interface MarkedStudent extends Omit<MarkedAttempts, 'attempts'> {
  student: StudentResult;
  unused: UnusedResult[];
}

async function markAttempts(
  handIn: HandIn,
  { assignment, plan, site }: GradingTask,
  marks: ClassMarks,
  { cache, requireIsolation }: GradeOptions,
): Promise<MarkedAttempts> {
  const { id, refusal } = handIn;
  if (site) {
    return site.markAttempts(assignment, plan, id, {
      mark: (submission, question) => marks.mark(submission, question),
      trusts: (walls) => cache !== false && (!requireIsolation || walls.includes('bubblewrap')),
    });
  }
  const attempts: (IdentifiedAttempt & { walls: Wall[] })[] = [];
  for (const attempt of countedAttempts(handIn, assignment.penalties !== undefined)) {
    const { files } = attempt;
    attempts.push({ ...attempt, work: workDigest(files), ...(await marks.mark({ id, files, refusal })) });
  }
  return { attempts, walls: commonWalls(attempts.map(({ walls }) => walls)), outdated: [] };
}

function applyToStudent(
  handIn: HandIn,
  { attempts: marked, walls, outdated }: MarkedAttempts,
  { assignment, overrides, decided }: GradingTask,
  stored: StoredMarks,
): MarkedStudent {
  const { id } = handIn;
  const { attempts, unused } = stored.replaceFaults(id, marked);
  const resultOf = (counted: MarkedAttempt[]): StudentResult =>
    applyPolicy(handIn, counted, assignment, overrides.get(id) ?? []);
  const student = keepHigher(attempts, stored.earlierMarksOf(id), stored.keepsHigher(id), resultOf);
  return {
    student: { ...student, decisionsDigest: decisionsDigest(decided?.get(id)) },
    walls,
    outdated,
    unused,
  };
}

function givenFiles({ starter = [], reference, support }: Assignment): SourceFile[] {
  return [...starter, ...reference.filter(({ path }) => support.includes(path))];
}

/** The results of an assignment before anyone is marked. */
export function emptyResults(
  assignment: Assignment,
  plan: Plan,
  { submissions, layout, roster }: Pick<Results['run'], 'submissions' | 'layout' | 'roster'>,
): Results {
  return {
    formatVersion: 1,
    assignment: assignment.name,
    title: assignment.title,
    seed: assignment.seed,
    maxMark: maxMarkOf(assignment.questions),
    due: assignment.due,
    timeZone: assignment.timeZone,
    released: false,
    questions: assignment.questions.map(({ id, prompt, marks, bonus }) => ({ id, prompt, marks, bonus })),
    students: [],
    notices: [],
    given: givenFiles(assignment),
    run: {
      seedmark: seedmarkVersion,
      node: process.versions.node,
      walls: [],
      startedAt: new Date().toISOString(),
      seconds: 0,
      submissions,
      layout,
      roster,
      questionDigests: Object.fromEntries(plan.questions.map(({ id, digest }) => [id, digest])),
    },
  };
}

/** Marks the task's students, a few at a time so that memory does not grow with the class. */
export async function markClass(
  task: GradingTask,
  engine: Engine,
  options: GradeOptions,
): Promise<{ results: Results; questionsRun: number; unused: UnusedResult[] }> {
  const { assignment } = task;
  const startedAt = new Date();
  const marks = new ClassMarks(engine, task.plan, options.signal);
  const stored = new StoredMarks(task.last, task.plan, options.keepHigher);
  let done = 0;
  options.onProgress?.(assignment.name, done, task.handIns.length);
  const markNext = async (handIn: HandIn): Promise<MarkedStudent> => {
    options.signal?.throwIfAborted();
    const student = applyToStudent(handIn, await markAttempts(handIn, task, marks, options), task, stored);
    options.onProgress?.(assignment.name, ++done, task.handIns.length);
    return student;
  };
  const inTurn = pLimit(engine.concurrency);
  const marked = await Promise.all(task.handIns.map((handIn) => inTurn(markNext, handIn)));

  const outdated = [...new Set(marked.flatMap((student) => student.outdated))];
  if (outdated.length > 0) {
    options.onNotice?.(
      `The tests of ${outdated.join(', ')} now give other marks than the site has stored. Regrade there, so that students see these.`,
    );
  }
  const empty = emptyResults(assignment, task.plan, task);
  const { questionDigests } = empty.run;
  const results: Results = {
    ...empty,
    released: options.release ?? false,
    students: marked.map(({ student }) => student).sort(byId),
    notices: task.notices,
    run: {
      ...empty.run,
      walls: commonWalls(marked.map(({ walls }) => walls)),
      startedAt: startedAt.toISOString(),
      seconds: (Date.now() - startedAt.getTime()) / 1000,
      markedAlone: task.alone?.length ? task.alone.map((sources) => ({ ...sources, questionDigests })) : undefined,
    },
  };
  return { results, questionsRun: marks.questionsRun, unused: marked.flatMap(({ unused }) => unused) };
}
