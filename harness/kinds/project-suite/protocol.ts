// What passes between Seedmark and the process in which a real test runner runs.
import type { RunnerName } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';

/** The process reads this from its standard input. */
export interface RunnerJob {
  runner: RunnerName;
  /** The options of the project's own test command, each with its dashes and its value. */
  flags: string[];
  /** Whether Jest is started by Create React App's `react-scripts`. */
  usesReactScripts: boolean;
  files: SourceFile[];
  /** The real folder of each package, by its name. */
  packages: [name: string, folder: string][];
  suites: string[];
  /** The tests that are not run, each named by its titles with spaces between them. */
  skip: string[];
  /** A secret that starts each line of results, so that nothing that a student's code prints is taken for one. */
  token: string;
}

export interface ReportedTest {
  /** The titles of the blocks around the test, and then its own. */
  titles: string[];
  status: 'passed' | 'failed' | 'skipped';
  /** The runner's own words, with the stack trace. */
  error?: string;
}

/** `file` is an absolute path. */
export type RunnerReport =
  { kind: 'started'; folder: string } | { kind: 'file'; file: string; tests: ReportedTest[]; error?: string };

/** Says where the run is, so that a hang or a crash can be blamed on one test. It decides no pass, so it needs no secret. */
export type Progress =
  | { kind: 'loaded'; file: string }
  | { kind: 'begin'; file: string; name: string }
  | { kind: 'end'; file: string; name: string };

export const PROGRESS_PREFIX = 'seedmark-progress ';
export const TOKEN_VARIABLE = 'SEEDMARK_REPORT_TOKEN';
export const SKIP_VARIABLE = 'SEEDMARK_SKIP';
