// Everything that staff do on the site, with who, when and why. Rows are only added, and the last of its kind counts.
import type { Database } from '../database.js';
import { refusal } from '../refusal.js';
import type { Change, ChangeDetail, ChangeKind } from './api.js';

/** What a change is about. */
export interface Subject {
  assignment: string;
  student?: string;
  question?: string;
}

export interface Origin {
  /** The id of whoever makes the change. */
  by: string;
  why?: string;
}

type Row = Pick<Change, 'id' | 'student' | 'question' | 'by' | 'at' | 'why'> & { detail: string };

const MOST_RECENT = 100;

export class Changes {
  constructor(private readonly database: Database) {}

  add<Detail extends ChangeDetail>(subject: Subject, detail: Detail, { by, why = '' }: Origin): Change<Detail['kind']> {
    const { assignment, student = '', question = '' } = subject;
    const { id } = this.database.run(
      'INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[assignment, student, question, detail.kind, by, new Date().toISOString(), why, JSON.stringify(detail)],
    );
    return this.select<Detail['kind']>('changes.id = ?', id)[0]!;
  }

  /** Refuses a change whose maker has not seen the one that it replaces. `seen` is the id of the last that they saw. */
  checkSeen(subject: Subject, kind: ChangeKind, seen: number): void {
    const last = this.last(subject, kind);
    if (last && last.id > seen)
      throw refusal(409, `${last.by} changed this while you had it open, so your change was not saved.`);
  }

  last<Kind extends ChangeKind>(subject: Subject, kind: Kind): Change<Kind> | undefined {
    const { assignment, student = '', question = '' } = subject;
    return this.current<Kind>(
      'assignment = ? AND student = ? AND question = ? AND kind = ?',
      assignment,
      student,
      question,
      kind,
    )[0];
  }

  /** The last change of each kind to each of a student's questions. */
  inForce(assignment: string, student: string): Change[] {
    return this.current('assignment = ? AND student = ?', assignment, student);
  }

  /** The last marking of each student's answer to a question. */
  markings(assignment: string, question: string): Change<'marking'>[] {
    return this.current("assignment = ? AND question = ? AND kind = 'marking'", assignment, question);
  }

  /** The students about whom anything is stored. */
  students(assignment: string): string[] {
    const sql = "SELECT DISTINCT student FROM changes WHERE assignment = ? AND student != ''";
    return this.database.all<{ student: string }>(sql, assignment).map(({ student }) => student);
  }

  /** Newest first. */
  ofStudent(assignment: string, student: string): Change[] {
    return this.select('assignment = ? AND student = ?', assignment, student).reverse();
  }

  /** Newest first. Markings are left out, since every tick makes one. */
  recent(assignment: string): Change[] {
    const newest = `SELECT id FROM changes WHERE assignment = ? AND kind != 'marking' ORDER BY id DESC LIMIT ?`;
    return this.select(`changes.id IN (${newest})`, assignment, MOST_RECENT).reverse();
  }

  private current<Kind extends ChangeKind>(condition: string, ...parameters: string[]): Change<Kind>[] {
    const lasts = `SELECT max(id) FROM changes WHERE ${condition} GROUP BY student, question, kind`;
    return this.select(`changes.id IN (${lasts})`, ...parameters);
  }

  private select<Kind extends ChangeKind>(condition: string, ...parameters: (string | number)[]): Change<Kind>[] {
    const rows = this.database.all<Row>(
      `SELECT changes.id, student, question, coalesce(name, made_by) AS "by", made_at AS at, why, detail
       FROM changes JOIN people ON people.id = made_by WHERE ${condition} ORDER BY changes.id`,
      ...parameters,
    );
    return rows.map(({ detail, ...row }) => ({ ...JSON.parse(detail), ...row }) as Change<Kind>);
  }
}
