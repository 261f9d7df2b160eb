import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Decoded, decodeText } from '../files/decode-text.js';
import { InputError, messageOf, type Problem } from '../model/problem.js';
import { inMegabytes } from '../model/show.js';
import { COURSE_LIMITS } from './limits.js';

/** Installed packages, and what editors and operating systems leave behind. */
const IGNORED_NAMES =
  /^(\.[_#~]|~\$|#.*#$|(node_modules|__MACOSX|\.DS_Store|thumbs\.db|desktop\.ini)$)|(~|\.(bak|orig|swp|tmp)|:Zone\.Identifier)$/i;

/** A file as text, and its bytes if it was read from a folder. */
export type CourseFile = Decoded & { bytes?: Buffer };

const CAUSES: Record<string, string> = {
  ENOENT: 'it is a link to something that does not exist',
  ELOOP: 'it is a link that leads back to itself',
  EACCES: 'you have no permission to read it',
};

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The names in a folder of the course, sorted and without those that are ignored. A hidden folder always is. */
export function namesIn(courseDir: string, folder: string, withDotFiles = false): string[] {
  const isKept = (name: string): boolean =>
    !name.startsWith('.') ||
    (withDotFiles && statSync(join(courseDir, folder, name), { throwIfNoEntry: false })?.isFile() === true);
  try {
    return readdirSync(join(courseDir, folder))
      .filter((name) => !IGNORED_NAMES.test(name) && isKept(name))
      .sort();
  } catch (error) {
    throw new InputError([unreadable(folder, error)]);
  }
}

/**
 * The wanted files below a folder of the course, by their path in it. Links are followed, so that assignments can share
 * code. A file that cannot be read is a problem; a folder past the limits throws.
 */
export function readFolder(
  courseDir: string,
  folder: string,
  problems: Problem[],
  isWanted: (path: string) => boolean = () => true,
  withDotFiles = false,
): Map<string, CourseFile> {
  const files = new Map<string, CourseFile>();
  const seen = { entries: 0, bytes: 0 };

  function visit(parts: string[]): void {
    const path = parts.join('/');
    const file = `${folder}/${path}`;
    try {
      const stats = statSync(join(courseDir, file));
      if (stats.isDirectory()) return visitAll(parts);
      if (!stats.isFile()) return;
      if (stats.size > COURSE_LIMITS.fileBytes) return void problems.push(tooLarge(file, stats.size));
      seen.bytes += stats.size;
      const bytes = readFileSync(join(courseDir, file));
      files.set(path, { ...decodeText(bytes), bytes });
    } catch (error) {
      if (error instanceof InputError) throw error;
      problems.push(unreadable(file, error));
    }
  }

  function visitAll(parts: string[]): void {
    for (const name of namesIn(courseDir, [folder, ...parts].join('/'), withDotFiles)) {
      if (!isWanted([...parts, name].join('/'))) continue;
      seen.entries++;
      refuseExcess(folder, { ...seen, depth: parts.length });
      visit([...parts, name]);
    }
  }

  visitAll([]);
  refuseExcess(folder, { ...seen, depth: 0 });
  return files;
}

function refuseExcess(folder: string, seen: { entries: number; bytes: number; depth: number }): void {
  const { folderEntries, folderBytes, folderDepth } = COURSE_LIMITS;
  const excess =
    (seen.entries > folderEntries && `more than ${folderEntries} files and folders`) ||
    (seen.bytes > folderBytes && `more than ${inMegabytes(folderBytes)}`) ||
    (seen.depth > folderDepth && `folders more than ${folderDepth} deep, perhaps through a link to itself`);
  if (!excess) return;
  const message = `This folder holds ${excess}. Move out what marking does not need.`;
  throw new InputError([{ place: { file: folder }, message }]);
}

function tooLarge(file: string, bytes: number): Problem {
  const limit = inMegabytes(COURSE_LIMITS.fileBytes);
  const message = `This file is ${inMegabytes(bytes)}, and the limit is ${limit}. Make it smaller or move it out.`;
  return { place: { file }, message };
}

function unreadable(file: string, error: unknown): Problem {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return { place: { file }, message: `This cannot be read: ${cause}. Mend it or remove it.` };
}
