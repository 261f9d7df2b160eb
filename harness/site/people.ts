// Who may use the site, and the tokens by which they are known. Only a token's hash is stored.
import { randomBytes } from 'node:crypto';
import { digestOfBytes } from '../files/digest.js';
import type { Person } from './api.js';
import type { Database } from './database.js';

export interface Member extends Person {
  /** Their other ids, logins and e-mail addresses. */
  otherIds: string[];
}

interface Row extends Pick<Person, 'id' | 'role'> {
  name: string | null;
  other_ids: string;
}

function memberOf({ id, name, role, other_ids }: Row): Member {
  return { id, name: name ?? undefined, role, otherIds: JSON.parse(other_ids) as string[] };
}

export class People {
  constructor(private readonly database: Database) {}

  /** Adds a person, or replaces what is known of them. */
  save({ id, name, role, otherIds }: Member): void {
    this.database.run(
      `INSERT INTO people VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET name = excluded.name, role = excluded.role, other_ids = excluded.other_ids`,
      id,
      name ?? null,
      role,
      JSON.stringify(otherIds),
    );
  }

  find(id: string): Member | undefined {
    return this.database.all<Row>('SELECT * FROM people WHERE id = ?', id).map(memberOf)[0];
  }

  all(): Member[] {
    return this.database.all<Row>('SELECT * FROM people ORDER BY id').map(memberOf);
  }

  students(): Member[] {
    return this.all().filter(({ role }) => role === 'student');
  }

  /** Makes a token. It ends after `lifetimeMs`, or when `parent` is revoked. Without either it lasts until it is revoked. */
  issueToken(person: string, { lifetimeMs, parent }: { lifetimeMs?: number; parent?: string } = {}): string {
    // Hexadecimal digits survive a spreadsheet, which would read a leading "-" as a formula.
    const token = `sm${randomBytes(24).toString('hex')}`;
    this.database.transaction(() => {
      this.database.run('DELETE FROM tokens WHERE person = ? AND expires_at < ?', person, new Date().toISOString());
      this.database.run(
        'INSERT INTO tokens VALUES (?, ?, ?, ?)',
        digestOfBytes(token),
        person,
        parent === undefined ? null : digestOfBytes(parent),
        lifetimeMs === undefined ? null : new Date(Date.now() + lifetimeMs).toISOString(),
      );
    });
    return token;
  }

  holderOf(token: string): Member | undefined {
    const rows = this.database.all<Row>(
      `SELECT people.* FROM tokens JOIN people ON people.id = person
       WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)`,
      digestOfBytes(token),
      new Date().toISOString(),
    );
    return rows.map(memberOf)[0];
  }

  /** Ends a session. A personal link does not expire, and is left as it is. */
  endSession(token: string): void {
    this.database.run('DELETE FROM tokens WHERE hash = ? AND expires_at IS NOT NULL', digestOfBytes(token));
  }

  /** Ends all of a person's links and sessions. Their work stays. */
  revoke(person: string): void {
    this.database.run('DELETE FROM tokens WHERE person = ?', person);
  }
}
