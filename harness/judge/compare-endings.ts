import type { Outcome, ThrownError } from '../model/observation.js';
import { cutText, showValue } from '../model/show.js';
import type { Comparison } from '../model/spec.js';
import type { JudgeSettings, Mismatch } from './case-run.js';
import { differenceOf } from './compare-values.js';
import { showBoth } from './describe-difference.js';
import { badEnding, showError, showOutcome } from './endings.js';
import { textHint } from './hints.js';
import { isKind, withArticle } from './value-facts.js';

export const FINISHES = 'finishes normally';

/** Says whether an error is a crash and not a deliberate `throw`. A crash never matches the reference's error. */
export function isUnintendedError({ origin, name }: ThrownError): boolean {
  return origin === 'sandbox' || (origin === 'engine' && (name === 'TypeError' || name === 'ReferenceError'));
}

/** Shows the reference's outcome, without the details of an error that are not compared. */
export function showExpected(expected: Outcome, { errorType, errorMessage }: Comparison): string {
  if (expected.kind === 'returned' && isKind(expected.value, 'undefined')) return FINISHES;
  if (expected.kind !== 'threw') return showOutcome(expected);
  const { name, message } = expected.error;
  if (errorType) return `throws ${errorMessage ? showError(expected.error) : withArticle(name)}`;
  return errorMessage ? `throws an error: ${cutText(message, 600)}` : 'throws an error';
}

/** Compares how two calls ended, but not what they returned. */
export function compareEndings(settings: JudgeSettings, expected: Outcome, got: Outcome): Mismatch | undefined {
  const mismatch = endingMismatch(settings, expected, got);
  if (!mismatch) return undefined;
  return { aspect: 'error', expected: showExpected(expected, settings.comparison), got: showOutcome(got), ...mismatch };
}

type EndingMismatch = Pick<Mismatch, 'status' | 'message' | 'hint' | 'place'>;

function endingMismatch(settings: JudgeSettings, expected: Outcome, got: Outcome): EndingMismatch | undefined {
  const { view } = settings.comparison;
  if (view && expected.kind === 'returned' && got.kind === 'threw' && isFromOutside(got.error)) {
    const message = `Your result is not of the expected form: the question's function \`${view}\` could not use it.`;
    return { status: 'wrong', message, hint: 'Check what the question asks you to return.' };
  }
  if (expected.kind === 'threw' && got.kind === 'threw') {
    if (!isUnintendedError(got.error)) return errorMismatch(settings.comparison, expected.error, got.error);
    const hint = 'An error is expected here, but it must come from a throw of your own. Check the input first.';
    return { ...badEnding(got, settings), ...(got.error.origin === 'engine' && { hint }) };
  }
  if (expected.kind === 'exited' && (got.kind === 'exited' || got.kind === 'returned')) {
    if (got.kind === 'exited' && got.code === expected.code) return undefined;
    return { status: 'wrong', message: `Your code should end the program with exit code ${expected.code} here.` };
  }
  if (got.kind !== 'returned') return badEnding(got, settings);
  if (expected.kind === 'returned') return undefined;
  return {
    status: 'wrong',
    message: 'Your code should throw an error here, but it did not.',
    hint: isKind(got.value, 'error') ? 'It returned the error. Write throw instead of return.' : undefined,
  };
}

/** Says whether the question's own code threw the error. An error from the submission's code has a place. */
function isFromOutside({ place, origin, name, ancestors }: ThrownError): boolean {
  return !place && origin !== 'sandbox' && [name, ...ancestors].includes('Error');
}

function errorMismatch(comparison: Comparison, expected: ThrownError, got: ThrownError): EndingMismatch | undefined {
  if (comparison.errorType && got.name !== expected.name && !got.ancestors.includes(expected.name)) {
    const message = `Your code should throw ${withArticle(expected.name)}, but it threw ${withArticle(cutText(got.name, 100))}.`;
    return { status: 'wrong', message, place: got.place };
  }
  if (comparison.errorMessage && got.message !== expected.message) {
    const message = 'Your code threw an error, as it should, but not with the expected message.';
    return { status: 'wrong', message, hint: textHint(expected.message, got.message), place: got.place };
  }
  return undefined;
}

export const SUITE_PASSES = 'the test passes';

/** A test of a suite makes its own comparisons, so it passes if it returns. */
export function compareSuite(settings: JudgeSettings, got: Outcome): Mismatch | undefined {
  if (got.kind === 'returned') return undefined;
  const error = got.kind === 'threw' && got.error.origin === 'code' ? got.error : undefined;
  if (!error || !(error.compared || [error.name, ...error.ancestors].includes('AssertionError')))
    return { aspect: 'error', expected: SUITE_PASSES, got: showOutcome(got), ...badEnding(got, settings) };

  const message = cutText(error.message, 1_000) || 'An assertion of this test failed.';
  const found = { status: 'wrong', aspect: 'returned', message, place: error.place } as const;
  if (!error.compared) return { ...found, expected: SUITE_PASSES, got: 'an assertion fails' };
  // A matcher need not ask for equality, so the two values may well be equal.
  const difference = differenceOf(error.compared.expected, error.compared.got);
  if (!difference)
    return { ...found, expected: showValue(error.compared.expected), got: showValue(error.compared.got) };
  return { ...found, ...showBoth(difference) };
}
