// Replaces the verdicts of a `chance` question's single runs by verdicts on its odds, with as few samples as will do.
import type { OddsVerdict } from '../../judge/odds.js';
import type { Verdict } from '../../model/results.js';
import { judgeFirstRun } from './judge-cases.js';
import { canFollowAnother } from './leaked-state.js';
import { casesOf, type JudgedCase, type QuestionRun } from './question-run.js';
import { couldLeak, needsOdds } from './reruns.js';
import { carriesState, compareOdds, drawAlike, type SampleOptions } from './sampling.js';

function afterEarlierCalls(verdict: Verdict): Verdict {
  if (verdict.kind !== 'failed') return verdict;
  const hint =
    'The first call is right, but later calls depend on it. Draw the random number inside the function, and keep nothing in a variable outside it.';
  return { ...verdict, report: { ...verdict.report, hint, afterEarlierCall: true } };
}

/** A kit has no reference to compare odds with, so a different result is left undecided. */
function leftOpen({ verdict }: JudgedCase): Verdict {
  if (verdict.kind !== 'failed' || verdict.status !== 'wrong') return verdict;
  const message = 'The result is random, so it may differ from the example and still be right.';
  return { kind: 'undecided', report: { ...verdict.report, message, hint: undefined } };
}

/** With `endsAtFailure`, this stops at the first failure, and the remaining cases get no verdict. */
export async function oddsVerdicts(
  questionRun: QuestionRun,
  cases: JudgedCase[],
  endsAtFailure: boolean,
): Promise<Map<JudgedCase, Verdict>> {
  const { reference } = questionRun;
  if (!reference) return new Map(cases.map((one) => [one, leftOpen(one)]));
  const verdicts = new Map(cases.filter((one) => !needsOdds(questionRun, one)).map((one) => [one, one.verdict]));
  if (endsAtFailure && verdicts.size > 0) return verdicts;

  const open = cases.filter((one) => needsOdds(questionRun, one));
  const alike = await drawAlike(
    questionRun,
    open.map(({ planned }) => planned),
  );
  for (const one of open) if (alike.has(one.planned)) verdicts.set(one, { kind: 'passed' });
  // A second comparison is ten times the work, so it waits until every input has had its first.
  const pending = open.filter((one) => !verdicts.has(one)).map((one): [JudgedCase, SampleOptions] => [one, {}]);
  const leaksState = async ({ planned }: JudgedCase): Promise<boolean> =>
    couldLeak(questionRun) && canFollowAnother(planned) && carriesState(questionRun, planned);
  for (const [one, options] of pending) {
    const verdict: OddsVerdict = await compareOdds(questionRun, reference.runner, one.planned, options);
    const { closerLook } = verdict;
    if (options.closerLook === undefined && closerLook !== undefined) pending.push([one, { ...options, closerLook }]);
    else if (options.loadsOnce) verdicts.set(one, afterEarlierCalls(verdict));
    else if (verdict.kind === 'passed' && (await leaksState(one))) pending.push([one, { loadsOnce: true }]);
    else verdicts.set(one, verdict);
    if (endsAtFailure && verdict.kind === 'failed') break;
  }
  return verdicts;
}

/** Whether the code passes with no statistics, by giving the reference's results on the same random numbers. */
export async function drawsAllAlike(questionRun: QuestionRun): Promise<boolean> {
  const cases = casesOf(questionRun.question);
  const judged = await judgeFirstRun(questionRun);
  return (
    judged.every((one) => needsOdds(questionRun, one)) && (await drawAlike(questionRun, cases)).size === cases.length
  );
}
