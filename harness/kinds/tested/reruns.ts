// Every reason for which a question's cases are run again, in the order in which marking meets them.
// The sandbox also repeats a request by itself, as after a process has died. Marking never sees that.
import { hasWrongForm } from '../../judge/compare-call.js';
import { sameObservation } from '../../judge/identical.js';
import { isMachineLimit, exceededLimit } from '../../model/observation.js';
import type { TestedPlan } from '../../model/plan.js';
import type { QuestionResult } from '../../model/results.js';
import type { JudgedCase, QuestionRun, StudentAnswer } from './question-run.js';

/**
 * 1. The code asked for input after the last line. That throws here, but in Node it is never answered, and a browser's
 * `prompt` gives null. The case is tried again in each of those ways, and passing in any way counts.
 */
export function failedAtEndOfInput(judged: JudgedCase): boolean {
  return judged.caseRun.got.ranOutOfInput === true && judged.verdict.kind === 'failed';
}

/** 2. A limit ends a batch of cases. If each test earns its own share, the tests that were not reached are run next. */
export function continuesAfterLimit({ allOrNothing }: TestedPlan): boolean {
  return !allOrNothing;
}

/**
 * 3. One run of a `chance` question says nothing about its odds, so the case is sampled many times. A limit, a checker's
 * refusal, a promise or a shared array is wrong at any odds, and needs no samples.
 */
export function needsOdds({ question }: QuestionRun, { verdict, caseRun }: JudgedCase): boolean {
  const isCrash = caseRun.got.outcome.kind === 'missing' || exceededLimit(caseRun.got) !== undefined;
  const isRefused = caseRun.checks?.first?.kind === 'refused';
  return verdict.kind !== 'failed' || !(isCrash || isRefused || hasWrongForm(question.comparison, caseRun));
}

/** 4. The code could keep state, and the reference keeps none. The cases that passed are run in a sequence on one load. */
export function couldLeak({ question, student }: QuestionRun): boolean {
  return question.isStateless === true && student.couldKeepState;
}

/** 5. The mistake may be in a function of the question's `uses`. The tests are run with the reference's version of it. */
export function overrideCouldHelp({ question, analysis }: StudentAnswer): boolean {
  return question.loan !== undefined && analysis.needsOverride && !analysis.isStub;
}

/** 6. A random case failed. Smaller inputs are tried. That would be too slow after the CPU or memory limit, or with odds. */
export function canShrink({ question }: QuestionRun, { caseRun, verdict }: JudgedCase): boolean {
  return verdict.kind === 'failed' && !question.chance && !isSlowLimit(exceededLimit(caseRun.got));
}

export function isSlowLimit(limit: ReturnType<typeof exceededLimit>): boolean {
  return limit === 'cpu' || limit === 'memory';
}

/** 7. The code did something other than what the reference did, so its report could hold a value that it saved from a
 * hidden case. The case is run again in a new realm. */
export function needsConfirming({ caseRun: { input, expected, got }, verdict }: JudgedCase): boolean {
  // A suite has a realm to itself.
  if (input.call.kind === 'suite') return false;
  const limit = exceededLimit(got);
  if (limit) return !isMachineLimit(limit) && (got.printed !== '' || got.moments !== undefined);
  return verdict.kind !== 'passed' || !sameObservation(expected, got);
}

/** 8. The verdict changed in that new realm, so another case caused it. All tests are run again, each case in its own realm. */
export function dependedOnOtherCases(before: JudgedCase, alone: JudgedCase): boolean {
  return alone.verdict.kind !== before.verdict.kind;
}

/**
 * 9. The question requires recursion, and the code has earned a mark. It is run with its recursive calls broken, and its
 * answers must change. Examples alone may never go past the base case, so precheck does not ask this.
 */
export function mustProveRecursion(question: TestedPlan, { mark }: QuestionResult): boolean {
  return question.recursionCheck !== undefined && !question.testsLeftOut && Boolean(mark);
}
