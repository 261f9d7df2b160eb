// What a student keeps between visits that has no part in a mark: drafts and flags.
import type { Answer, Draft } from './api.js';
import { AT_QUESTION, columnsOf, type QuestionKey } from './attempts.js';
import type { Database } from './database.js';
import { SITE_LIMITS } from './limits.js';
import type { ServedAssignment } from './served-assignment.js';

/** Questions that share their files share a draft. */
function draftKey({ name, sharesFiles }: ServedAssignment, person: string, question: string): string[] {
  return [name, person, sharesFiles ? '' : question];
}

export class Drafts {
  constructor(private readonly database: Database) {}

  save(served: ServedAssignment, person: string, question: string, answer: Answer): Draft {
    const savedAt = new Date().toISOString();
    const key = draftKey(served, person, question);
    this.database.run('INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)', ...key, savedAt, JSON.stringify(answer));
    return { ...answer, savedAt };
  }

  find(served: ServedAssignment, person: string, question: string): Draft | undefined {
    const row = this.database.get<{ saved_at: string; answer: string }>(
      `SELECT * FROM drafts WHERE ${AT_QUESTION}`,
      ...draftKey(served, person, question),
    );
    return row && { ...(JSON.parse(row.answer) as Answer), savedAt: row.saved_at };
  }

  /** A person's drafts that are small enough to lend, by the question's id. */
  byQuestion(assignment: string, person: string): Map<string, Answer> {
    const sql = `SELECT * FROM drafts
      WHERE assignment = ? AND person = ? AND question != '' AND octet_length(answer) <= ${SITE_LIMITS.lendingBytes}`;
    const rows = this.database.all<{ question: string; answer: string }>(sql, assignment, person);
    return new Map(rows.map(({ question, answer }) => [question, JSON.parse(answer) as Answer]));
  }

  setFlag(key: QuestionKey, flagged: boolean): void {
    const sql = flagged ? 'INSERT OR IGNORE INTO flags VALUES (?, ?, ?)' : `DELETE FROM flags WHERE ${AT_QUESTION}`;
    this.database.run(sql, ...columnsOf(key));
  }

  isFlagged(key: QuestionKey): boolean {
    return this.database.get(`SELECT 1 FROM flags WHERE ${AT_QUESTION}`, ...columnsOf(key)) !== undefined;
  }
}
