// A plan is all that marking needs of an assignment, as plain JSON. `prepare` makes it once for a class.
// Kits store these keys, so a key keeps its name even where its type has been renamed.
import type { Case, TestKind } from './case.js';
import type { CompileSettings, Requirements, Wanted } from './needs.js';
import type { Limits, Observation } from './observation.js';
import type { Problem } from './problem.js';
import type { CompiledModule, ReferenceOverride, Scope, Snippet } from './program.js';
import type { Comparison, Display, QuestionHeading, Subject } from './spec.js';
import type { SourceFile } from './submission.js';
import type { CompiledSuite } from './suite.js';

/** The part of a plan that all questions share. */
export interface CompiledReference {
  settings: CompileSettings;
  typeErrors: 'warn' | 'fail';
  starter: SourceFile[];
  /** The reference's files that students write too. */
  solutionFiles: string[];
  /** The top-level names of those files. */
  solutionNames: Wanted[];
  support: { modules: CompiledModule[]; scope: Scope };
  packages: CompiledModule[];
  /** The whole reference folder, compiled. A kit has none. */
  reference?: { modules: CompiledModule[]; scope: Scope };
  /** Set if submissions are projects, whose files are marked as they are. It lists the files that students write. */
  projectFiles?: string[];
  /** For a project: the folder from which its installed packages are looked up. It is in no digest, so a course can move. */
  packageFolder?: string;
  /** What each kind's `prepareShared` gave, by the kind's name. A kit has what the kind's `publicPart` gave. */
  shared?: Record<string, unknown>;
}

/** What intake must know to read the submissions of a plan. */
export function intakeOptions({ solutionFiles, projectFiles, questions }: Plan): {
  expectedFiles: string[];
  asProject: boolean;
} {
  if (!projectFiles) return { expectedFiles: solutionFiles, asProject: false };
  return { expectedFiles: [...projectFiles, ...questions.flatMap(({ ownFile }) => ownFile ?? [])], asProject: true };
}

export interface Plan extends CompiledReference {
  assignment: string;
  /** A digest of everything that a submission's diagnostics depend on. */
  digest: string;
  questions: PlannedQuestion[];
  warnings: Warning[];
}

export interface Warning extends Problem {
  /** Marking can go on, but right answers are at risk, so `validate` refuses it. */
  isSerious?: true;
}

/** What the plan of every kind of question has. Each kind adds its own fields. */
export interface PlannedQuestion extends QuestionHeading {
  kind: string;
  /** In a project: a file that students write for this question, and that is no part of the solution. */
  ownFile?: string;
  /** A digest of everything in the plan that can change this question's result. */
  digest: string;
  /** What the compiler must look for in a submission, if the kind needs that. */
  need?: Requirements;
  /** The question's tests, if the kind is marked by tests. */
  tests?: PlannedTest<{ input: unknown }>[];
  /** How many tests were left out because they are not examples. */
  testsLeftOut?: number;
  /** How many cases those tests have, if a test of this kind can have several. */
  casesLeftOut?: number;
}

/** What a question's cases are run with. */
export interface RunConfig {
  subject?: Subject;
  need: Requirements;
  setup?: string;
  /** The compiled `setup`, `code` and `$ts` of its cases. */
  snippets: Snippet[];
  suites: CompiledSuite[];
  observe: string[];
  /** Set by `compare.fresh`. */
  notesSharing?: boolean;
  /** Without `steps`, each case has a budget that follows from the reference's. */
  limits: Omit<Limits, 'steps'> & { steps?: number };
  view?: ReferenceOverride & {
    name: string;
    /** Whether it holds part of the solution, and so must stay out of a kit. */ isSecret: boolean;
  };
  /** The reference's versions of `uses`. A kit has none. */
  loan?: ReferenceOverride;
  /** The file of the reference's program. */
  referenceProgram?: string;
}

export interface TestedPlan extends Omit<PlannedQuestion, 'need'>, RunConfig {
  kind: 'tested';
  tests: PlannedTest[];
  comparison: Comparison;
  allOrNothing: boolean;
  /** For a `chance` question: how many inputs share its false-alarm rate. */
  chance?: { inputs: number };
  /** Whether the reference's answers do not depend on earlier calls or other instances, so that a student's must not. */
  isStateless?: boolean;
  /** Where recursion is required, the tests can show either that it runs, or that it changes the answers. */
  recursionCheck?: 'runs' | 'matters';
}

export interface PlannedTest<KindOfCase = PlannedCase> {
  name: string;
  /** Whether the instructor gave the name. */
  isNamed: boolean;
  kind: TestKind;
  example: boolean;
  weight: number;
  display: Display;
  cases: KindOfCase[];
  /** For a random test: what `cases/` needs to shrink a failure. */
  recipe?: unknown;
  /** The reference's names that the test needs, and that students are not clearly asked to write. */
  unasked?: { name: string; mayBeAsked: boolean }[];
}

export interface PlannedCase {
  input: Case;
  expected: Observation;
  /** The record of the choices that a generator drew. Shrinking edits it and replays it. */
  tape: number[];
  /** For `chance`: a digest of what the reference did on the first streams of random numbers. */
  firstSamples?: string;
}
