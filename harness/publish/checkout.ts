// Intake may have moved or renamed a student's file, and an annotation needs the path that it has in the repository.
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { decodeText } from '../files/decode-text.js';
import type { SourceFile } from '../model/submission.js';
import type { Locate } from './annotations.js';

const MOST_FILES = 20_000;
const LARGEST_FILE = 1_000_000;

interface CheckoutSearch {
  checkout: string;
  course: string;
  /** The folder of the submissions, relative to the course. */
  submissions: string;
  student: { id: string; origin?: string; files: SourceFile[] };
}

/** Finds a file by its text. If the checkout holds the whole class, only the student's own folder is searched. */
export function locator({ checkout, course, submissions, student }: CheckoutSearch): Locate {
  const classFolder = resolve(course, submissions);
  const own = entriesOf(classFolder)
    .map((name) => join(classFolder, name))
    .filter((path) => [student.origin, student.id, `${student.id}.ts`].includes(basename(path).normalize('NFC')))
    .filter((path) => isWithin(checkout, path));
  const isAnothers = (path: string): boolean =>
    [classFolder, resolve(course, 'reference'), resolve(course, 'submissions')].includes(path);
  const files = own.length > 0 ? filesIn(own, () => false) : filesIn([resolve(checkout)], isAnothers);
  const found = new Map<string, string | undefined>();

  const search = (file: string): string | undefined => {
    const text = student.files.find(({ path }) => path === file)?.text ?? '';
    const paths = files
      .filter((path) => holds(path, text))
      .map((path) => relative(checkout, path).replaceAll(sep, '/'))
      .sort((a, b) => a.length - b.length);
    return paths.find((path) => `/${path}`.endsWith(`/${file}`)) ?? paths[0];
  };
  return (file) => (found.has(file) ? found : found.set(file, search(file))).get(file);
}

function isWithin(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return inside.split(sep)[0] !== '..' && !isAbsolute(inside);
}

/** Lists a folder without its symbolic links. A file or an unreadable folder has no entries. */
function entriesOf(path: string): string[] {
  try {
    return readdirSync(path, { withFileTypes: true })
      .flatMap((entry) => (entry.isSymbolicLink() ? [] : entry.name))
      .sort();
  } catch {
    return [];
  }
}

function filesIn(roots: string[], isSkipped: (path: string) => boolean): string[] {
  const paths = [...roots];
  for (const path of paths) {
    if (paths.length > MOST_FILES) break;
    const names = entriesOf(path).filter((name) => !/^\.|^node_modules$/.test(name));
    paths.push(...names.map((name) => join(path, name)).filter((each) => !isSkipped(each)));
  }
  return paths.filter((path) => /\.([cm]?[jt]sx?|json|txt)$/i.test(path));
}

/** Intake rewrites the imports of files that it moved, so those are not compared. */
function holds(path: string, text: string): boolean {
  const withoutImports = (code: string): string => code.replace(/(['"`])\.\.?\/[^'"`\n]*\1/g, '');
  try {
    const stats = lstatSync(path);
    const decoded = stats.isFile() && stats.size <= LARGEST_FILE ? decodeText(readFileSync(path)) : undefined;
    return decoded?.kind === 'text' && withoutImports(decoded.text) === withoutImports(text);
  } catch {
    return false;
  }
}
