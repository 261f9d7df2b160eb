import type { Case } from '../model/case.js';
import type { Observation } from '../model/observation.js';
import type { Signature } from '../model/signature.js';
import type { TestedQuestion } from '../model/spec.js';
import { keyOf } from './values.js';

export interface ObservedCase {
  input: Case;
  expected: Observation;
}

export interface DrawnCase extends ObservedCase {
  /** What the generator drew. Empty for a case that no generator made. */
  tape: number[];
}

/** One random test, and all that its cases are drawn from. */
export interface Drawing {
  seed: string;
  question: TestedQuestion;
  /** The test's index in the question. */
  entry: number;
  signature?: Signature;
  /** The question's fixed tests. */
  fixed: ObservedCase[];
  /** Whether the reference's behaviour can be asked of a student. */
  usable: (expected: Observation) => boolean;
}

/** An input before it has a seed. Only a generator can choose one. */
export type Input = Omit<Case, 'seed'> & { seed?: number };

export interface CandidateInput {
  input: Input;
  tape: number[];
}

/** Why a random test cannot be drawn. `drawCases` adds the test's place. */
export class DrawError extends Error {}

/** Equal for two observations that show the same behaviour. */
export function answerKey({ outcome, printed, argsAfter, written, moments }: Observation): string {
  return keyOf([outcome, printed, argsAfter, written, moments]);
}
