import type { Case } from '../model/case.js';
import type { Limits, Observation } from '../model/observation.js';
import type { CaseReport, FailureStatus } from '../model/results.js';
import type { Comparison, Subject } from '../model/spec.js';

/** What a question holds its cases to. */
export interface JudgeSettings {
  subject?: Subject;
  comparison: Comparison;
  limits: Limits;
}

/** A checker's word on a returned value. `undecided`: the checker is not at hand, as in a kit. */
export type CheckerResult = { kind: 'accepted' } | { kind: 'refused'; message: string } | { kind: 'undecided' };

/** One case as the reference and a submission ran it. */
export interface CaseRun {
  input: Case;
  expected: Observation;
  got: Observation;
  /** `moments` is for a class's case, by the index of the moment. */
  checks?: { first?: CheckerResult; second?: CheckerResult; moments?: (CheckerResult | undefined)[] };
}

/** How a submission's case fell short. `call` is set where it is not simply the case's own. */
export interface Mismatch extends Omit<CaseReport, 'call' | 'stdin' | 'files'> {
  status: FailureStatus | 'undecided';
  message: string;
  call?: string;
}
