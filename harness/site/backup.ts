import { chmodSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { siteDatabase } from '../batch/sources/site-records.js';
import { InputError, messageOf } from '../model/problem.js';
import { Database } from './database.js';
import type { BackupOptions } from './options.js';

/** Writes the database as it is at one instant. The site may be running. */
export function backUp({ course = '.', out }: BackupOptions): void {
  if (!existsSync(siteDatabase(course)))
    throw new InputError(`There is no ${siteDatabase(course)}, so this course has no site to back up. Check --course.`);
  if (existsSync(out))
    throw new InputError(`${out} is there already. Give --out a new name, so that no backup is lost.`);
  const database = Database.open(resolve(course));
  // A backup that is cut short must not look like a whole one.
  const partial = resolve(`${out}.partial`);
  try {
    mkdirSync(dirname(partial), { recursive: true });
    rmSync(partial, { force: true });
    database.run('VACUUM INTO ?', partial);
    chmodSync(partial, 0o600);
    renameSync(partial, out);
  } catch (error) {
    throw new InputError(`${out} cannot be written: ${messageOf(error)}. Give another --out.`);
  } finally {
    database.close();
  }
}
