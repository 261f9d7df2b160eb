// Turns a failure into the counterexample that a student sees. The failing input is shrunk, and then confirmed in a
// realm that no other case has entered.
import type { Recipe } from '../../cases/recipe.js';
import { furtherInputs } from '../../cases/further-cases.js';
import { firstFailure, revealsHiddenTest, shrink, type ShrinkContext, skipping } from '../../cases/shrink.js';
import { isUsable } from '../../judge/reference-checks.js';
import { inputText } from '../../model/dropped-inputs.js';
import { exceededLimit } from '../../model/observation.js';
import type { PlannedCase } from '../../model/plan.js';
import type { RunOptions } from '../../realm/sandbox.js';
import { isShown } from '../test-list.js';
import { skippingDropped } from './dropped-cases.js';
import { judgeCases } from './judge-cases.js';
import type { JudgedCase, QuestionRun } from './question-run.js';
import { canShrink, needsConfirming, dependedOnOtherCases, isSlowLimit } from './reruns.js';
import { hasFailed, hasPassed, runTests, type TestRun } from './run-tests.js';

/** The most inputs that are tried in shrinking one failure. */
const SHRINK_BUDGET = 400;
/** Each run into the step limit is as slow as thousands of others, so shrinking stops after this many. */
const MOST_LIMITS = 3;

/** Runs the student's code on the inputs that `cases/` proposes, and keeps those that fail with the given status. */
function failureSearch(
  questionRun: QuestionRun,
  recipe: Recipe,
  { verdict }: JudgedCase,
): { context: ShrinkContext; failures: Map<PlannedCase, JudgedCase> } | undefined {
  const { reference } = questionRun;
  if (!reference || verdict.kind !== 'failed') return undefined;
  const failures = new Map<PlannedCase, JudgedCase>();
  let limitsLeft = MOST_LIMITS;
  const firstFailing = async (candidates: PlannedCase[]): Promise<number> => {
    if (limitsLeft <= 0) return -1;
    const judged = await judgeCases(questionRun, candidates, { endsAtLimit: true });
    const limit = judged.at(-1) && exceededLimit((judged.at(-1) as JudgedCase).caseRun.got);
    if (limit) limitsLeft = isSlowLimit(limit) ? 0 : limitsLeft - 1;
    // An input that fails in another way would not explain the question's status.
    const index = judged.findIndex((one) => one.verdict.kind === 'failed' && one.verdict.status === verdict.status);
    if (index >= 0) failures.set(candidates[index] as PlannedCase, judged[index] as JudgedCase);
    return index;
  };
  const context = { instructor: reference, usable: isUsable, budget: SHRINK_BUDGET };
  return { context: { ...context, firstFailing: skippingDropped(recipe, firstFailing) }, failures };
}

async function shrinkFailure(questionRun: QuestionRun, recipe: Recipe, failure: JudgedCase): Promise<JudgedCase> {
  const search = failureSearch(questionRun, recipe, failure);
  return search?.failures.get(await shrink(recipe, failure.planned, search.context)) ?? failure;
}

async function shrinkFailures(questionRun: QuestionRun, runs: TestRun[]): Promise<TestRun[]> {
  const shrunk: TestRun[] = [];
  for (const run of runs) {
    const { test, decidingCase } = run;
    const shrinks = decidingCase && test.recipe && !run.isLeak && canShrink(questionRun, decidingCase);
    shrunk.push(
      shrinks ? { test, decidingCase: await shrinkFailure(questionRun, test.recipe as Recipe, decidingCase) } : run,
    );
  }
  return shrunk;
}

/** Runs the cases that will be reported again, in new realms. It gives undefined if a verdict changes there. */
async function confirmInNewRealms(questionRun: QuestionRun, runs: TestRun[]): Promise<TestRun[] | undefined> {
  const firstFailure = runs.find(hasFailed);
  // The first failure gives the question its status, so it is confirmed even if it is hidden.
  const reported = runs.filter((run) => {
    const hasReport = hasFailed(run) ? isShown(run.test, false) : isShown(run.test, true) && run.test.kind !== 'random';
    return run.decidingCase && !run.isLeak && (hasReport || run === firstFailure) && needsConfirming(run.decidingCase);
  });
  // These passed cases are public, so they can share one realm.
  const [passes, failures] = [reported.filter(hasPassed), reported.filter(hasFailed)];
  const rerun = (some: TestRun[], realm: RunOptions['realm']): Promise<JudgedCase[]> =>
    judgeCases(
      questionRun,
      some.map(({ decidingCase }) => (decidingCase as JudgedCase).planned),
      { realm },
    );
  const again = [...(await rerun(failures, 'each')), ...(await rerun(passes, 'new'))];
  const replaced = new Map<TestRun, JudgedCase>();
  for (const [index, run] of [...failures, ...passes].entries()) {
    const [before, alone] = [run.decidingCase as JudgedCase, again[index] as JudgedCase];
    // A verdict on the odds rests on thousands of runs, and one more cannot change it.
    if (questionRun.question.chance) replaced.set(run, { ...alone, verdict: before.verdict });
    else if (dependedOnOtherCases(before, alone)) return undefined;
    else replaced.set(run, alone);
  }
  return runs.map((run) => ({ ...run, decidingCase: replaced.get(run) ?? run.decidingCase }));
}

/** A random case that is made from a hidden test counts for the mark, but is kept from the student as that test is. */
function hiddenIfSecret(run: TestRun): TestRun {
  const { test, decidingCase } = run;
  const isSecret =
    decidingCase &&
    test.recipe &&
    hasFailed(run) &&
    revealsHiddenTest(test.recipe as Recipe, decidingCase.planned.input);
  return isSecret ? { ...run, test: { ...test, display: 'hide' } } : run;
}

/** If a verdict changes when it is confirmed, the tests are run again with a realm for each case, and nothing is shrunk. */
export async function shrinkAndConfirm(questionRun: QuestionRun, runs: TestRun[]): Promise<TestRun[]> {
  const confirmed = await confirmInNewRealms(questionRun, await shrinkFailures(questionRun, runs));
  return (confirmed ?? (await runTests(questionRun, 'each'))).map(hiddenIfSecret);
}

/** Draws further inputs of a random test until one fails as `hidden` did, and shrinks it. No hidden input is tried. */
async function furtherFailure(
  questionRun: QuestionRun,
  recipe: Recipe,
  hidden: JudgedCase,
): Promise<JudgedCase | undefined> {
  const search = failureSearch(questionRun, recipe, hidden);
  if (!search) return undefined;
  const secret = questionRun.question.tests.filter((test) => test.kind !== 'random' && !isShown(test, false));
  const inputs = new Set(secret.flatMap(({ cases }) => cases.map(({ input }) => inputText(input))));
  const firstFailing = skipping(({ input }) => inputs.has(inputText(input)), search.context.firstFailing);
  const context = { ...search.context, firstFailing };
  const candidates = await furtherInputs(recipe, hidden.planned.input, context.instructor);
  const found = await firstFailure(recipe, candidates, context);
  if (!found) return undefined;
  const [alone] = await judgeCases(questionRun, [await shrink(recipe, found, context)], { realm: 'each' });
  return alone?.verdict.kind === 'failed' ? alone : undefined;
}

/** If only hidden tests failed, this looks for a failing case that the student may see. It does not count for the mark. */
export async function failureToShow(questionRun: QuestionRun, runs: TestRun[]): Promise<TestRun | undefined> {
  const failed = runs.filter(hasFailed);
  const hidden = failed[0]?.decidingCase;
  if (!hidden || !canShrink(questionRun, hidden)) return undefined;
  if (failed.some(({ test, isLeak }) => isLeak || isShown(test, false))) return undefined;
  for (const test of questionRun.question.tests.filter((one) => one.recipe && isShown(one, false))) {
    const decidingCase = await furtherFailure(questionRun, test.recipe as Recipe, hidden);
    if (decidingCase) return { test, decidingCase };
  }
  return undefined;
}
