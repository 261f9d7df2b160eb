import type { CaseReport } from './results.js';
import type { Json } from './value.js';

/** A planted bug that a question's tests let through. */
export interface Survivor {
  /** Relative to the course. */
  file: string;
  line: number;
  /** The function, class or method that holds it. */
  within: string;
  kind: string;
  /** The changed lines and their neighbours, as in a unified diff. */
  diff: string;
  /** A test that would catch it, where the wider search found one. */
  test?: Record<string, Json>;
  /** What that test shows. */
  counterexample?: CaseReport;
  /** What that test has and no other does, such as "a negative amount". */
  untested?: string[];
  /** Whether right answers may differ on that test. `fix` does not add such a test. */
  mayBeUnfair?: boolean;
  /** Other questions on the same function that do catch it. */
  caughtBy?: string[];
}

export interface QuestionAudit {
  id: string;
  mutants: number;
  killed: number;
  survivors: Survivor[];
  /** The tests that `fix` added. */
  added: Record<string, Json>[];
}

export interface Audit {
  assignment: string;
  /** Each counts once here, however many questions reach it. */
  mutants: number;
  killed: number;
  /** Parts of the reference that no question reaches. They are not counted. */
  unreached: string[];
  questions: QuestionAudit[];
}
