// What the staff's routes need of a request: the class and the student that it names, and the fields that bodies share.
import * as v from 'valibot';
import { InputError } from '../../model/problem.js';
import type { StudentResult } from '../../model/results.js';
import { SITE_LIMITS } from '../limits.js';
import { refusal } from '../refusal.js';
import { assignmentIn, type SiteContext } from '../requests.js';
import type { Site } from '../site.js';
import { downloadClass, siteClass, type StaffClass } from './classes.js';

export const CLASS_PATH = '/api/staff/:assignment/:source';

const MOST = SITE_LIMITS.staffTextCharacters;

export const TextSchema = v.pipe(v.string(), v.trim(), v.maxLength(MOST, `Write at most ${MOST} characters.`));
export const FilledTextSchema = v.pipe(TextSchema, v.nonEmpty('Fill this in.'));
export const OptionalTextSchema = v.optional(
  v.pipe(
    TextSchema,
    v.transform((text) => text || undefined),
  ),
);

/** The id of the last change that the sender has seen, or 0. */
export const SeenSchema = v.pipe(v.number(), v.integer());

/** Only staff may read such an error, since it may quote the instructor's files. */
export function asRefusal(error: unknown): never {
  throw error instanceof InputError ? refusal(409, error.message) : error;
}

export async function classIn(site: Site, c: SiteContext): Promise<StaffClass> {
  const served = await assignmentIn(site, c);
  const source = c.req.param('source');
  if (source === 'site') return siteClass(site, served);
  const found = source === 'download' ? await downloadClass(site, served).catch(asRefusal) : undefined;
  if (found) return found;
  throw refusal(404, `No download has been marked for this assignment. Run "seedmark grade ${served.name}" first.`);
}

export function studentIn({ results }: StaffClass, c: SiteContext): StudentResult {
  const student = results.students.find(({ id }) => id === c.req.param('student'));
  if (!student) throw refusal(404, 'This class has no such student.');
  return student;
}

export function checkMark(mark: number | null | undefined, most: number): void {
  if (typeof mark === 'number' && (mark < 0 || mark > most))
    throw refusal(400, `The mark ${mark} is out of range. Give one from 0 to ${most}.`);
}
