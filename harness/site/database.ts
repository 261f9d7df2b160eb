// The site's SQLite database, in `site/` of the course. Other processes may open it while the site runs.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'libsql';
import { siteDatabase } from '../batch/sources/site-records.js';
import { InputError, messageOf } from '../model/problem.js';
import { MIGRATIONS } from './migrations.js';

type Parameter = string | number | null;

const BUSY_TIMEOUT_MS = 10_000;

export class Database {
  private readonly statements = new Map<string, Sqlite.Statement>();

  private lock?: Sqlite.Database;

  private constructor(
    private readonly sqlite: Sqlite.Database,
    private readonly file: string,
  ) {}

  /** Makes the database if the course has none, and brings its schema up to date. */
  static open(course: string, migrations = MIGRATIONS): Database {
    const file = siteDatabase(course);
    try {
      if (!existsSync(file)) {
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        writeFileSync(join(dirname(file), '.gitignore'), '*\n');
      }
      const sqlite = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
      // With FULL, a write is on the disk before its statement returns.
      sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
      const database = new Database(sqlite, file);
      database.transaction(() => database.migrate(migrations));
      return database;
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        `${file} cannot be opened: ${messageOf(error)}. Check that you may write to its folder. If the file is damaged, put a backup in its place.`,
      );
    }
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.statement(sql).all(parameters) as Row[];
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.all<Row>(sql, ...parameters)[0];
  }

  run(sql: string, ...parameters: Parameter[]): { changes: number; id: number } {
    const { changes, lastInsertRowid } = this.statement(sql).run(parameters);
    return { changes, id: Number(lastInsertRowid) };
  }

  /** Keeps all the writes of `work`, or none. A transaction inside another is part of the outer one. */
  transaction<Result>(work: () => Result): Result {
    return this.sqlite.inTransaction ? work() : this.sqlite.transaction(work).immediate();
  }

  setting(name: string): string | undefined {
    return this.get<{ value: string }>('SELECT value FROM settings WHERE name = ?', name)?.value;
  }

  setSetting(name: string, value: string): void {
    this.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, value);
  }

  /**
   * Two servers would each show marks that lack the other's attempts. The lock is a transaction in an empty database,
   * which the operating system ends however the process does.
   */
  claimForServing(): void {
    this.lock = new Sqlite(join(dirname(this.file), 'serving.lock'));
    try {
      this.lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    } catch {
      throw new InputError(`This course is being served already, at ${this.setting('url')}. Stop that site first.`);
    }
  }

  close(): void {
    this.lock?.close();
    this.sqlite.close();
  }

  private statement(sql: string): Sqlite.Statement {
    if (!this.statements.has(sql)) this.statements.set(sql, this.sqlite.prepare(sql));
    return this.statements.get(sql)!;
  }

  private migrate(migrations: string[]): void {
    const version = this.get<{ user_version: number }>('PRAGMA user_version')!.user_version;
    if (version > migrations.length)
      throw new InputError("A later version of Seedmark has written this course's site/ folder. Update Seedmark.");
    for (const step of migrations.slice(version)) this.sqlite.exec(step);
    if (version < migrations.length) this.sqlite.exec(`PRAGMA user_version = ${migrations.length}`);
  }
}
