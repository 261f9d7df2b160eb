import { InputError } from '../model/problem.js';
import type { Results } from '../model/results.js';
import type { Environment, Platform, PlatformClient } from './platforms/platform.js';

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
  /** A fork's token may not comment. The job summary holds the report. */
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

export const DEFAULT_MAX_WAIT = 600;

export function checkOptions(options: PostOptions): void {
  const { to, pr = 1, maxWait = DEFAULT_MAX_WAIT } = options;
  if (!POST_PLATFORMS.includes(to)) throw new InputError(`--to takes ${POST_PLATFORMS.join(' or ')}.`);
  // A script's unset variable must not turn one student's report into the class summary.
  for (const name of ['student', 'roster', 'results'] as const) {
    if (options[name] === '') throw new InputError(`--${name} is empty. Give it a value, or leave it out.`);
  }
  if (!Number.isSafeInteger(pr) || pr < 1) throw new InputError("--pr takes a request's number, such as 12.");
  if (!(maxWait >= 0 && maxWait <= 86_400)) throw new InputError('--max-wait takes from 0 to 86400 seconds.');
}
