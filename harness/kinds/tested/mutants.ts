// Runs copies of the reference that hold a bug. They are the instructor's own code, so many share one process, and
// each stops at its first failure.
import { availableParallelism } from 'node:os';
import type { Mutant } from '../../compile/mutants.js';
import type { StaticAnalysis } from '../../compile/static-analysis.js';
import type { TestedPlan } from '../../model/plan.js';
import { isTestFile, type SourceFile } from '../../model/submission.js';
import { Sandbox } from '../../realm/sandbox.js';
import type { PlanRuntime } from '../plan-runtime.js';
import { QuestionFault } from '../results.js';
import { judgeCases } from './judge-cases.js';
import { findLeaks } from './leaked-state.js';
import { casesOf, type JudgedCase, type QuestionRun, questionRunFor } from './question-run.js';
import { hasFailed, runTests } from './run-tests.js';

/** A mutant, and the questions to try it on. */
export interface MutantRun {
  mutant: Pick<Mutant, 'file' | 'text'>;
  questions: TestedPlan[];
}

/** A process keeps every module that it was sent, so it is replaced now and then. */
const MUTANTS_PER_PROCESS = 60;
const MOST_PROCESSES = 8;
/** Most mutants fail at once, so the batches of cases start small. */
const BATCH = { first: 3, growth: 4 };

async function questionRunsOf(
  runtime: PlanRuntime,
  sources: SourceFile[],
  sandbox: Sandbox,
  { mutant, questions }: MutantRun,
): Promise<QuestionRun[]> {
  const { compiledReference, pools } = runtime;
  const compiled = await pools.compiler.run('compileSubmission', {
    files: sources
      .filter(({ path }) => !isTestFile(path))
      .map((file) => (file.path === mutant.file ? { ...file, text: mutant.text } : file)),
    needs: questions.map(({ need }) => need),
    settings: compiledReference.settings,
    starter: [],
    solution: { files: compiledReference.solutionFiles, names: compiledReference.solutionNames },
    types: 'skip',
  });
  return questions.map((question, index) =>
    questionRunFor({ runtime, sandbox, compiled }, question, compiled.analyses[index] as StaticAnalysis),
  );
}

/** Does `work` for each mutant, with a `QuestionRun` for each of its questions. `sources` are the reference folder's. */
export async function runMutants<Asked extends MutantRun, Result>(
  runtime: PlanRuntime,
  sources: SourceFile[],
  mutants: Asked[],
  work: (questionRuns: QuestionRun[], mutant: Asked) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = [...mutants.entries()];
  const runLane = async (): Promise<void> => {
    while (waiting.length > 0) {
      const sandbox = new Sandbox(runtime.pools.launcher).warmUp();
      try {
        for (let left = MUTANTS_PER_PROCESS; left > 0 && waiting.length > 0; left--) {
          const [index, mutant] = waiting.shift() as [number, Asked];
          results[index] = await work(await questionRunsOf(runtime, sources, sandbox, mutant), mutant);
        }
      } finally {
        await sandbox.close();
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MOST_PROCESSES) }, runLane));
  return results;
}

/** The first case that fails, if any does. The reference's versions of `uses` are not tried. */
export async function firstFailure(questionRun: QuestionRun): Promise<JudgedCase | undefined> {
  const { question } = questionRun;
  if (question.chance) {
    const runs = await runTests({ ...questionRun, question: { ...question, allOrNothing: true } });
    return runs.find(hasFailed)?.decidingCase;
  }
  const cases = casesOf(question);
  // A suite runs whole, however few of its tests are asked for.
  const first = question.suites.length > 0 ? cases.length : BATCH.first;
  for (let done = 0, size = first; done < cases.length; size *= BATCH.growth) {
    const judged = await judgeCases(questionRun, cases.slice(done, done + size), { endsAtLimit: true });
    const failure = judged.find(({ verdict }) => verdict.kind === 'failed');
    if (failure) return failure;
    done += judged.length;
  }
  return undefined;
}

async function fails(questionRun: QuestionRun): Promise<boolean> {
  try {
    if (await firstFailure(questionRun)) return true;
    return (await findLeaks(questionRun, questionRun.question.tests)).length > 0;
  } catch (error) {
    // An answer that breaks the checker gets no mark.
    if (error instanceof QuestionFault) return true;
    throw error;
  }
}

/** For each mutant, the ids of those of its questions that it fails. */
export function exposedBy(runtime: PlanRuntime, sources: SourceFile[], mutants: MutantRun[]): Promise<string[][]> {
  return runMutants(runtime, sources, mutants, async (questionRuns) => {
    const ids: string[] = [];
    for (const questionRun of questionRuns) if (await fails(questionRun)) ids.push(questionRun.question.id);
    return ids;
  });
}
