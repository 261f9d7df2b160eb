import type { Case } from '../model/case.js';
import type { Observation } from '../model/observation.js';
import type { Signature } from '../model/signature.js';
import type { ArgSchema, Subject, TestedQuestion } from '../model/spec.js';
import type { Answers } from './infer/answers.js';
import type { Domain } from './infer/domain.js';
import type { TieTest } from './infer/ties.js';

export interface Seen {
  input: Case;
  expected: Observation;
}

export interface DrawnCase extends Seen {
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
  fixed: Seen[];
  /** Whether the reference's behaviour can be asked of a student. */
  usable: (expected: Observation) => boolean;
}

/** Where a random test's inputs come from, as plain JSON. Shrinking needs nothing else. */
export type Recipe = { where?: string; subject: Subject['kind'] } & (
  | { kind: 'schema'; args: ArgSchema[] }
  | { kind: 'generator'; name: string }
  | { kind: 'inferred'; domain: Domain; answers: Answers; ties?: TieTest; secrets?: string[] }
);

/** An input before it has a seed. Only a generator can choose one. */
export type Input = Omit<Case, 'seed'> & { seed?: number };

export interface Candidate {
  input: Input;
  tape: number[];
}

/** Why a random test cannot be drawn. `drawCases` adds the test's place. */
export class DrawError extends Error {}
