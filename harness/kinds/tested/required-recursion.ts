// Required recursion must do the work. The code is run again with its recursive calls broken, and its answers must change.
import type { RecursionLimit, RecursiveCall } from '../../compile/recursion-limit.js';
import { sameObservation } from '../../judge/identical.js';
import type { Wanted } from '../../model/needs.js';
import type { Observation } from '../../model/observation.js';
import type { TestedPlan } from '../../model/plan.js';
import type { QuestionResult } from '../../model/results.js';
import type { SourceFile } from '../../model/submission.js';
import type { PlanRuntime } from '../plan-runtime.js';
import { settledResult } from '../results.js';
import { ordersFor } from './judge-cases.js';
import { casesOf, type QuestionRun, type StudentAnswer } from './question-run.js';
import type { Runner } from './runner.js';

interface RecursiveCode {
  runner: Runner;
  files: SourceFile[];
  calls: RecursiveCall[];
  uses: Wanted[];
  /** What the code did on the question's cases with nothing changed. */
  observed: Observation[];
}

/** How many cases come out differently under the limit. */
export async function casesChanged(
  { pools, compiledReference }: PlanRuntime,
  question: TestedPlan,
  { runner, observed, ...code }: RecursiveCode,
  limit: RecursionLimit,
): Promise<number> {
  const modules = await pools.compiler.run('limitRecursion', { ...code, settings: compiledReference.settings, limit });
  const cases = casesOf(question).slice(0, observed.length);
  const orders = ordersFor(question, cases).map((order) => ({ ...order, twice: false }));
  const again = await runner.withModules(modules).observe(orders, { endsAtLimit: true });
  return again.filter((one, index) => !sameObservation(one, observed[index] as Observation)).length;
}

/** A skipped call gives each truth value in turn, since either may happen to be the right answer. */
export const SKIPPING: RecursionLimit[] = [false, true].map((after) => ({ allowed: 1, after }));

const CHECKS = {
  runs: { limits: [{ allowed: 0, after: 'throw' } as const], reason: 'this recursive call never ran in any test' },
  matters: { limits: SKIPPING, reason: 'your code gives the same answers without this recursive call' },
};

/** The result of an answer whose recursion does no work. `questionRun` is the code that earned `result`. */
export async function brokenRecursion(
  { submission, question, analysis, own }: StudentAnswer,
  questionRun: QuestionRun,
  result: QuestionResult,
): Promise<QuestionResult | undefined> {
  const { student: runner, firstRun: observed = [] } = questionRun;
  const calls = analysis.recursiveCalls ?? [];
  const [first] = calls;
  if (!first || observed.length < casesOf(question).length) return undefined;
  // Recursion with a bug in it may well change nothing, and is still an honest attempt.
  const mustMatter = result.status === 'correct' && question.recursionCheck === 'matters';
  const { limits, reason } = CHECKS[mustMatter ? 'matters' : 'runs'];
  const code = {
    runner,
    files: submission.files,
    calls,
    uses: questionRun === own ? [] : question.need.uses,
    observed,
  };
  for (const limit of limits) if ((await casesChanged(submission.runtime, question, code, limit)) > 0) return undefined;
  const message = `This question asks you to use recursion, and ${reason}. Let the recursion work out the answer.`;
  return settledResult(question, 'rule-broken', { message, place: { file: first.file, line: first.line } });
}
