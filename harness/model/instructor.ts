import type { Case, DrawSource, Generated } from './case.js';
import type { Observation } from './observation.js';
import type { Value } from './value.js';

/** The reference folder's code, as one question reaches it. Each call takes a batch and answers in the same order. */
export interface Instructor {
  generate(generator: string, sources: DrawSource[]): Promise<Generated[]>;
  /** Runs a `where` function. A string is the message of what it threw. */
  satisfies(where: string, inputs: Value[][]): Promise<(boolean | string)[]>;
  /** Runs the reference's subject, and records `branches`. `steps` replaces the usual limit of a case. */
  observe(cases: Case[], limits?: { steps: number }): Promise<Observation[]>;
}
