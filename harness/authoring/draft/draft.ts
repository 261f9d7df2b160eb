import type { CompileSettings } from '../../model/needs.js';
import type { RunnerName } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import type { Json } from '../../model/value.js';
import type { JsonObject } from '../spec-text.js';
import type { Files } from '../write-files.js';

/** A test that the solution's source suggests. Running the reference decides whether the test and its pin are kept. */
export interface DraftTest {
  test: JsonObject;
  /** The result that its `@example` states. */
  returns?: Json;
}

export interface Draft {
  /** The question's id is made from this, and notices call the question by it. */
  title: string;
  /** The question's fields, but for its tests. */
  fields: JsonObject;
  tests: DraftTest[];
  /** The source of the function that its `compare.view` names. */
  view?: string;
}

/** Questions by id. */
export type Specs = Map<string, JsonObject>;

/** Where the new assignment goes. */
export interface Target {
  name: string;
  courseDir: string;
}

/** How a project with suites is brought in. Paths in the project start from the folder that is named. */
export interface ProjectOptions {
  /** The folder that students start from. A file that is the same there is given to them. */
  starter?: string;
  /** The files and folders of the project that students are given. */
  given?: string[];
  /** Called where neither is set, with the files that the suites test. It returns those that students are given. */
  askGiven?: (files: string[]) => Promise<string[]>;
  /** Default: the built-in runner where it gives the same verdicts as the project's own, and else that one. */
  runner?: RunnerName | 'built-in';
  /** How deep the `describe` blocks lie that become questions. With 0, each file is one. Default: 1. */
  split?: number;
  /** Switches skipped tests on, in the copies of the suites. */
  unskip?: boolean;
}

/** What goes from a project into the reference folder. */
export interface ReferenceCopy {
  /** Absent for the built-in runner. */
  runner?: RunnerName;
  contents: Map<string, Buffer>;
  /** Those of `contents` that are text. */
  texts: SourceFile[];
  suites: string[];
  /** The files that marking takes from a student, unless they are given. */
  solution: string[];
  /** What assignment.json needs for the suites to run. */
  settings: JsonObject;
  compileSettings: CompileSettings;
}

/** All that `new` writes and says. */
export interface DraftedAssignment {
  reference: Files;
  settings: JsonObject;
  specs: Specs;
  /** The questions that the instructor must finish, by their paths in the assignment's folder of drafts. */
  drafts?: Files;
  runner?: RunnerName;
  choices?: string[];
  install?: string;
  notices: string[];
}
