// The judge compares what the reference and a submission did on one case, and gives a verdict. It runs no code. A
// failed verdict holds the report that the student reads. If the case was random, `cases/shrink.ts` then looks for a
// simpler input that fails with the same status, and each input that it tries is judged here too.
import type { Case } from '../model/case.js';
import type { CaseReport, Verdict } from '../model/results.js';
import { showCall } from '../model/show.js';
import type { CaseRun, JudgeSettings, Mismatch } from './case-run.js';
import { compareCall } from './compare-call.js';
import { compareClass } from './compare-class.js';
import { compareSuite } from './compare-endings.js';
import { LEFT_OVER_HINT } from './describe-leak.js';
import { describePassed } from './describe-passed.js';
import { sentences, showText } from './text.js';

export type { CheckerResult, JudgeSettings, CaseRun } from './case-run.js';

export function judgeCase(settings: JudgeSettings, run: CaseRun): Verdict {
  const mismatch = mismatchOf(settings, run);
  if (!mismatch) return { kind: 'passed' };
  const { status, ...details } = mismatch;
  const report = caseReport(settings, run.input, details);
  return status === 'undecided' ? { kind: 'undecided', report } : { kind: 'failed', status, report };
}

/** Describes a case, whether it passed or not. */
export function describeCase(settings: JudgeSettings, run: CaseRun): CaseReport {
  const verdict = judgeCase(settings, run);
  return verdict.kind === 'passed' ? caseReport(settings, run.input, describePassed(settings, run)) : verdict.report;
}

/** Returns the first way in which the submission differs from the reference, or undefined if the case passed. */
function mismatchOf(settings: JudgeSettings, run: CaseRun): Mismatch | undefined {
  const { input, expected, got, checks } = run;
  if (input.call.kind === 'suite') return compareSuite(settings, got.outcome);
  if (input.call.kind === 'class') return compareClass(settings, input.call, run);
  const first = compareCall(settings, input, expected, got, checks?.first);
  if (first && first.status !== 'undecided') return first;
  const second =
    expected.second && got.second && compareCall(settings, input, expected.second, got.second, checks?.second);
  return second && second.status !== 'undecided' ? inSecondCall(settings, input, second) : (first ?? second);
}

function inSecondCall({ subject }: JudgeSettings, input: Case, mismatch: Mismatch): Mismatch {
  const call = showCall(subject, input.call);
  return {
    ...mismatch,
    call: `${call};\n${call}; // the same call again`,
    message: sentences('The first call was right, but the second was not.', mismatch.message),
    hint: LEFT_OVER_HINT,
    afterEarlierCall: true,
  };
}

/** Completes a report with the case's call, standard input and files. */
export function caseReport(
  { subject }: JudgeSettings,
  { call, stdin, files }: Case,
  details: Omit<CaseReport, 'call'> & { call?: string },
): CaseReport {
  const { expected, got, aspect, message, hint, place, afterEarlierCall } = details;
  const report: CaseReport = { call: details.call ?? showCall(subject, call), expected, got, aspect };
  if (afterEarlierCall) report.afterEarlierCall = true;
  if (stdin) report.stdin = showText(stdin);
  if (files) report.files = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, showText(text)]));
  return { ...report, ...(message && { message }), ...(hint && { hint }), ...(place && { place }) };
}
