// Finds files that seem meant as an assignment's overrides, but are not read because of their name or folder.
import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isFolder, namesIn } from '../course/read-folder.js';
import { nearest } from '../model/nearest.js';
import type { Assignment } from '../model/spec.js';

/** A larger file is judged by its name alone. */
const MOST_BYTES = 2 ** 20;

const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];

/** `Lab 1 overrides.csv` mentions `lab-1`, and `lab-10.csv` does not. */
const mentions = (file: string, assignment: string): boolean =>
  ` ${wordsOf(file).join(' ')} `.includes(` ${wordsOf(assignment).join(' ')} `);

function isNamedAsOverrides(name: string): boolean {
  const isSheet = /\.(csv|tsv|txt|xlsx?|ods|numbers|overr?ides?)$/i.test(name);
  return isSheet && wordsOf(name).some((word) => /over+ide/.test(word) || nearest(word, ['overrides']) !== undefined);
}

/** `hasHeader` says whether a file's contents start as an overrides file does. `used` is the path that is read. */
export function misplacedOverrides(
  { courseDir, name: assignment }: Assignment,
  used: string | undefined,
  hasHeader: (bytes: Uint8Array) => boolean,
): string[] {
  const others = namesIn(courseDir, 'questions').filter((name) => name !== assignment);
  // If a file mentions both "lab" and "lab-2", it is that of "lab-2".
  const isAnothers = (file: string): boolean =>
    others.some((other) => mentions(file, other) && (!mentions(file, assignment) || other.length > assignment.length));
  const seemsMeant = (path: string): boolean => {
    try {
      const stats = statSync(join(courseDir, path));
      if (!stats.isFile()) return false;
      if (isNamedAsOverrides(posix.basename(path))) return true;
      return /\.(csv|tsv)$/i.test(path) && stats.size <= MOST_BYTES && hasHeader(readFileSync(join(courseDir, path)));
    } catch {
      return false;
    }
  };
  const folders = ['.', 'submissions', ...['submissions', 'questions', 'reports'].map((top) => `${top}/${assignment}`)];
  const found = folders
    .filter((folder) => isFolder(join(courseDir, folder)))
    .flatMap((folder) => namesIn(courseDir, folder).map((name) => posix.join(folder, name)))
    .filter((path) => /\.[a-z]+$/i.test(path) && !/\.([cm]?[jt]sx?|json|zip)$/i.test(path))
    .filter((path) => path !== used && !isAnothers(path) && seemsMeant(path));
  const wayOut =
    used === undefined
      ? `To apply it, save it as CSV under the name submissions/${assignment}.overrides.csv.`
      : `Only ${used} is, so copy its rows there.`;
  return found.map((path) => `${path} looks like a file of overrides, but it is not read. ${wayOut}`);
}
