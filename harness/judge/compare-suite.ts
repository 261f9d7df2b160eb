import type { Outcome } from '../model/observation.js';
import { cutText, showValue } from '../model/show.js';
import type { JudgeSettings, Mismatch } from './case-run.js';
import { differenceOf } from './compare-values.js';
import { showBoth } from './describe-difference.js';
import { badEnding, showOutcome } from './endings.js';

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
