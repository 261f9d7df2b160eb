// A student's requests for a second look at a mark, with the replies.
import type { Appeal } from './api.js';
import { AT_QUESTION, columnsOf, type QuestionKey } from './attempts.js';
import type { Database } from './database.js';

interface AppealRow {
  id: number;
  text: string;
  asked_at: string;
  reply: string | null;
  replied_at: string | null;
}

function appealOf({ id, text, asked_at, reply, replied_at }: AppealRow): Appeal {
  return { id, text, askedAt: asked_at, reply: reply === null ? undefined : { text: reply, at: replied_at! } };
}

export class Appeals {
  constructor(private readonly database: Database) {}

  add(key: QuestionKey, text: string): Appeal {
    const askedAt = new Date().toISOString();
    const sql = 'INSERT INTO appeals (assignment, person, question, text, asked_at) VALUES (?, ?, ?, ?, ?)';
    return { id: this.database.run(sql, ...columnsOf(key), text, askedAt).id, text, askedAt };
  }

  at(key: QuestionKey): Appeal[] {
    const rows = this.database.all<AppealRow>(
      `SELECT * FROM appeals WHERE ${AT_QUESTION} ORDER BY id`,
      ...columnsOf(key),
    );
    return rows.map(appealOf);
  }

  /** Every appeal about an assignment, oldest first. */
  about(assignment: string): (Appeal & { student: string; question: string })[] {
    return this.database
      .all<AppealRow & QuestionKey>('SELECT * FROM appeals WHERE assignment = ? ORDER BY id', assignment)
      .map((row) => ({ ...appealOf(row), student: row.person, question: row.question }));
  }

  reply(id: number, text: string, by: string): void {
    const sql = 'UPDATE appeals SET reply = ?, replied_by = ?, replied_at = ? WHERE id = ?';
    this.database.run(sql, text, by, new Date().toISOString(), id);
  }
}
