// Every Check that has arrived. A row is written before marking starts, and its result is added afterwards.
import type { BorrowedCode } from '../compile/join-answers.js';
import { LruMap } from '../model/lru-map.js';
import type { Plan, PlannedQuestion } from '../model/plan.js';
import { type Diagnostic, exactMarkOf, type QuestionResult, type Wall } from '../model/results.js';
import type { Submission } from '../model/submission.js';
import type { Answer } from './api.js';
import type { Database } from './database.js';
import { SITE_LIMITS } from './limits.js';

/** One person's dealings with one question. */
export interface QuestionKey {
  assignment: string;
  person: string;
  question: string;
}

export const AT_QUESTION = 'assignment = ? AND person = ? AND question = ?';

export const columnsOf = ({ assignment, person, question }: QuestionKey): string[] => [assignment, person, question];

/** An answer as it is marked. */
export interface Work extends Omit<Submission, 'id'> {
  /** The code of other answers that stands at the top of the files. */
  borrowed: BorrowedCode[];
  /** Files that were renamed or left out. */
  notes: string[];
}

export interface MarkedAnswer {
  result: QuestionResult;
  diagnostics: Diagnostic[];
  walls: Wall[];
  /** Whether the student changed nothing in the files that they were given. */
  isUntouched?: boolean;
  /** The highest share of the marks that earlier versions of the question gave this answer. */
  earlierShare?: number;
}

export interface Attempt extends QuestionKey {
  id: number;
  arrivedAt: string;
  /** This and the next two are absent while the attempt is pending. */
  marked?: MarkedAnswer;
  workDigest?: string;
  questionDigest?: string;
  /** Whether a fault left it unmarked until after the student's next attempt. They were told that it does not count. */
  hadFault: boolean;
}

interface Row extends QuestionKey {
  id: number;
  arrived_at: string;
  work_digest: string | null;
  question_digest: string | null;
  had_fault: number;
  marked: string | null;
}

const SELECT =
  'SELECT id, assignment, person, question, arrived_at, work_digest, question_digest, had_fault, marked FROM attempts';

function attemptOf({ arrived_at, work_digest, question_digest, had_fault, marked, ...key }: Row): Attempt {
  return {
    ...key,
    arrivedAt: arrived_at,
    marked: marked === null ? undefined : (JSON.parse(marked) as MarkedAnswer),
    workDigest: work_digest ?? undefined,
    questionDigest: question_digest ?? undefined,
    hadFault: had_fault === 1,
  };
}

/** Whether marking it again could give another result: the question has changed, or it has no sound result yet. */
export function isOutdated({ questionDigest, marked }: Attempt, { digest }: PlannedQuestion): boolean {
  return questionDigest !== digest || marked?.result.status === 'not-marked';
}

/** The part of the question's marks that a result earns, from 0 to 1. */
export function shareOf(result: QuestionResult): number {
  return result.maxMark === 0 ? Number(result.status === 'correct') : (exactMarkOf(result) ?? 0) / result.maxMark;
}

/** What an attempt holds once it has been marked again. A fault or a busy machine never takes away its mark. */
export function markedAgain(attempt: Attempt, fresh: MarkedAnswer, { digest }: PlannedQuestion): Attempt {
  const { marked: old, questionDigest } = attempt;
  if (!old) return { ...attempt, marked: fresh, questionDigest: digest };
  const { result } = fresh;
  const isUnlucky = questionDigest === digest && result.unrepeatable && shareOf(result) < shareOf(old.result);
  if (result.status === 'not-marked' || isUnlucky) return attempt;
  const earlierShare = Math.max(old.earlierShare ?? 0, shareOf(old.result));
  return { ...attempt, marked: { ...fresh, isUntouched: old.isUntouched, earlierShare }, questionDigest: digest };
}

/** Every list is in the order of arrival. */
export class Attempts {
  /** Each Check reads all its sender's attempts several times, and parsing their results would take most of its time. */
  private readonly parsed = new LruMap<number, Attempt>(2_000);

  constructor(private readonly database: Database) {}

  add({ assignment, person, question }: QuestionKey, arrivedAt: string, answer: Answer): Attempt {
    const { id } = this.database.run(
      'INSERT INTO attempts (assignment, person, question, arrived_at, answer) VALUES (?, ?, ?, ?, ?)',
      assignment,
      person,
      question,
      arrivedAt,
      JSON.stringify(answer),
    );
    return { id, assignment, person, question, arrivedAt, hadFault: false };
  }

  saveMarked({ id, marked, workDigest, questionDigest, hadFault }: Required<Attempt>, work?: Work): void {
    this.database.run(
      `UPDATE attempts SET marked = ?, work_digest = ?, question_digest = ?, had_fault = ?, work = ? WHERE id = ?`,
      JSON.stringify(marked),
      workDigest,
      questionDigest,
      Number(hadFault),
      work ? JSON.stringify(work) : null,
      id,
    );
    this.parsed.delete(id);
  }

  remove(id: number): void {
    this.database.run('DELETE FROM attempts WHERE id = ?', id);
  }

  find(id: number): Attempt | undefined {
    return this.select('id = ?', id)[0];
  }

  at(key: QuestionKey): Attempt[] {
    return this.select(AT_QUESTION, ...columnsOf(key));
  }

  ofStudent(assignment: string, person: string): Attempt[] {
    return this.select('assignment = ? AND person = ?', assignment, person);
  }

  pending(): Attempt[] {
    return this.select('marked IS NULL');
  }

  /** What the student sent. */
  answerOf(id: number): Answer {
    return JSON.parse(this.database.get<{ answer: string }>('SELECT answer FROM attempts WHERE id = ?', id)!.answer);
  }

  /** What was marked. It is undefined while the attempt is pending. */
  workOf(id: number): Work | undefined {
    const work = this.database.get<{ work: string | null }>('SELECT work FROM attempts WHERE id = ?', id)?.work;
    return work ? (JSON.parse(work) as Work) : undefined;
  }

  /** The person's last Check that held an answer, or else their last. Staff mark its files by hand. */
  lastWork(assignment: string, person: string): { id: number; digest: string } | undefined {
    const lastWhere = (condition: string): { id: number; digest: string } | undefined =>
      this.database.get(
        `SELECT id, work_digest AS digest FROM attempts
         WHERE id IN (SELECT id FROM attempts WHERE assignment = ? AND person = ?) AND work IS NOT NULL AND ${condition}
         ORDER BY id DESC LIMIT 1`,
        assignment,
        person,
      );
    return (
      lastWhere("marked ->> '$.result.status' != 'missing' AND marked ->> '$.isUntouched' IS NOT TRUE") ??
      lastWhere('TRUE')
    );
  }

  /** The last answer to each question that the person sent before the attempt `before`, unless it is too large to lend. */
  lastAnswers(assignment: string, person: string, before = Number.MAX_SAFE_INTEGER): Map<string, Answer> {
    const rows = this.database.all<{ question: string; answer: string }>(
      `SELECT question, answer FROM attempts
       WHERE id IN (SELECT max(id) FROM attempts WHERE assignment = ? AND person = ? AND id < ? GROUP BY question)
       AND octet_length(answer) <= ${SITE_LIMITS.lendingBytes}`,
      assignment,
      person,
      before,
    );
    return new Map(rows.map(({ question, answer }) => [question, JSON.parse(answer) as Answer]));
  }

  studentsWhoAnswered(assignment: string): number {
    const sql = `SELECT count(DISTINCT person) AS students FROM attempts JOIN people ON people.id = person
                 WHERE assignment = ? AND role = 'student'`;
    return this.database.get<{ students: number }>(sql, assignment)!.students;
  }

  /** Those who have an attempt that was marked by an earlier version of its question. */
  peopleWithOutdated({ assignment, questions }: Plan): Set<string> {
    const rows = this.database.all<Pick<Row, 'person' | 'question' | 'question_digest'>>(
      'SELECT DISTINCT person, question, question_digest FROM attempts WHERE assignment = ? AND question_digest IS NOT NULL',
      assignment,
    );
    const outdated = rows.filter((row) =>
      questions.some(({ id, digest }) => id === row.question && digest !== row.question_digest),
    );
    return new Set(outdated.map(({ person }) => person));
  }

  questionsTried(assignment: string, person: string): number {
    const sql = 'SELECT count(DISTINCT question) AS tried FROM attempts WHERE assignment = ? AND person = ?';
    return this.database.get<{ tried: number }>(sql, assignment, person)!.tried;
  }

  /** How many attempts the person has stored at the question, and how many bytes in the whole assignment. */
  usage({ assignment, person, question }: QuestionKey): { attempts: number; bytes: number } {
    return this.database.get(
      `SELECT total(question = ?) AS attempts, total(octet_length(answer)) AS bytes
       FROM attempts WHERE assignment = ? AND person = ?`,
      question,
      assignment,
      person,
    )!;
  }

  private select(condition: string, ...parameters: (string | number)[]): Attempt[] {
    const rows = this.database.all<{ id: number }>(
      `SELECT id FROM attempts WHERE ${condition} ORDER BY id`,
      ...parameters,
    );
    return rows.flatMap(({ id }) => {
      const attempt = this.parsed.get(id) ?? this.database.all<Row>(`${SELECT} WHERE id = ?`, id).map(attemptOf)[0];
      if (attempt?.marked) this.parsed.set(id, attempt);
      return attempt ?? [];
    });
  }
}
