import type { Case } from '../model/case.js';
import type { Observation } from '../model/observation.js';
import { cutText, showValue } from '../model/show.js';
import type { Comparison } from '../model/spec.js';
import type { Value } from '../model/value.js';
import type { CheckerResult, JudgeSettings, Mismatch } from './case-run.js';
import { compareArguments, compareFiles } from './compare-effects.js';
import { compareEndings, FINISHES } from './compare-endings.js';
import { compareForm } from './compare-form.js';
import { differenceOf } from './compare-values.js';
import { describeDifference, showBoth } from './describe-difference.js';
import { nothingReturnedHint, textHolds, valueHint } from './hints.js';
import { comparePrinted } from './printed.js';
import { firstDifferingOffset, sentences, showText, trimmed } from './text.js';
import { isKind } from './value-facts.js';

/** These fields are observed both for a whole case and for one call of a method. */
export type CallObservation = Pick<Observation, 'outcome' | 'printed' | 'argsAfter' | 'isPromise' | 'shared'>;

/** Compares one run of a function, of a `code` test or of a program. */
export function compareCall(
  settings: JudgeSettings,
  { call, files }: Case,
  expected: Observation,
  got: Observation,
  check?: CheckerResult,
): Mismatch | undefined {
  const { comparison } = settings;
  const mismatch = compareResults(
    settings,
    { expected, got, check },
    () =>
      comparePrinted(comparison, call.kind === 'code', expected, got) ??
      compareArguments(comparison, call.kind === 'function' ? call.args : [], expected, got) ??
      compareFiles(comparison, files, expected, got),
  );
  return mismatch?.expected === FINISHES && comparison.prints ? withPrintedText(mismatch, expected, got) : mismatch;
}

/** If code that should print crashes or is stopped, the report adds its text, which shows how far it got. */
function withPrintedText(mismatch: Mismatch, expected: Observation, got: Observation): Mismatch {
  const [wanted, given] = [trimmed(expected.printed), trimmed(got.printed)];
  const focus = firstDifferingOffset(wanted, given);
  const soFar = given && `${showText(given, focus)}\n`;
  return wanted ? { ...mismatch, expected: showText(wanted, focus), got: `${soFar}(${mismatch.got})` } : mismatch;
}

/** Compares the endings, the returned values and the side effects, and picks the most useful mismatch. */
export function compareResults(
  settings: JudgeSettings,
  { expected, got, check }: { expected: CallObservation; got: CallObservation; check?: CheckerResult },
  compareEffects: () => Mismatch | undefined,
): Mismatch | undefined {
  const ending = compareEndings(settings, expected.outcome, got.outcome);
  if (ending) return ending;
  const inForm = compareForm(settings.comparison, expected, got);
  if (expected.outcome.kind !== 'returned' || got.outcome.kind !== 'returned') return compareEffects() ?? inForm;

  const [wanted, given] = [expected.outcome.value, got.outcome.value];
  const returned = compareReturned(settings.comparison, wanted, given, got, check);
  // If a function should return nothing, its side effects matter most, so they are reported first.
  if (returned?.status === 'wrong' && !isKind(wanted, 'undefined')) return returned;
  const effect = compareEffects();
  if (effect?.aspect === 'printed' && returned && textHolds(expected.printed, given) && !textHolds(got.printed, given))
    return { ...effect, hint: 'Your code returned the text instead of printing it. Use console.log.' };
  // Only marking can settle an undecided value, but a promise or a shared array is wrong whatever the value is.
  return effect ?? (returned?.status === 'wrong' ? returned : (inForm ?? returned));
}

function compareReturned(
  comparison: Comparison,
  expected: Value,
  given: Value,
  got: CallObservation,
  check?: CheckerResult,
): Mismatch | undefined {
  if (check?.kind === 'accepted') return undefined;
  const isNothing = isKind(given, 'undefined') && !isKind(expected, 'undefined');
  if (check?.kind === 'refused') {
    const shown = { expected: showValue(expected), got: showValue(given) };
    const hint = isNothing
      ? nothingReturnedHint(expected, got)
      : 'Other answers than the expected one can be right too.';
    return { status: 'wrong', aspect: 'returned', ...shown, message: cutText(check.message, 1_000), hint };
  }
  const difference = differenceOf(expected, given, comparison);
  if (!difference) return undefined;
  const found = { status: 'wrong', aspect: 'returned', ...showBoth(difference) } as const;
  if (check)
    return { ...found, status: 'undecided', message: 'Several answers can be right, so this is decided at marking.' };
  if (isKind(expected, 'undefined') && given !== null)
    return { ...found, message: 'Nothing should be returned here, but your code returned a value.' };
  if (isNothing)
    return { ...found, message: 'A value should be returned here.', hint: nothingReturnedHint(expected, got) };
  const viewed = comparison.view && `It is shown as the question's function \`${comparison.view}\` sees it.`;
  const message = sentences('The returned value is not as expected.', viewed, describeDifference(difference));
  return { ...found, message, hint: valueHint(difference, comparison) };
}
