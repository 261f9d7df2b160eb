// The platforms that are registered, and those of their courses that the site's staff have connected.
import { randomInt } from 'node:crypto';
import { LruMap } from '../../model/lru-map.js';
import type { Database } from '../database.js';
import { SITE_LIMITS } from '../limits.js';
import { refusal } from '../refusal.js';
import type { Registration } from './api.js';
import type { Launch } from './claims.js';

export interface Platform extends Registration {
  id: number;
}

export interface ConnectedCourse {
  id: number;
  platform: number;
  title: string;
}

/** It has no character that is easily taken for another. */
const CODE_ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';

const codeHalf = (): string => Array.from({ length: 4 }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');

export class Platforms {
  /** The courses that wait to be connected, by their codes. */
  private readonly waiting = new LruMap<string, { platform: number; launch: Launch }>(SITE_LIMITS.lti.waiting);

  constructor(private readonly database: Database) {}

  all(): Platform[] {
    return this.database.all<Platform>(
      `SELECT id, issuer, client_id AS clientId, auth_url AS authUrl, token_url AS tokenUrl, keys_url AS keysUrl
       FROM lti_platforms ORDER BY id`,
    );
  }

  find(id: number): Platform | undefined {
    return this.all().find((platform) => platform.id === id);
  }

  add({ issuer, clientId, authUrl, tokenUrl, keysUrl }: Registration): void {
    const sql = 'INSERT OR IGNORE INTO lti_platforms VALUES (NULL, ?, ?, ?, ?, ?)';
    if (this.database.run(sql, issuer, clientId, authUrl, tokenUrl, keysUrl).changes === 0)
      throw refusal(409, `${issuer} is registered with this client id already. To change it, remove it first.`);
  }

  remove(id: number): void {
    this.database.run('DELETE FROM lti_platforms WHERE id = ?', id);
  }

  courses(): ConnectedCourse[] {
    return this.database.all<ConnectedCourse>('SELECT id, platform, title FROM lti_courses ORDER BY id');
  }

  /** A course is connected for one deployment of the tool. A launch through any other finds nothing. */
  courseOf(platform: Platform, { deployment, context }: Launch): ConnectedCourse | undefined {
    return this.database.get<ConnectedCourse>(
      'SELECT id, platform, title FROM lti_courses WHERE platform = ? AND deployment = ? AND context = ?',
      platform.id,
      deployment,
      context.id,
    );
  }

  /** Staff connect a course by a code and not from a list, because any instructor can give their course any title. */
  codeFor(platform: Platform, launch: Launch): string {
    const halves = [codeHalf(), codeHalf()];
    this.waiting.set(halves.join(''), { platform: platform.id, launch });
    return halves.join('-');
  }

  connect(typed: string): void {
    const code = typed.toUpperCase().replace(/[^A-Z\d]/g, '');
    const found = this.waiting.get(code);
    if (!found || !this.find(found.platform))
      throw refusal(404, 'No course waits with this code. Open Seedmark in the course again, and use the new code.');
    this.waiting.delete(code);
    const { deployment, context } = found.launch;
    this.database.run(
      'INSERT OR IGNORE INTO lti_courses VALUES (NULL, ?, ?, ?, ?)',
      found.platform,
      deployment,
      context.id,
      context.title ?? context.id,
    );
  }

  disconnect(course: number): void {
    this.database.run('DELETE FROM lti_courses WHERE id = ?', course);
  }
}
