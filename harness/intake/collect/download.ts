// The folder or archive that holds the class is the instructor's. If a part of it cannot be read, no student is to blame.
import { fileErrorCause } from '../../files/read-given-file.js';
import { InputError } from '../../model/problem.js';
import { LIMITS } from '../limits.js';
import { ArchiveReader } from './archive.js';
import { givenEntry } from './disk.js';
import { type FileEntry, type FolderEntry, isArchive, type TreeEntry } from './entry.js';
import { openZip, type OpenZip } from './zip.js';

const ADVICE = "Name the folder of submissions, or the platform's zip, with --submissions.";
const FOR_ARCHIVE = 'Download it again, or unpack it and name the folder with --submissions.';
const FOR_FOLDER = 'Make it readable, or remove it.';

function unreadable(path: string, error: unknown, advice: string): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`${path} cannot be read: ${fileErrorCause(error)}. ${advice}`);
}

/** The same folder, but a failure to read any part of it is an `InputError`, which stops the run. */
function strictFolder(folder: FolderEntry, path: string, advice: string): FolderEntry {
  const strict = (entry: TreeEntry): TreeEntry => {
    const inner = `${path}/${entry.name}`;
    if (entry.kind === 'folder') return strictFolder(entry, inner, advice);
    if (entry.kind === 'file')
      return { ...entry, read: () => entry.read().catch((error) => Promise.reject(unreadable(inner, error, advice))) };
    if (entry.error) throw unreadable(inner, entry.error, advice);
    return entry;
  };
  const list = (): TreeEntry[] => {
    try {
      return folder.list().map(strict);
    } catch (error) {
      throw unreadable(path, error, advice);
    }
  };
  return { ...folder, list };
}

/** Opens an archive that may hold the whole class, in memory. */
export async function openClassArchive(archive: FileEntry, path = archive.name): Promise<FolderEntry> {
  const root = await new ArchiveReader().open(archive).catch((error: unknown) => {
    throw unreadable(path, error, FOR_ARCHIVE);
  });
  return strictFolder(root, path, FOR_ARCHIVE);
}

/** Opens what `--submissions` names. A zip is read from the disk piece by piece, and so may be of any size. */
export async function openDownload(path: string): Promise<OpenZip> {
  const entry = givenEntry(path, ADVICE);
  const close = (): void => {};
  if (entry.kind === 'folder') return { root: strictFolder(entry, path, FOR_FOLDER), close };
  if (isArchive(entry) && !/\.zip$/i.test(entry.name)) return { root: await openClassArchive(entry, path), close };
  const zip = await openZip(path, entry.name, LIMITS.downloadEntries).catch((error: unknown) => {
    throw unreadable(path, error, isArchive(entry) ? FOR_ARCHIVE : ADVICE);
  });
  return { ...zip, root: strictFolder(zip.root, path, FOR_ARCHIVE) };
}
