import type { Case } from '../model/case.js';
import type { Observation, ObservedCase } from '../model/observation.js';
import type { Signature } from '../model/signature.js';
import type { TestedQuestion } from '../model/spec.js';
import { isUndefined, type Value } from '../model/value.js';
import { keyOf } from './values.js';

export interface DrawnCase extends ObservedCase {
  /** The tape lists the numbers that the generator drew. It is empty if no generator made the case. */
  tape: number[];
}

/** A drawing names one random test, and holds everything that its cases are drawn from. */
export interface Drawing {
  seed: string;
  question: TestedQuestion;
  /** The test's index in the question. */
  entry: number;
  signature?: Signature;
  /** The question's fixed tests. */
  fixed: ObservedCase[];
  /** Says whether the reference's observation can serve as an expected result. */
  usable: (expected: Observation) => boolean;
}

/** An input gets its seed later, unless a generator has chosen one. */
export type Input = Omit<Case, 'seed'> & { seed?: number };

/** A candidate has been drawn or shrunk, but the reference has not run on it yet. */
export interface CandidateInput {
  input: Input;
  tape: number[];
}

/** This error says why a random test cannot be drawn. `drawCases` adds the test's place in its file. */
export class DrawError extends Error {}

/** Two observations have the same key if they show the same behaviour. */
export function answerKey({ outcome, printed, argsAfter, written, moments }: Observation): string {
  return keyOf([outcome, printed, argsAfter, written, moments]);
}

/** Returns the returned value. For a function that returns nothing, it returns the arguments and the printed text. */
export function resultOf({ outcome, argsAfter = [], printed }: Observation): Value {
  if (outcome.kind !== 'returned') return outcome.kind;
  return isUndefined(outcome.value) ? [argsAfter, printed] : outcome.value;
}
