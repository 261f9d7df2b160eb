// Runs copies of the reference that hold a bug. They are the instructor's own code, so many share one process, and
// each stops at its first failure.
import { availableParallelism } from 'node:os';
import type { Mutant } from '../compile/mutants.js';
import type { TestedPlan } from '../model/plan.js';
import { isTestFile, type SourceFile } from '../model/submission.js';
import { Sandbox } from '../realm/sandbox.js';
import { QuestionFault } from './fault.js';
import { findLeaks } from './leaked-state.js';
import { hasFailed, runTests } from './run-tests.js';
import { Runner } from './runner.js';
import { casesOf, type QuestionRun, type Judged, judgeCases } from './trials.js';
import type { PlanRuntime } from './plan-runtime.js';

/** A mutant, and the questions to try it on. */
export interface MutantTrial {
  mutant: Pick<Mutant, 'file' | 'text'>;
  questions: TestedPlan[];
}

/** A process keeps every module that it was sent, so it is replaced now and then. */
const MUTANTS_PER_PROCESS = 60;
const MOST_PROCESSES = 8;
/** Most mutants fail at once, so the batches of cases start small. */
const BATCH = { first: 3, growth: 4 };

async function examinationsOf(
  workshop: PlanRuntime,
  sources: SourceFile[],
  sandbox: Sandbox,
  { mutant, questions }: MutantTrial,
): Promise<QuestionRun[]> {
  const { groundwork, machinery } = workshop;
  const { modules, scope, findings } = await machinery.compiler.run('compileSubmission', {
    files: sources
      .filter(({ path }) => !isTestFile(path))
      .map((file) => (file.path === mutant.file ? { ...file, text: mutant.text } : file)),
    needs: questions.map(({ need }) => need),
    settings: groundwork.settings,
    starter: [],
    solution: { files: groundwork.solutionFiles, names: groundwork.solutionNames },
    types: 'skip',
  });
  return questions.map((question, index) => {
    const tools = workshop.toolsFor(question);
    const code = { modules, scope: [...scope, ...(findings[index]?.scope ?? [])], program: findings[index]?.program };
    const context = { groundwork, question, snippets: tools.snippets };
    const student = new Runner(sandbox, code, context, { comparesOutput: question.comparison.prints !== false });
    return { ...tools, question, student };
  });
}

/** Does `work` on each mutant's examinations, one for each of its questions. `sources` are the reference folder's. */
export async function examineMutants<CaseRun extends MutantTrial, Result>(
  workshop: PlanRuntime,
  sources: SourceFile[],
  trials: CaseRun[],
  work: (examinations: QuestionRun[], trial: CaseRun) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = [...trials.entries()];
  const runLane = async (): Promise<void> => {
    while (waiting.length > 0) {
      const sandbox = new Sandbox(workshop.machinery.launcher).warmUp();
      try {
        for (let left = MUTANTS_PER_PROCESS; left > 0 && waiting.length > 0; left--) {
          const [index, trial] = waiting.shift() as [number, CaseRun];
          results[index] = await work(await examinationsOf(workshop, sources, sandbox, trial), trial);
        }
      } finally {
        await sandbox.close();
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MOST_PROCESSES) }, runLane));
  return results;
}

/** The first case that fails, if any does. No `uses` is borrowed. */
export async function firstFailure(examination: QuestionRun): Promise<Judged | undefined> {
  const { question } = examination;
  if (question.chance) {
    const runs = await runTests({ ...examination, question: { ...question, allOrNothing: true } });
    return runs.find(hasFailed)?.telling;
  }
  const cases = casesOf(question);
  // A suite runs whole, however few of its tests are asked for.
  const first = question.suites.length > 0 ? cases.length : BATCH.first;
  for (let done = 0, size = first; done < cases.length; size *= BATCH.growth) {
    const judged = await judgeCases(examination, cases.slice(done, done + size), { endsAtLimit: true });
    const failure = judged.find(({ verdict }) => verdict.kind === 'failed');
    if (failure) return failure;
    done += judged.length;
  }
  return undefined;
}

async function fails(examination: QuestionRun): Promise<boolean> {
  try {
    if (await firstFailure(examination)) return true;
    return (await findLeaks(examination, examination.question.tests)).length > 0;
  } catch (error) {
    // An answer that breaks the checker gets no mark.
    if (error instanceof QuestionFault) return true;
    throw error;
  }
}

/** For each mutant, the ids of those of its questions that it fails. */
export function exposedBy(workshop: PlanRuntime, sources: SourceFile[], trials: MutantTrial[]): Promise<string[][]> {
  return examineMutants(workshop, sources, trials, async (examinations) => {
    const ids: string[] = [];
    for (const examination of examinations) if (await fails(examination)) ids.push(examination.question.id);
    return ids;
  });
}
