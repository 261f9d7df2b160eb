import type { PlannedQuestion } from '../../model/plan.js';
import type { Question } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';

export interface LintQuestion extends Question {
  kind: 'lint';
  /** The path of ESLint's configuration in the reference folder. */
  config: string;
  /** What each problem costs. */
  perProblem: number;
}

/** What ESLint runs with, whoever's code it lints. */
export interface LintSetup {
  config: string;
  /** The configuration with all that it imports, the settings of other tools, and the support files. */
  files: SourceFile[];
  /** A digest of the installed packages with which the reference was linted. A kit has none. */
  packages?: string;
}

export interface LintPlan extends PlannedQuestion {
  kind: 'lint';
  perProblem: number;
  setup: LintSetup;
  /** The files that students write, and that the configuration covers. */
  covered: string[];
  /** The instructor's other code, such as the helpers of suites. A student's copies of it are not linted. */
  given: string[];
}
