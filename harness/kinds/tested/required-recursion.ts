// Required recursion must do the work. The code is run again with its recursive calls broken, and its answers must change.
import type { RecursionLimit, RecursiveCall } from '../../compile/recursion-limit.js';
import { sameObservation } from '../../judge/identical.js';
import type { Wanted } from '../../model/needs.js';
import type { Observation } from '../../model/observation.js';
import type { TestedPlan } from '../../model/plan.js';
import type { SourceFile } from '../../model/submission.js';
import type { SubmissionRun } from '../submission-run.js';
import type { Marked } from './mark.js';
import { settledResult } from './result.js';
import type { Runner } from './runner.js';
import { casesOf, ordersFor } from './judge-cases.js';
import type { PlanRuntime } from '../plan-runtime.js';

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
  runs: { limits: [{ allowed: 0, after: 'throw' } as const], analysis: 'this recursive call never ran in any test' },
  matters: { limits: SKIPPING, analysis: 'your code gives the same answers without this recursive call' },
};

export async function requireRecursion(candidate: SubmissionRun, marked: Marked): Promise<Marked> {
  const { result, questionRun } = marked;
  // Examples alone may never go past the base case.
  if (!questionRun?.question.recursionCheck || questionRun.question.testsLeftOut || !result.mark) return marked;
  const { question, student: runner, firstRun: observed = [] } = questionRun;
  const calls = candidate.analysisOf(question).recursiveCalls ?? [];
  const [first] = calls;
  if (!first || observed.length < casesOf(question).length) return marked;
  // Recursion with a bug in it may well change nothing, and is still an honest attempt.
  const { limits, analysis } = CHECKS[result.status === 'correct' ? questionRun.question.recursionCheck : 'runs'];
  const uses = questionRun === candidate.questionRun(question) ? [] : question.need.uses;
  const code = { runner, files: candidate.files, calls, uses, observed };
  for (const limit of limits) if ((await casesChanged(candidate.runtime, question, code, limit)) > 0) return marked;
  const message = `This question asks you to use recursion, and ${analysis}. Let the recursion work out the answer.`;
  return { result: settledResult(question, 'rule-broken', { message, place: { file: first.file, line: first.line } }) };
}
