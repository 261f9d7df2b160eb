// The two kinds of class that staff work on: the site's own, and the one that `grade` last marked from a download.
import pLimit from 'p-limit';
import { describeDispute } from '../../batch/disputes/describe-dispute.js';
import { gradeCourse } from '../../batch/grade.js';
import { changedQuestions, lastResults, recordOf } from '../../batch/last-run.js';
import { reportsFolder } from '../../batch/locations.js';
import { emptyResults } from '../../batch/mark-class.js';
import { decisionsDigest, disagreements } from '../../batch/site-decisions.js';
import { SITE_FOLDER } from '../../batch/sources/site-records.js';
import { workDigest } from '../../batch/stored-marks.js';
import { resultsStamp } from '../../files/results-history.js';
import { LruMap } from '../../model/lru-map.js';
import type { Dispute, Results, StudentResult } from '../../model/results.js';
import type { SourceFile } from '../../model/submission.js';
import { replaceReports } from '../../report/write-reports.js';
import { StoredRecords } from '../records.js';
import type { ServedAssignment } from '../served-assignment.js';
import type { Site } from '../site.js';

export interface StaffClass {
  served: ServedAssignment;
  /** They hold the hidden tests, and the marks that are not released yet. */
  results: Results;
  /** The files that are marked by hand. */
  filesOf(student: StudentResult): SourceFile[];
  /** A digest of those files. */
  workOf(student: StudentResult): string;
  /** Whether a regrade could change the student's marks. */
  isOutdated(student: StudentResult): boolean;
  /** Whether no change to a question lowers a mark. */
  keepsHigher: boolean;
  disputes(): Promise<Dispute[]>;
  notices(): string[];
  /** Marks again what is out of date, and gives the new results of the students. */
  regrade(keepHigher: boolean): Promise<StudentResult[]>;
}

export function siteClass(site: Site, served: ServedAssignment): StaffClass {
  const { marks, attempts, checks, engine } = site;
  const { name, assignment, plan } = served;
  const students = marks.classOf(served);
  const workOf = (id: string): string => attempts.lastWork(name, id)?.digest ?? '';
  let outdated: Set<string> | undefined;
  return {
    served,
    results: { ...emptyResults(assignment, plan, { submissions: SITE_FOLDER, layout: '' }), students },
    filesOf({ id }) {
      const last = attempts.lastWork(name, id);
      return last ? attempts.workOf(last.id)!.files : [];
    },
    workOf: ({ id }) => workOf(id),
    isOutdated: ({ id }) => (outdated ??= attempts.peopleWithOutdated(plan)).has(id),
    keepsHigher: marks.decisions.rulesOf(assignment).keepHigher,
    disputes() {
      // Without their smallest cases, disputes are described from the stored results, and no code is run.
      const found = marks.disputesIn(served).map((dispute) => ({
        ...dispute,
        failures: dispute.failures.map((failure) => ({ ...failure, smallest: undefined })),
      }));
      return Promise.all(found.map((dispute) => describeDispute(dispute, plan, engine)));
    },
    notices() {
      const ids = students.map(({ id }) => id);
      const { overrides, notices } = marks.decisions.ofClass(assignment, ids, workOf);
      return [...notices, ...disagreements(served.overrides, overrides)];
    },
    async regrade() {
      const inTurn = pLimit(engine.concurrency);
      await Promise.all(students.map(({ id }) => inTurn(() => checks.regrade(served, id))));
      return marks.classOf(served);
    },
  };
}

/** The results of a large class are slow to read, and a marker asks for them at every key. */
const storedResults = new LruMap<string, { stamp?: string; results?: Results }>(8);
const workDigests = new WeakMap<StudentResult, string>();

/** Whether staff have changed something about the student since these results were made. */
export function lacksDecisions({ marks }: Site, { assignment }: ServedAssignment, student: StudentResult): boolean {
  return student.decisionsDigest !== decisionsDigest(marks.decisions.overridesOf(assignment, student.id, 'staff'));
}

/** Gives undefined unless the assignment's reports were made from a download. */
export async function downloadClass(site: Site, served: ServedAssignment): Promise<StaffClass | undefined> {
  const { name, assignment, plan } = served;
  const course = assignment.courseDir;
  const folder = reportsFolder(course, name);
  const stamp = resultsStamp(folder);
  if (storedResults.get(folder)?.stamp !== stamp)
    storedResults.set(folder, { stamp, results: await lastResults(folder, name) });
  const results = storedResults.get(folder)?.results;
  if (!results || results.run.submissions === SITE_FOLDER) return undefined;
  const keepsHigher =
    site.marks.decisions.rulesOf(assignment).keepHigher || results.students.every(({ keepHigher }) => keepHigher);
  return {
    served,
    results,
    filesOf: ({ files }) => files,
    workOf(student) {
      if (!workDigests.has(student)) workDigests.set(student, workDigest(student.files));
      return workDigests.get(student)!;
    },
    // With another seed, every question has another digest.
    isOutdated: (student) =>
      lacksDecisions(site, served, student) ||
      (results.seed === assignment.seed && changedQuestions(plan, recordOf(results, student.id)).length > 0),
    keepsHigher,
    disputes: async () => results.disputes ?? [],
    notices: () => results.notices,
    async regrade(keepHigher) {
      const records = new StoredRecords(course);
      const options = {
        course,
        assignment: name,
        seed: results.seed,
        release: results.released,
        // Where the class never had it, what `grade` was told for single students stays.
        keepHigher: keepHigher || keepsHigher ? keepHigher : undefined,
        signal: site.stopping,
      };
      const [graded] = await gradeCourse(options, replaceReports, records).finally(() => records.close());
      return graded!.results.students;
    },
  };
}
