// A custom run tries a student's code on their own call or input. Nothing is compared, and nothing is marked.
import type { CaseReport, Diagnostic } from './results.js';

export interface CustomInput {
  /** Statements whose last expression is the result. Without any, the student's file runs as a program. */
  code?: string;
  stdin: string;
}

export interface CustomRun {
  printed: string;
  /** The last expression's value, as TypeScript. */
  value?: string;
  /** The files that the code wrote. */
  written: { path: string; text: string }[];
  /** Why the code did not start, or did not finish. */
  failure?: Pick<CaseReport, 'message' | 'hint' | 'place'>;
  /** The parts of the student's files that were left out. */
  diagnostics: Diagnostic[];
}
