import type { ReadSuiteTypes } from '../../compile/types/read-suite-types.js';
import type { CompileSettings } from '../../model/needs.js';
import type { CompiledReference, PlannedQuestion, PlannedTest } from '../../model/plan.js';
import type { Question, RunnerName, SuiteTest } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';

/** How the project's own test command starts its runner. */
export interface RunnerCommand {
  runner: RunnerName;
  flags: string[];
  /** The flags for Node itself. */
  nodeFlags: string[];
  env: Record<string, string>;
  usesReactScripts: boolean;
}

/** What the questions of an assignment with a real runner share. */
export interface Project {
  command: RunnerCommand;
  /** The instructor's files, which are laid over a student's. The solution is never among them. */
  files: SourceFile[];
  /** Every file that a question names as a suite. */
  suites: string[];
  /** Where some tests are hidden: the paths of the files that hold nothing of those, and the files that had to be cut. */
  shown?: { paths: string[]; cut: SourceFile[] };
  /** A digest of the installed packages with which the reference ran. A kit has none. */
  packages?: string;
  /** Absent where no suite can check types. */
  types?: ProjectTypes;
}

export interface ProjectTypes {
  settings: CompileSettings;
  /** By the suite's file. */
  suites: Record<string, ReadSuiteTypes>;
}

export function projectOf({ shared }: CompiledReference, kind: string): Project {
  return shared?.[kind] as Project;
}

export interface RunLimits {
  /** CPU time for one test. */
  testMs: number;
  /** CPU time for each stretch outside tests, such as loading a suite. */
  loadMs: number;
  memoryMb: number;
  outputKb: number;
}

export type WrittenLimits = Partial<Pick<RunLimits, 'memoryMb' | 'outputKb'>>;

export interface ProjectSuiteQuestion extends Question {
  kind: 'project-suite';
  tests: SuiteTest[];
  allOrNothing: boolean;
  limits: WrittenLimits;
}

export interface ProjectTest extends PlannedTest {
  file: string;
  titles: string[];
  /** How many earlier tests of its file have the same titles. */
  repeat: number;
}

export interface ProjectSuitePlan extends PlannedQuestion {
  kind: 'project-suite';
  tests: ProjectTest[];
  allOrNothing: boolean;
  limits: RunLimits;
  /** Set for precheck, which runs the user's own code on a machine of any speed. */
  isPrecheck?: true;
}
