// An assignment as the site serves it: its plans, and what a student starts each question from.
import { handoutOf, namesToWrite } from '../authoring/kit/handout.js';
import type { StudentDirectory } from '../batch/students.js';
import type { Engine } from '../engine/engine.js';
import type { LocalEngine } from '../engine/local-engine.js';
import { kindOf, missingProgram, referenceSources } from '../kinds/index.js';
import type { CustomInput } from '../model/custom-run.js';
import type { Plan, PlannedQuestion } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import type { Assignment } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';
import type { Timing } from '../policy/late-days.js';
import type { Overrides } from '../policy/overrides.js';
import type { StartingPoint } from './api.js';

export interface ServedQuestion {
  id: string;
  /** It holds the hidden tests. */
  planned: PlannedQuestion;
  /** Paragraphs of Markdown, as in a kit. */
  instructions: string[];
  starter: SourceFile[];
  startAt: StartingPoint;
  /** What Run starts with. It is absent if the question has nothing to run. */
  customInput?: CustomInput;
}

export interface ServedAssignment {
  name: string;
  assignment: Assignment;
  /** It holds the hidden tests and the reference. */
  plan: Plan;
  /** The plan that Precheck runs. It holds the reference too. */
  examples: Plan;
  /** The plan that a kit would hold. */
  publicPlan: Plan;
  questions: ServedQuestion[];
  /** Whether all questions are answered in one set of files. Otherwise each question has its own. */
  sharesFiles: boolean;
  /** The instructor's files that a kit would hold. */
  givenFiles: SourceFile[];
  /** The rows of the course's overrides file. */
  overrides: Overrides;
  /** When each student handed in, if `grade` has marked this from a folder or a download. Late days depend on it. */
  markedElsewhere?: StudentDirectory<Timing>;
}

/** A question that is marked by hand and stands alone has no stub to start from. */
const BLANK_ANSWER: SourceFile = { path: 'answer.md', text: '' };

/**
 * The stubs of each question by itself. There are none where the questions cannot be answered apart: in a project, with
 * the instructor's own starter, or where a question has nothing to write that is its alone.
 */
async function stubsByQuestion(
  assignment: Assignment,
  plan: Plan,
  local: LocalEngine,
): Promise<SourceFile[][] | undefined> {
  const parts = plan.questions.map((question) => {
    const others = plan.questions.filter((other) => other !== question).map(({ need }) => need?.subject?.name);
    const wanted = namesToWrite(question, plan).filter(({ name }) => !others.includes(name));
    const programs = question.need?.program === undefined ? [] : [question.need.program];
    return { wanted, programs, names: new Set([...wanted.map(({ name }) => name), ...programs]) };
  });
  const allNames = parts.flatMap(({ names }) => [...names]);
  const overlap = parts.some(({ names }) => names.size === 0) || new Set(allNames).size < allNames.length;
  if (overlap || assignment.starter || plan.projectFiles) return undefined;
  const source = { files: referenceSources(assignment), settings: plan.settings };
  const { compiler } = local.pools;
  const stubs = await Promise.all(
    parts.map(({ wanted, programs }) =>
      compiler.run('writeStubs', { ...source, solutionFiles: programs, programs, wanted }),
    ),
  );
  // Functions in several files import each other, and an answer would lack the other files.
  const isOneFile = new Set(stubs.flat().map(({ path }) => path)).size === 1;
  return isOneFile || parts.every(({ wanted }) => wanted.length === 0) ? stubs : undefined;
}

export async function prepareToServe(
  assignment: Assignment,
  engine: Engine,
  local: LocalEngine,
): Promise<ServedAssignment> {
  const missing = missingProgram(assignment);
  if (missing) throw new InputError(missing);
  const plan = await engine.prepare(assignment);
  const handout = await handoutOf(local, assignment, plan);
  // A file such as a student's own suite imports the other files, so it cannot be written apart from them.
  const ownStubs = handout.filesToWrite.length > 0 ? undefined : await stubsByQuestion(assignment, plan, local);
  const whole = handout.ownFiles.filter(({ path }) => !assignment.support.includes(path));
  const questions = plan.questions.map((planned, at): ServedQuestion => {
    const shown = handout.questions.find((one) => one.planned.id === planned.id);
    const { program, subject } = shown?.planned.need ?? {};
    return {
      id: planned.id,
      planned,
      instructions: shown?.instructions ?? [],
      starter: ownStubs?.[at] ?? (whole.length > 0 ? whole : [BLANK_ANSWER]),
      startAt: { file: program ?? subject?.home ?? handout.filesToWrite[0]?.path, name: subject?.name },
      customInput: shown && kindOf(planned).customRun?.suggestInput(shown.planned),
    };
  });
  return {
    name: assignment.name,
    assignment,
    plan,
    examples: { ...plan, questions: plan.questions.map((one) => kindOf(one).examples(one)), warnings: [] },
    publicPlan: handout.publicPlan,
    questions,
    sharesFiles: ownStubs === undefined,
    givenFiles: [...handout.files, ...plan.settings.support],
    overrides: new Map(),
  };
}

export function isOpen({ assignment }: ServedAssignment): boolean {
  return assignment.opens === undefined || Date.parse(assignment.opens) <= Date.now();
}
