import type { Limits } from '../../model/observation.js';
import type { PlannedQuestion } from '../../model/plan.js';
import type { CompiledModule, ReferenceOverride } from '../../model/program.js';
import type { Question } from '../../model/spec.js';
import type { Surface } from '../../model/suite.js';

export interface StudentTestsQuestion extends Question {
  kind: 'student-tests';
  file: string;
  /** Files of the reference folder, with folders expanded. Without them, the bugs are the audit's mutants. */
  bugs?: string[];
  limits: Partial<Limits>;
}

export interface StudentTestsPlan extends PlannedQuestion {
  kind: 'student-tests';
  file: string;
  surfaces: Surface[];
  limits: Limits;
  /** The reference, and the modules that each bug replaces in it. Precheck has neither. */
  targets?: { solution: ReferenceOverride; bugs: { name: string; modules: CompiledModule[] }[] };
}
