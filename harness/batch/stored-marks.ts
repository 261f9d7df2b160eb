// What the last run's marks mean for this run.
import { shortDigestOf } from '../files/digest.js';
import type { Plan } from '../model/plan.js';
import {
  type EarlierMark,
  exactMarkOf,
  type QuestionResult,
  type Results,
  roundedMark,
  type StudentResult,
} from '../model/results.js';
import { type SourceFile, withoutBytes } from '../model/submission.js';
import type { IdentifiedAttempt } from '../policy/keep-higher.js';
import { withoutHolds } from './disputes/hold.js';
import { changedQuestions, recordOf } from './last-run.js';

/** A result of this run that was set aside for the stored one. */
export interface UnusedResult {
  student: string;
  result: QuestionResult;
}

export function workDigest(files: SourceFile[]): string {
  return shortDigestOf(withoutBytes(files), 24);
}

/** The result as the tests gave it, before the policy changed its mark. */
function fromTests({ rawMark, earlierFailures: _, ...result }: QuestionResult): QuestionResult {
  return rawMark === undefined ? result : { ...result, ...roundedMark(rawMark, result.maxMark) };
}

/** What the tests gave each attempt, by the digest of its files. Of an earlier attempt, only the marks are stored. */
function resultsByWork(student: StudentResult): Map<string, QuestionResult[]> {
  const last = withoutHolds(student).questions.map(fromTests);
  const { attemptMarks } = student;
  if (!attemptMarks) return new Map([[workDigest(student.files), last]]);
  return new Map(
    attemptMarks.map((attempt) => {
      const results = attempt.questions.map(({ id, status, mark }, at): QuestionResult => {
        const { maxMark, total } = last[at]!;
        const details = attempt === attemptMarks.at(-1) ? last[at]! : { id, maxMark, tests: [], passed: 0, total };
        return { ...details, status, ...roundedMark(mark, maxMark) };
      });
      return [attempt.work, results];
    }),
  );
}

/** Besides a fault, a limit that depends on the machine spoils a result, if the same code has kept within it before. */
function isSpoilt(result: QuestionResult, stored: QuestionResult): boolean {
  if (stored.mark === null) return false;
  return result.status === 'not-marked' || (result.unrepeatable === true && (result.mark ?? 0) < stored.mark);
}

export class StoredMarks {
  private readonly students: Map<string, StudentResult>;
  private readonly classKeepsHigher: boolean;

  /** `keepHigher` is what this run was told, if anything. */
  constructor(
    private readonly last: Results | undefined,
    private readonly plan: Plan,
    private readonly keepHigher?: boolean,
  ) {
    const students = last?.students ?? [];
    this.students = new Map(students.map((student) => [student.id, student]));
    this.classKeepsHigher = students.length > 0 && students.every((student) => student.keepHigher);
  }

  keepsHigher(id: string): boolean {
    return this.keepHigher ?? this.students.get(id)?.keepHigher ?? this.classKeepsHigher;
  }

  earlierMarksOf(id: string): EarlierMark[] {
    const student = this.students.get(id);
    if (!student) return [];
    const fromLastRun = [...resultsByWork(student)].flatMap(([work, results]) =>
      results.map((result) => ({ work, question: result.id, mark: exactMarkOf(result) ?? 0, maxMark: result.maxMark })),
    );
    return [...fromLastRun, ...(student.earlierMarks ?? [])];
  }

  /** Where a fault spoilt a result, the stored one takes its place, if neither the work nor the question has changed. */
  replaceFaults(id: string, marked: IdentifiedAttempt[]): { attempts: IdentifiedAttempt[]; unused: UnusedResult[] } {
    const student = this.students.get(id);
    const unused: UnusedResult[] = [];
    if (!student) return { attempts: marked, unused };
    const changed = changedQuestions(this.plan, recordOf(this.last!, id));
    const byWork = resultsByWork(student);
    const attempts = marked.map((attempt) => {
      const valid = byWork.get(attempt.work)?.filter((stored) => !changed.includes(stored.id)) ?? [];
      const questions = attempt.questions.map((result) => {
        const stored = valid.find((one) => one.id === result.id);
        if (!stored || !isSpoilt(result, stored)) return result;
        unused.push({ student: id, result });
        return stored;
      });
      // A fault of the compiler leaves no diagnostics.
      const lostDiagnostics =
        unused.length > 0 && attempt.diagnostics.length === 0 && attempt.work === workDigest(student.files);
      return { ...attempt, questions, diagnostics: lostDiagnostics ? student.diagnostics : attempt.diagnostics };
    });
    return { attempts, unused };
  }
}
