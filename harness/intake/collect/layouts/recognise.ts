import { ARCHIVE_ENDING, type TreeEntry, type FolderEntry, isArchive, tryList } from '../entry.js';
import { openClassArchive } from '../download.js';
import { blackboard, brightspace, canvas, moodle } from './platforms.js';
import { gradescope } from './gradescope.js';
import type { Layout, ClassDownload } from './layout.js';
import { isStudentEntry, plain } from './plain.js';
import { isInBuildFolder, isSetAside, seemsLikeTests } from '../../file-kinds.js';
import { isNamedLike, normaliseExtension, nameKey } from '../../file-names.js';

/** Canvas's names are the least distinctive, so it comes last. */
const PLATFORMS: Layout[] = [gradescope, moodle, blackboard, brightspace, canvas];

const MOST_WRAPPERS = 5;

/** Sorts a download into its students, looking through folders and zips that only wrap it. */
export async function recognise(root: FolderEntry, expectedFiles: string[]): Promise<ClassDownload> {
  async function search(level: TreeEntry[], depth: number): Promise<ClassDownload | undefined> {
    for (const platform of PLATFORMS) {
      const download = await platform(level);
      if (download) return withAddedByHand(download);
    }
    const [wrapper, ...others] = level.filter(isStudentEntry);
    if (!wrapper || others.length > 0 || depth === MOST_WRAPPERS) return undefined;
    const inner = await lookInside(wrapper, depth);
    if (inner.length === 0 || isOneProject(inner, expectedFiles)) return undefined;
    const isClass = holdsClass(wrapper, inner, root, expectedFiles);
    const download = (await search(inner, depth + 1)) ?? (isClass ? plain(inner) : undefined);
    return download && { ...download, rest: [...level.filter((entry) => entry !== wrapper), ...download.rest] };
  }

  const entries = root.list();
  return (await search(entries, 0)) ?? { ...plain(entries), notices: loneFolderNotices(entries, expectedFiles) };
}

/** Work that was put into a download by hand is marked under its own name. */
function withAddedByHand(download: ClassDownload): ClassDownload {
  const { uploads, rest } = plain(download.rest);
  const ids = [...new Set(uploads.map(({ id }) => id))];
  const notices = ids.map(
    (id) => `${id} is not named as in ${download.layout}, and was taken for a student of that id.`,
  );
  return {
    ...download,
    uploads: [...download.uploads, ...uploads],
    rest,
    notices: [...(download.notices ?? []), ...notices],
  };
}

/** A lone archive at the top may be the whole class, so it must open. Further down it is one student's, whose refusal gives the cause. */
async function lookInside(entry: TreeEntry, depth: number): Promise<TreeEntry[]> {
  if (entry.kind !== 'file' || !isArchive(entry)) return tryList(entry);
  const listing = openClassArchive(entry).then((folder) => folder.list());
  return depth === 0 ? listing : listing.catch(() => []);
}

function holdsSolution(entry: TreeEntry, expectedFiles: string[], depth = 3): boolean {
  if (entry.kind !== 'folder') return expectedFiles.some((file) => isNamedLike(normaliseExtension(entry.name), file));
  return depth > 0 && tryList(entry).some((inner) => holdsSolution(inner, expectedFiles, depth - 1));
}

function isOneProject(entries: TreeEntry[], expectedFiles: string[]): boolean {
  return entries.some(
    (entry) => /^(attempts|src|package\.json)$/.test(entry.name) || holdsSolution(entry, expectedFiles, 0),
  );
}

function possibleStudents(entries: TreeEntry[]): TreeEntry[] {
  const isProjectPart = (path: string): boolean => isSetAside(path) || seemsLikeTests(path) || isInBuildFolder(path);
  return entries.filter((entry) => isStudentEntry(entry) && !isProjectPart(`${entry.name}/`));
}

/** A download's only folder is either one student's work, or a wrapper round the whole class. */
function holdsClass(wrapper: TreeEntry, inner: TreeEntry[], root: TreeEntry, expectedFiles: string[]): boolean {
  const students = possibleStudents(inner);
  if (/submissions/i.test(wrapper.name)) return true;
  if (students.filter((entry) => isArchive(entry) || holdsSolution(entry, expectedFiles)).length > 1) return true;
  // Zipping a folder puts the folder itself at the top.
  return (
    ARCHIVE_ENDING.test(root.name) &&
    (students.length > 1 || nameKey(`${wrapper.name}.zip`) === nameKey(root.name.replace(ARCHIVE_ENDING, '.zip')))
  );
}

/** Warns where a folder was taken for one student, although it may hold the class. */
function loneFolderNotices(entries: TreeEntry[], expectedFiles: string[]): string[] {
  const [folder, ...others] = entries.filter(isStudentEntry);
  if (!folder || others.length > 0) return [];
  const inner = tryList(folder);
  if (isOneProject(inner, expectedFiles) || possibleStudents(inner).length < 2) return [];
  return [`${folder.name} was taken for one student. If it holds the class, name it with --submissions.`];
}
