import { ArchiveReader } from './archive.js';
import { isArchive, type TreeEntry, type FileEntry, whyUnreadable } from './entry.js';
import { isOwnCode, isToolFolder } from '../file-kinds.js';
import { LIMITS } from '../limits.js';
import type { LeftOut } from '../notes.js';

export interface FoundFile {
  path: string;
  file: FileEntry;
  /** Which of the submission's top entries holds it, counted from 0. */
  order: number;
}

export interface CollectedFiles {
  found: FoundFile[];
  leftOut: LeftOut[];
  /** The archives that could not be opened, or from which a file could not be read. Reading `found` may add to it. */
  badArchives?: LeftOut[];
  /** Set where nothing of the submission may be marked. */
  refusal?: string;
}

/** What `npm pack` makes. Beside a student's code it is a package that they use, and no part of their answer. */
const PACKED_PACKAGE = /-\d+\.\d+\.\d+[\w.+-]*\.tgz$/;

/** Every file of one submission, through its folders and archives. An archive counts as a folder. No other file is read yet. */
export async function findFiles(entries: TreeEntry[]): Promise<CollectedFiles> {
  const collected = await collect(entries, false);
  const hasPackage = collected.leftOut.some(({ path }) => PACKED_PACKAGE.test(path));
  return hasPackage && !collected.found.some(({ path }) => isOwnCode(path)) ? collect(entries, true) : collected;
}

async function collect(entries: TreeEntry[], opensPackages: boolean): Promise<CollectedFiles> {
  const badArchives: LeftOut[] = [];
  const collected: CollectedFiles = { found: [], leftOut: [], badArchives };
  const archives = new ArchiveReader();
  let order = 0;
  let visited = 0;

  async function listArchive(archive: FileEntry, depth: number): Promise<TreeEntry[]> {
    if (depth >= LIMITS.zipDepth) throw new Error(`archives may be ${LIMITS.zipDepth} deep at most`);
    return (await archives.open(archive)).list();
  }

  function noteFailure(path: string, error: unknown): never {
    badArchives.push({ path, reason: whyUnreadable(error) });
    throw error;
  }

  async function visit(entry: TreeEntry, folders: string[], archiveDepth: number): Promise<void> {
    if (++visited > LIMITS.entries) {
      collected.refusal ??= `The submission holds more than ${LIMITS.entries} files and folders. Hand in only your code.`;
    }
    if (collected.refusal) return;
    const path = [...folders, entry.name].join('/');
    if (path.length > LIMITS.pathLength) {
      const reason = `has a path of more than ${LIMITS.pathLength} characters`;
      return void collected.leftOut.push({ path: `${path.slice(0, 80)}…`, reason, matters: true });
    }
    const leaveOut = (reason: string, matters = true): void => void collected.leftOut.push({ path, reason, matters });
    if (isToolFolder(entry.name) || (entry.kind === 'folder' && entry.name.startsWith('.'))) {
      return leaveOut('belongs to a tool', false);
    }
    if (entry.kind === 'blocked') {
      if (entry.escapes) collected.refusal = `${path} ${entry.reason}. Zip your files from inside their folder.`;
      return leaveOut(entry.reason);
    }
    if (entry.kind === 'file' && !isArchive(entry)) {
      const read = (): Promise<Buffer> => entry.read().catch((error: unknown) => noteFailure(path, error));
      return void collected.found.push({ path, file: archiveDepth > 0 ? { ...entry, read } : entry, order });
    }
    if (!opensPackages && PACKED_PACKAGE.test(entry.name)) return leaveOut('is a packed npm package', false);
    if (folders.length >= LIMITS.folderDepth) return leaveOut(`lies more than ${LIMITS.folderDepth} folders deep`);
    try {
      const inner =
        entry.kind === 'folder'
          ? entry.list()
          : await listArchive(entry, archiveDepth).catch((error: unknown) => noteFailure(path, error));
      for (const child of inner) await visit(child, [...folders, entry.name], archiveDepth + Number(isArchive(entry)));
    } catch (error) {
      leaveOut(whyUnreadable(error));
    }
  }

  for (const entry of entries) {
    await visit(entry, [], 0);
    order++;
  }
  return collected;
}
