import type { Observation } from '../model/observation.js';
import { keyOf } from './values.js';

/** Equal for two observations that show the same behaviour. */
export function answerKey({ outcome, printed, argsAfter, written, moments }: Observation): string {
  return keyOf([outcome, printed, argsAfter, written, moments]);
}
