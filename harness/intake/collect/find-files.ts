import { fileErrorCause } from '../../files/read-given-file.js';
import { inMegabytes } from '../../model/show.js';
import { isZip, type TreeEntry, type FileEntry } from './entry.js';
import { isToolFolder } from '../file-kinds.js';
import { LIMITS } from '../limits.js';
import type { LeftOut } from '../notes.js';
import { openZip } from './zip.js';

export interface FoundFile {
  path: string;
  file: FileEntry;
  /** Which of the submission's top entries holds it, counted from 0. */
  order: number;
}

export interface CollectedFiles {
  found: FoundFile[];
  leftOut: LeftOut[];
  /** Set where nothing of the submission may be marked. */
  refusal?: string;
}

/** Every file of one submission, through its folders and zips. A zip counts as a folder. No other file is read yet. */
export async function findFiles(entries: TreeEntry[]): Promise<CollectedFiles> {
  const collected: CollectedFiles = { found: [], leftOut: [] };
  let order = 0;
  const spent = { entries: 0, zipBytes: 0 };

  async function unzip(zip: FileEntry, zipDepth: number): Promise<TreeEntry[]> {
    if (zipDepth >= LIMITS.zipDepth) throw new Error(`zips may be ${LIMITS.zipDepth} deep at most`);
    if (spent.zipBytes + zip.size > LIMITS.zipBytes) {
      throw new Error(`a submission's zips may take ${inMegabytes(LIMITS.zipBytes)} at most`);
    }
    spent.zipBytes += zip.size;
    return (await openZip(await zip.read(), zip.name)).root.list();
  }

  async function visit(entry: TreeEntry, folders: string[], zipDepth: number): Promise<void> {
    if (++spent.entries > LIMITS.entries) {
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
    if (entry.kind === 'file' && !isZip(entry)) return void collected.found.push({ path, file: entry, order });
    if (folders.length >= LIMITS.folderDepth) return leaveOut(`lies more than ${LIMITS.folderDepth} folders deep`);
    try {
      const inner = entry.kind === 'folder' ? entry.list() : await unzip(entry, zipDepth);
      for (const child of inner) await visit(child, [...folders, entry.name], zipDepth + Number(isZip(entry)));
    } catch (error) {
      leaveOut(`cannot be read: ${fileErrorCause(error)}`);
    }
  }

  for (const entry of entries) {
    await visit(entry, [], 0);
    order++;
  }
  return collected;
}
