import type { Case } from '../model/case.js';
import type { Limits, Observation } from '../model/observation.js';
import type { CaseReport, FailurePoint, FailureStatus } from '../model/results.js';
import type { Comparison, Subject } from '../model/spec.js';

/** These settings of a question decide how its cases are judged. */
export interface JudgeSettings {
  subject?: Subject;
  comparison: Comparison;
  limits: Limits;
}

/** This is what a checker said about a returned value. It is `undecided` in a kit, which has no checker. */
export type CheckerResult = { kind: 'accepted' } | { kind: 'refused'; message: string } | { kind: 'undecided' };

/** A case run holds one input, what the reference did on it (`expected`) and what the submission did (`got`). */
export interface CaseRun {
  input: Case;
  expected: Observation;
  got: Observation;
  /** These are the checker's results for the first call, the repeated call, and each moment of a class's case. */
  checks?: { first?: CheckerResult; second?: CheckerResult; moments?: (CheckerResult | undefined)[] };
}

/** A mismatch says how a submission differs from the reference. `call` is set if it is not the case's own call. */
export interface Mismatch extends Omit<CaseReport, 'call' | 'stdin' | 'files'> {
  status: FailureStatus | 'undecided';
  message: string;
  call?: string;
  point?: FailurePoint;
}
