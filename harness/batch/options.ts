import { InputError } from '../model/problem.js';

/** Paths are relative to the current folder. */
export interface GradeOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  /** Default: every assignment that has submissions. */
  assignment?: string;
  /** A folder or zip. Default: those of the last run, or else `submissions/<assignment>` in the course. */
  submissions?: string;
  /** Marks the attempts that the site has stored. Later runs do so too, until one is given `submissions`. */
  site?: boolean;
  /** Replaces `reports/<assignment>`. When several assignments are marked, each gets a folder in it. */
  out?: string;
  /** Replaces the assignment's seed. */
  seed?: string;
  /** How many submissions to mark at once. Default: one for each core. */
  jobs?: number;
  /** False: neither read nor write the cache. */
  cache?: boolean;
  /** A CSV file of the students who should hand in. Default: that of the last run. */
  roster?: string;
  /** Marks without a roster, in this run and in later ones. */
  noRoster?: boolean;
  /** True: a change to a question lowers no mark, in this run and in later ones. False ends that. */
  keepHigher?: boolean;
  /** Marks the submissions even if they lack work that the last run marked, or seem to be another assignment's. */
  force?: boolean;
  /** Marks this student alone, and keeps the others' results from the last run. */
  student?: string;
  /** Shows the hidden tests in the students' reports. */
  release?: boolean;
  /** Refuses to mark without bubblewrap. */
  requireIsolation?: boolean;
  /** Lets a real test runner run students' code without bubblewrap, with all the rights of this user. */
  trustSubmissions?: boolean;
  /** The URL of a Redis server, whose workers then mark. */
  queue?: string;
  /** How many seconds to wait while no worker answers. */
  queueWait?: number;
  /** Stops the run. What was marked by then stays in the cache. */
  signal?: AbortSignal;
  onProgress?: (assignment: string, done: number, total: number) => void;
  /** Told what concerns this run and not its results, such as an assignment that is left out. */
  onNotice?: (text: string) => void;
}

export const DEFAULT_QUEUE_WAIT = 15;

/** Refuses a wrong call before any work is done. `assignments` are those that it asks for. */
export function checkOptions(options: GradeOptions, assignments: string[]): void {
  for (const name of ['submissions', 'out', 'roster', 'student', 'seed', 'queue'] as const) {
    if (options[name] === '') throw new InputError(`--${name} is empty. Give it a value, or leave it out.`);
  }
  if (options.site && options.submissions !== undefined)
    throw new InputError('--site and --submissions both say where the work is. Give one of them.');
  if (options.noRoster && options.roster !== undefined)
    throw new InputError('--roster and --no-roster are opposites. Give one of them.');
  if (!((options.queueWait ?? DEFAULT_QUEUE_WAIT) > 0))
    throw new InputError('--queue-wait takes a number of seconds above 0.');
  for (const name of ['submissions', 'student'] as const) {
    if (options[name] !== undefined && assignments.length > 1) {
      throw new InputError(
        `--${name} is about one assignment, and this course has ${assignments.length}: ${assignments.join(', ')}. ` +
          `Name one, as in "seedmark grade ${assignments[0]} --${name} ${options[name]}".`,
      );
    }
  }
}
