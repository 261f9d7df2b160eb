// The keys with which Moodle asks for marks. A key opens one assignment, and only its hash is stored.
import { randomBytes } from 'node:crypto';
import { digestOfBytes } from '../../files/digest.js';
import type { Database } from '../database.js';

export const newKey = (): string => randomBytes(24).toString('hex');

export function saveKey(database: Database, assignment: string, key: string): void {
  database.run('INSERT INTO jobe_keys VALUES (?, ?)', digestOfBytes(key), assignment);
}

/** Gives how many keys there were. */
export function revokeKeys(database: Database, assignment: string): number {
  return database.run('DELETE FROM jobe_keys WHERE assignment = ?', assignment).changes;
}

export function assignmentOpenedBy(database: Database, key: string): string | undefined {
  return database.get<{ assignment: string }>('SELECT assignment FROM jobe_keys WHERE hash = ?', digestOfBytes(key))
    ?.assignment;
}
