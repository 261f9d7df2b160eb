// The messages between Seedmark and the process in which ESLint runs.
import type { SourceFile } from '../../model/submission.js';

/** Each reply starts with this, since a plugin may print lines of its own. */
export const REPLY_PREFIX = 'seedmark-lint ';

export interface LintJob {
  /** The paths of the files to lint. */
  paths: string[];
  /** Those of them that the answer needs. They are linted even where the configuration does not cover them. */
  needed: string[];
  /** A file that the configuration covers. A needed file that it does not cover is linted under this name. */
  standIn?: string;
  /** Every file of the submission that a rule may want to read. */
  files: SourceFile[];
}

export interface LintMessage {
  file: string;
  line?: number;
  message: string;
  /** Absent for a syntax error. */
  rule?: string;
}

export type LintReply =
  | { kind: 'linted'; covered: string[]; messages: LintMessage[]; canBeReused: boolean }
  | { kind: 'failed'; message: string };
