// How much a case may spend. docs/reference/submissions.md lists the limits.
import type { Observation } from '../model/observation.js';
import type { RunConfig } from '../model/plan.js';

export const LEAST_STEPS = 10_000_000;
const STEPS_PER_REFERENCE_STEP = 100;

/** What the reference itself may spend on a fixed test. */
export const REFERENCE_LIMITS = { steps: 1_000_000_000, outputKb: 16_384 };

const LEAST_OUTPUT_KB = 1_024;
const OUTPUT_PER_REFERENCE_OUTPUT = 10;

export function stepsFor({ limits }: RunConfig, expected: Observation): number {
  return limits.steps ?? Math.max(LEAST_STEPS, STEPS_PER_REFERENCE_STEP * expected.steps);
}

/** A drawn input on which the reference spends more than this is drawn again. */
export function drawingSteps({ limits }: RunConfig, fixed: Observation[]): number {
  return limits.steps ?? fixed.reduce((most, { steps }) => Math.max(most, 10 * steps), LEAST_STEPS);
}

export function outputKbFor(expected: Observation[]): number {
  const longest = expected.reduce((most, { printed }) => Math.max(most, printed.length), 0);
  return Math.max(LEAST_OUTPUT_KB, Math.ceil((OUTPUT_PER_REFERENCE_OUTPUT * longest) / 1024));
}
