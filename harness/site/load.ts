import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { siteDatabase, type SiteRecords } from '../batch/sources/site-records.js';
import { InputError } from '../model/problem.js';

/** The copy of Seedmark in a kit has neither the site's code nor its packages. */
export async function loadSite(): Promise<typeof import('./index.js')> {
  try {
    return await import('./index.js');
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(
      'This copy of Seedmark has no site. A kit leaves it out, so run the command in the course. ' +
        'If this is the course, run "npm install" there, without --omit=optional.',
    );
  }
}

/** Gives undefined for a course that has never had a site. */
export async function openSiteRecords(course: string): Promise<SiteRecords | undefined> {
  return existsSync(siteDatabase(course)) ? new (await loadSite()).StoredRecords(resolve(course)) : undefined;
}
