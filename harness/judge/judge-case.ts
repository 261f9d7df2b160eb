import type { Case } from '../model/case.js';
import type { CaseReport, Verdict } from '../model/results.js';
import { showCall } from '../model/show.js';
import { compareCall } from './compare-call.js';
import { compareClass } from './compare-class.js';
import { compareSuite } from './compare-suite.js';
import { LEFT_OVER_HINT } from './describe-leak.js';
import { describePassed } from './describe-passed.js';
import { sentences, showText } from './text.js';
import type { Mismatch, Terms, CaseRun } from './case-run.js';

export type { Check, Terms, CaseRun } from './case-run.js';

export function judgeCase(terms: Terms, trial: CaseRun): Verdict {
  const mismatch = mismatchOf(terms, trial);
  if (!mismatch) return { kind: 'passed' };
  const { status, ...details } = mismatch;
  const report = caseReport(terms, trial.input, details);
  return status === 'undecided' ? { kind: 'undecided', report } : { kind: 'failed', status, report };
}

/** A case in words, whether it passed or not. */
export function describeCase(terms: Terms, trial: CaseRun): CaseReport {
  const verdict = judgeCase(terms, trial);
  return verdict.kind === 'passed' ? caseReport(terms, trial.input, describePassed(terms, trial)) : verdict.report;
}

function mismatchOf(terms: Terms, trial: CaseRun): Mismatch | undefined {
  const { input, expected, got, checks } = trial;
  if (input.call.kind === 'suite') return compareSuite(terms, got.outcome);
  if (input.call.kind === 'class') return compareClass(terms, input.call, trial);
  const first = compareCall(terms, input, expected, got, checks?.first);
  if (first && first.status !== 'undecided') return first;
  const second =
    expected.second && got.second && compareCall(terms, input, expected.second, got.second, checks?.second);
  return second && second.status !== 'undecided' ? inSecondCall(terms, input, second) : (first ?? second);
}

function inSecondCall({ subject }: Terms, input: Case, mismatch: Mismatch): Mismatch {
  const call = showCall(subject, input.call);
  return {
    ...mismatch,
    call: `${call};\n${call}; // the same call again`,
    message: sentences('The first call was right, but the second was not.', mismatch.message),
    hint: LEFT_OVER_HINT,
    afterEarlierCall: true,
  };
}

/** Adds the case's input to what is said of it. */
export function caseReport(
  { subject }: Terms,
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
