// A download that holds one folder is either a class of one, or a class in a wrapper.
import { isZip, peek, type Entry } from '../entry.js';
import { isInBuildFolder, isSetAside, seemsLikeTests } from '../file-kinds.js';
import { isNamedLike, mendExtension, nameKey } from '../file-names.js';
import { isStudentEntry } from './plain.js';

function holdsSolution(entry: Entry, expectedFiles: string[], depth = 3): boolean {
  if (entry.kind !== 'folder') return expectedFiles.some((file) => isNamedLike(mendExtension(entry.name), file));
  return depth > 0 && peek(entry).some((inner) => holdsSolution(inner, expectedFiles, depth - 1));
}

export function isOneProject(entries: Entry[], expectedFiles: string[]): boolean {
  return entries.some(
    (entry) => /^(attempts|src|package\.json)$/.test(entry.name) || holdsSolution(entry, expectedFiles, 0),
  );
}

function possibleStudents(entries: Entry[]): Entry[] {
  const isProjectPart = (path: string): boolean => isSetAside(path) || seemsLikeTests(path) || isInBuildFolder(path);
  return entries.filter((entry) => isStudentEntry(entry) && !isProjectPart(`${entry.name}/`));
}

export function holdsClass(wrapper: Entry, inner: Entry[], root: Entry, expectedFiles: string[]): boolean {
  const students = possibleStudents(inner);
  if (/submissions/i.test(wrapper.name)) return true;
  if (students.filter((entry) => isZip(entry) || holdsSolution(entry, expectedFiles)).length > 1) return true;
  // Zipping a folder puts the folder itself at the top.
  return /\.zip$/i.test(root.name) && (students.length > 1 || nameKey(`${wrapper.name}.zip`) === nameKey(root.name));
}

/** Where a folder was taken for one student without proof. */
export function loneFolderNotices(entries: Entry[], expectedFiles: string[]): string[] {
  const [folder, ...others] = entries.filter(isStudentEntry);
  if (!folder || others.length > 0) return [];
  const inner = peek(folder);
  if (isOneProject(inner, expectedFiles) || possibleStudents(inner).length < 2) return [];
  return [`${folder.name} was taken for one student. If it holds the class, name it with --submissions.`];
}
