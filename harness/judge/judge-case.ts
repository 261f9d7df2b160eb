// The judge compares what the reference and a submission did on one case, and gives a verdict. It runs no code. A
// failed verdict holds the report that the student reads. If the case was random, `cases/shrink.ts` then looks for a
// simpler input that fails with the same status, and each input that it tries is judged here too.
import type { Case, ClassCall } from '../model/case.js';
import type { Observation } from '../model/observation.js';
import type { Aspect, CaseReport, Verdict } from '../model/results.js';
import { showAction, showArguments, showCall, showValue } from '../model/show.js';
import { isKind } from '../model/value.js';
import type { CaseRun, JudgeSettings, Mismatch } from './case-run.js';
import { compareCall } from './compare-call.js';
import { compareClass } from './compare-class.js';
import { LEFT_OVER_HINT } from './describe-leak.js';
import { compareSuite, showExpected, showOutcome, SUITE_PASSES } from './endings.js';
import { identical } from './identical.js';
import { changedFiles, printedByTest, showFile } from './output.js';
import { sentences, showText, trimmed } from './text.js';

export function judgeCase(settings: JudgeSettings, run: CaseRun): Verdict {
  const mismatch = mismatchOf(settings, run);
  if (!mismatch) return { kind: 'passed' };
  const { status, point, ...details } = mismatch;
  const report = caseReport(settings, run.input, details);
  return status === 'undecided' ? { kind: 'undecided', report } : { kind: 'failed', status, report, point };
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
    point: undefined,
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

/** A passed case shows the first of these aspects that has anything to show. */
const ASPECTS: Aspect[] = ['returned', 'error', 'printed', 'arguments', 'files'];

/** Returns Expected and Got for a case that passed. */
function describePassed(settings: JudgeSettings, run: CaseRun): Pick<CaseReport, 'aspect' | 'expected' | 'got'> {
  const { input, expected, got } = run;
  if (input.call.kind === 'suite') return { aspect: 'returned', expected: SUITE_PASSES, got: SUITE_PASSES };
  for (const aspect of ASPECTS) {
    const shown = showAspect(settings, input, expected, aspect);
    if (!shown) continue;
    const wanted = aspect === 'error' ? showExpected(expected.outcome, settings.comparison) : shown;
    return { aspect, expected: wanted, got: showAspect(settings, input, got, aspect) ?? shown };
  }
  if (input.call.kind === 'program') return { aspect: 'printed', expected: '', got: '' };
  return { aspect: 'returned', expected: showOutcome(expected.outcome), got: showOutcome(got.outcome) };
}

function showAspect(settings: JudgeSettings, input: Case, seen: Observation, aspect: Aspect): string | undefined {
  const { call, files } = input;
  const { outcome, argsAfter, argsBefore } = seen;
  if (aspect === 'returned') {
    if (call.kind === 'class') return showText(momentLines(settings, call, seen).join('\n'));
    return outcome.kind === 'returned' && !isKind(outcome.value, 'undefined') ? showValue(outcome.value) : undefined;
  }
  if (aspect === 'error') return outcome.kind === 'returned' ? undefined : showOutcome(outcome);
  if (aspect === 'printed') {
    if (settings.comparison.prints) return showText(trimmed(seen.printed));
    return call.kind === 'code' ? showText(trimmed(printedByTest(seen).text)) : undefined;
  }
  if (aspect === 'arguments') {
    const changed = argsAfter?.filter((arg, index) => !identical(arg, argsBefore?.[index]));
    return settings.comparison.args && changed ? showArguments(changed) : undefined;
  }
  const shown = [...changedFiles(files, seen)].map(([name, text]) =>
    text === null ? showFile(name, text) : `${name}:\n${trimmed(text)}`,
  );
  return showText(shown.join('\n\n'));
}

/** Returns a line for each call that returned a value or threw, and for the final value of each observed member. */
function momentLines({ subject }: JudgeSettings, call: ClassCall, { moments = [] }: Observation): string[] {
  const results = call.actions.flatMap((action, index) => {
    const outcome = moments[index + 1]?.outcome;
    const isSilent = !outcome || (outcome.kind === 'returned' && isKind(outcome.value, 'undefined'));
    return isSilent ? [] : `${showAction(subject, action)} → ${showOutcome(outcome)}`;
  });
  const members = (moments.at(-1)?.observed ?? []).map(
    ([member, outcome]) => `${showAction(subject, { kind: 'get', member })} → ${showOutcome(outcome)}`,
  );
  return [...results, ...members.filter((line) => line !== results.at(-1))];
}
