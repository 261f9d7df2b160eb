// Gets a question's cases ready to be shown: failures are shrunk, and seen again in a realm that no other case entered.
import type { Recipe } from '../../cases/draw-cases.js';
import { revealsHiddenTest, shrink } from '../../cases/shrink.js';
import { isUsable, sameObservation } from '../../judge/reference-checks.js';
import { isMachineLimit, limitPassed } from '../../model/observation.js';
import type { PlannedCase, PlannedTest } from '../../model/plan.js';
import type { RunOptions } from '../../realm/sandbox.js';
import { skippingDropped } from './dropped-cases.js';
import { hasFailed, hasPassed, runTests, type TestRun } from './run-tests.js';
import { type QuestionRun, type JudgedCase, judgeCases } from './judge-cases.js';

/** The most inputs that are tried in shrinking one failure. */
const SHRINK_BUDGET = 400;
/** Each run into the step limit is as slow as thousands of others, so shrinking stops after this many. */
const MOST_LIMITS = 3;

export function isShown({ display }: PlannedTest, passed: boolean): boolean {
  return display === 'show' || display === (passed ? 'hide-if-fail' : 'hide-if-succeed');
}

async function smallest(questionRun: QuestionRun, recipe: Recipe, failure: JudgedCase): Promise<JudgedCase> {
  const { reference } = questionRun;
  const { verdict } = failure;
  const limit = limitPassed(failure.caseRun.got);
  if (!reference || verdict.kind !== 'failed' || limit === 'cpu' || limit === 'memory') return failure;
  const failures = new Map<PlannedCase, JudgedCase>();
  let limitsLeft = MOST_LIMITS;
  const firstFailing = async (candidates: PlannedCase[]): Promise<number> => {
    if (limitsLeft <= 0) return -1;
    const judged = await judgeCases(questionRun, candidates, { endsAtLimit: true });
    const passedLimit = judged.at(-1) && limitPassed((judged.at(-1) as JudgedCase).caseRun.got);
    if (passedLimit) limitsLeft = passedLimit === 'cpu' || passedLimit === 'memory' ? 0 : limitsLeft - 1;
    // A smaller input that fails in another way would not explain the question's status.
    const index = judged.findIndex((one) => one.verdict.kind === 'failed' && one.verdict.status === verdict.status);
    if (index >= 0) failures.set(candidates[index] as PlannedCase, judged[index] as JudgedCase);
    return index;
  };
  return (
    failures.get(
      await shrink(recipe, failure.planned, {
        instructor: reference,
        usable: isUsable,
        budget: SHRINK_BUDGET,
        firstFailing: skippingDropped(recipe, firstFailing),
      }),
    ) ?? failure
  );
}

/** Whether a case's report could hold anything that the code picked up in another case. */
function couldCarrySecrets({ caseRun: { input, expected, got }, verdict }: JudgedCase): boolean {
  // A suite has a realm to itself.
  if (input.call.kind === 'suite') return false;
  const limit = limitPassed(got);
  if (limit) return !isMachineLimit(limit) && (got.printed !== '' || got.moments !== undefined);
  return verdict.kind !== 'passed' || !sameObservation(expected, got);
}

async function shrinkFailures(questionRun: QuestionRun, runs: TestRun[]): Promise<TestRun[]> {
  const shrunk: TestRun[] = [];
  for (const run of runs) {
    const { test, shownCase } = run;
    const shrinks = shownCase && test.recipe && hasFailed(run) && !run.isLeak && !questionRun.question.chance;
    shrunk.push(shrinks ? { test, shownCase: await smallest(questionRun, test.recipe as Recipe, shownCase) } : run);
  }
  return shrunk;
}

/** Undefined if a failure does not repeat there, which shows that it was the work of another case. */
async function seenAlone(questionRun: QuestionRun, runs: TestRun[]): Promise<TestRun[] | undefined> {
  const firstFailure = runs.find(hasFailed);
  const doubted = runs.filter((run) => {
    const { test, shownCase, isLeak } = run;
    if (isLeak) return false;
    const isRead = isShown(test, !hasFailed(run)) && (hasFailed(run) || test.kind !== 'random');
    // Only a kit leaves a verdict open, and a kit has no secrets.
    return (
      shownCase?.verdict.kind !== 'undecided' &&
      shownCase &&
      (isRead || run === firstFailure) &&
      couldCarrySecrets(shownCase)
    );
  });
  // Passes are here only because they are shown, so they have no secret to tell each other.
  const [passes, failures] = [doubted.filter(hasPassed), doubted.filter(hasFailed)];
  const rerun = (some: TestRun[], realm: RunOptions['realm']): Promise<JudgedCase[]> =>
    judgeCases(
      questionRun,
      some.map(({ shownCase }) => (shownCase as JudgedCase).planned),
      { realm },
    );
  const again = [...(await rerun(failures, 'each')), ...(await rerun(passes, 'new'))];
  const replaced = new Map<TestRun, JudgedCase>();
  for (const [index, run] of [...failures, ...passes].entries()) {
    const [before, alone] = [run.shownCase as JudgedCase, again[index] as JudgedCase];
    // A verdict on the odds rests on thousands of runs, and one more cannot change it.
    if (questionRun.question.chance) replaced.set(run, { ...alone, verdict: before.verdict });
    else if (alone.verdict.kind === before.verdict.kind) replaced.set(run, alone);
    else return undefined;
  }
  return runs.map((run) => ({ ...run, shownCase: replaced.get(run) ?? run.shownCase }));
}

/** A random case that is made from a hidden test counts for the mark, but is kept from the student as that test is. */
function hiddenIfSecret(run: TestRun): TestRun {
  const { test, shownCase } = run;
  const isSecret =
    shownCase && test.recipe && hasFailed(run) && revealsHiddenTest(test.recipe as Recipe, shownCase.planned.input);
  return isSecret ? { ...run, test: { ...test, display: 'hide' } } : run;
}

export async function shrinkAndConfirm(questionRun: QuestionRun, runs: TestRun[]): Promise<TestRun[]> {
  const confirmed = await seenAlone(questionRun, await shrinkFailures(questionRun, runs));
  return (confirmed ?? (await runTests(questionRun, 'each'))).map(hiddenIfSecret);
}
