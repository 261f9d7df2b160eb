// The course as it is on the disk. An edit is taken up at the next request, and a broken one leaves the last good version.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listAssignments, readAssignment } from '../assignment/read-assignment.js';
import { lastResults } from '../batch/last-run.js';
import { reportsFolder } from '../batch/locations.js';
import { readOverrides } from '../batch/overrides.js';
import { SITE_FOLDER } from '../batch/sources/site-records.js';
import { StudentDirectory } from '../batch/students.js';
import { COURSE_LIMITS } from '../course/limits.js';
import { type Course, readCourse } from '../course/read-course.js';
import { digestOf } from '../files/digest.js';
import { resultsStamp } from '../files/results-history.js';
import { codeUnitOrder } from '../model/code-unit-order.js';
import { messageOf } from '../model/problem.js';
import type { Assignment } from '../model/spec.js';
import type { Timing } from '../policy/late-days.js';
import type { Database } from './database.js';
import type { People } from './people.js';
import type { ServedAssignment } from './served-assignment.js';

/** The disk is looked at no more often than this. */
const LOOK_EVERY_MS = 250;
/** How long a request waits for an edited assignment, before it is answered from the version before. */
const RELOAD_WAIT_MS = 5_000;

/** A fault in the instructor's files. `assignment` is absent where it concerns the whole course. */
export interface CourseProblem {
  assignment?: string;
  message: string;
}

interface Entry {
  stamp?: string;
  lookedAt: number;
  /** The last load that was started. It never rejects. */
  loading: Promise<void>;
  served?: ServedAssignment;
  problem?: string;
}

interface CatalogParts {
  database: Database;
  people: People;
  prepare(assignment: Assignment): Promise<ServedAssignment>;
  onLoaded(name: string): void;
  onProblem(text: string): void;
}

/** Something that changes whenever a file at or below the path does. */
function stampOf(
  path: string,
  isWanted: (name: string) => boolean,
  depth: number = COURSE_LIMITS.folderDepth,
): unknown {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory() || depth < 0) return [stats.ctimeMs, stats.size];
    const names = readdirSync(path).filter(isWanted);
    return names.map((name) => [name, stampOf(join(path, name), isWanted, depth - 1)]);
  } catch {
    // Reading the assignment says what is wrong.
    return null;
  }
}

export class Catalog {
  private readonly entries = new Map<string, Entry>();
  private names: string[] = [];
  private listedAt = 0;
  private listing = Promise.resolve();
  private courseProblem?: string;

  constructor(
    public course: Course,
    private readonly parts: CatalogParts,
  ) {}

  /** Gives undefined if the course has no such assignment, or no version of it has ever been good. */
  async get(name: string): Promise<ServedAssignment | undefined> {
    await this.list();
    if (!this.names.includes(name)) return undefined;
    const entry = this.refresh(name);
    const stopWaiting = new AbortController();
    const patience = entry.served ? [sleep(RELOAD_WAIT_MS, undefined, stopWaiting).catch(() => {})] : [];
    await Promise.race([entry.loading, ...patience]);
    stopWaiting.abort();
    return entry.served;
  }

  /** Takes up an edit that the site itself has made, without the usual delay. */
  async reload(name: string): Promise<void> {
    const entry = this.entries.get(name);
    if (!entry) return;
    entry.lookedAt = 0;
    await this.refresh(name).loading;
  }

  /** In the order of the due times. Those without one come last. */
  async all(): Promise<ServedAssignment[]> {
    await this.list();
    await Promise.all(this.names.map((name) => this.get(name)));
    return this.loaded();
  }

  /** The same, without a look at the disk. */
  loaded(): ServedAssignment[] {
    const instant = ({ assignment: { due } }: ServedAssignment): number =>
      due ? Date.parse(due) : Number.MAX_SAFE_INTEGER;
    return this.names
      .flatMap((name) => this.entries.get(name)?.served ?? [])
      .sort((a, b) => instant(a) - instant(b) || codeUnitOrder(a.name, b.name));
  }

  /** It is for staff alone, since a message may quote a hidden test. */
  async problems(): Promise<CourseProblem[]> {
    await this.all();
    return [undefined, ...this.names].flatMap((assignment) => {
      const message = assignment === undefined ? this.courseProblem : this.entries.get(assignment)?.problem;
      return message === undefined ? [] : { assignment, message };
    });
  }

  private list(): Promise<void> {
    if (Date.now() - this.listedAt < LOOK_EVERY_MS) return this.listing;
    this.listedAt = Date.now();
    const read = async (): Promise<undefined> => {
      this.names = await listAssignments(this.course.dir);
      this.course = await readCourse(this.course.dir);
    };
    this.listing = read()
      .catch(messageOf)
      .then((problem) => {
        if (problem !== undefined && problem !== this.courseProblem) this.parts.onProblem(problem);
        this.courseProblem = problem;
      });
    return this.listing;
  }

  private refresh(name: string): Entry {
    const entry = this.entries.get(name) ?? { lookedAt: 0, loading: Promise.resolve() };
    this.entries.set(name, entry);
    if (Date.now() - entry.lookedAt < LOOK_EVERY_MS) return entry;
    entry.lookedAt = Date.now();
    const stamp = this.stampOf(name);
    if (stamp !== entry.stamp) entry.loading = entry.loading.then(() => this.load(name, entry));
    entry.stamp = stamp;
    return entry;
  }

  private stampOf(name: string): string {
    const { dir } = this.course;
    const isSource = (file: string): boolean => file !== 'node_modules' && file !== '.git';
    const isOverrides = (file: string): boolean => file.toLowerCase() === `${name}.overrides.csv`.toLowerCase();
    return digestOf(
      ['questions', 'reference'].map((folder) => stampOf(join(dir, folder, name), isSource)),
      stampOf(join(dir, 'submissions'), isOverrides),
      this.course.lateDays !== undefined && [this.course.lateDays, resultsStamp(reportsFolder(dir, name))],
      // The overrides name students, who may be invited later.
      this.parts.database.get('SELECT count(*) FROM people'),
    );
  }

  private async load(name: string, entry: Entry): Promise<void> {
    const problems: string[] = [];
    const noting =
      (what: string) =>
      (error: unknown): undefined =>
        void problems.push(`${what}\n${messageOf(error)}`);
    const fresh = await this.fromDisk(name, entry.served).catch((error: unknown) => ({ error }));
    const served = 'error' in fresh ? (entry.served ?? (await this.lastGood(name).catch(() => undefined))) : fresh;
    if ('error' in fresh)
      noting(served ? `The last good version of ${name} is in use.` : `${name} is not served.`)(fresh.error);
    if (served) {
      const students = this.parts.people.students();
      // With no students here, the file is about a class that `grade` marks from a download.
      const read = await readOverrides(served.assignment, students).catch(
        students.length > 0 ? noting(`The overrides file of ${name} is not taken up.`) : () => undefined,
      );
      const markedElsewhere = await this.timesInReports(name).catch(
        noting(`The late days that ${name} took are unknown.`),
      );
      entry.served = {
        ...served,
        overrides: read?.overrides ?? entry.served?.overrides ?? served.overrides,
        markedElsewhere,
      };
      if (served.assignment.groups) problems.push(`${name} sets "groups", but on the site each student works alone.`);
      this.parts.onLoaded(name);
    }
    const problem = problems.join('\n') || undefined;
    if (problem !== undefined && problem !== entry.problem) this.parts.onProblem(problem);
    entry.problem = problem;
  }

  private async fromDisk(name: string, current?: ServedAssignment): Promise<ServedAssignment> {
    const assignment = await readAssignment(this.course.dir, name);
    const json = JSON.stringify(assignment);
    if (current && JSON.stringify(current.assignment) === json) return current;
    const served = await this.parts.prepare(assignment);
    this.parts.database.run('INSERT OR REPLACE INTO assignments VALUES (?, ?)', name, json);
    return served;
  }

  private async timesInReports(name: string): Promise<StudentDirectory<Timing> | undefined> {
    if (this.course.lateDays === undefined) return undefined;
    const results = await lastResults(reportsFolder(this.course.dir, name), name);
    if (!results || results.run.submissions === SITE_FOLDER) return undefined;
    return new StudentDirectory(
      results.students.map(({ id, otherIds, handedInAt, due, refusal }) => ({
        id,
        otherIds,
        handedInAt,
        due,
        refusal,
      })),
    );
  }

  /** The version that was served before the site was last stopped. */
  private async lastGood(name: string): Promise<ServedAssignment | undefined> {
    const row = this.parts.database.get<{ assignment: string }>('SELECT * FROM assignments WHERE name = ?', name);
    return row && this.parts.prepare({ ...(JSON.parse(row.assignment) as Assignment), courseDir: this.course.dir });
  }
}
