import type { Results } from '../model/results.js';
import type { Environment } from './platforms/environment.js';
import type { Platform, PlatformClient } from './platforms/platform.js';

export const POST_PLATFORMS = ['github', 'gitlab'] as const;

export interface PostOptions {
  assignment: string;
  to: (typeof POST_PLATFORMS)[number];
  /** The course's folder. By default the current one. */
  course?: string;
  /** The folder that holds results.json. By default the course's `reports/<assignment>`. */
  results?: string;
  /** Posts this student's report. With neither this nor `roster`, the class summary is posted. */
  student?: string;
  /** A CSV file with a `repository` column. Each student's report goes to their own repository. */
  roster?: string;
  /** The number of the pull request or merge request. By default the job's own. */
  pr?: number;
  /** Shows counterexamples before the due time. */
  release?: boolean;
  /** Posts even to a roster's public repository, or to one that looks like another student's. */
  force?: boolean;
  /** Sends and writes nothing, and needs no token. */
  dryRun?: boolean;
  /** How many seconds one request may wait for rate limits. */
  maxWait?: number;
  /** The platform's variables. By default those of this process. */
  env?: Environment;
  /** This is called for each report as soon as its outcome is known. */
  onDelivery?: (delivery: Delivery) => void;
  /** This is called with each line that the Actions runner must read on standard output. */
  onAnnotation?: (line: string) => void;
  onNotice?: (text: string) => void;
}

/** A delivery says what happened to one report. `student` is absent for the class summary. */
export type Delivery = { student?: string } & (
  | { outcome: 'posted' | 'updated' | 'unchanged'; destination: string; url?: string }
  | { outcome: 'dry-run'; destination: string; body: string }
  /** The token may not comment: it is a fork's, or comments on commits are switched off. The job summary holds the report. */
  | { outcome: 'read-only'; destination: string }
  | { outcome: 'refused'; destination: string; reason: string }
  /** The roster gives no suitable repository for the student. */
  | { outcome: 'unaddressed'; reason: string }
);

export interface PostRun {
  options: PostOptions;
  results: Results;
  platform: Platform;
  /** A dry run has no client. */
  client?: PlatformClient;
}
