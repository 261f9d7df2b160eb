import { isUtf8 } from 'node:buffer';
import { closeSync, constants, lstatSync, openSync, readdirSync, readSync, realpathSync } from 'node:fs';
import { basename, resolve, sep } from 'node:path';
import { InputError } from '../../model/problem.js';
import { fileErrorCause } from '../../files/read-given-file.js';
import { LINK, sortedListing, type TreeEntry, type FileEntry, type FolderEntry, whyUnreadable } from './entry.js';

/** The file or folder that the user named. It alone may be a link. */
export function givenEntry(path: string, advice: string): FileEntry | FolderEntry {
  let cause = 'it is neither a file nor a folder';
  try {
    const entry = diskEntry(realpathSync(path, 'buffer'), basename(resolve(path)).normalize('NFC'));
    if (entry.kind === 'folder') entry.list();
    if (entry.kind !== 'blocked') return entry;
  } catch (error) {
    cause = fileErrorCause(error);
  }
  throw new InputError(`${path} cannot be read: ${cause}. ${advice}`);
}

/** Paths are bytes here, because a name that is not UTF-8 cannot be opened as a string. */
function diskEntry(path: Buffer, name: string): TreeEntry {
  try {
    const stats = lstatSync(path);
    if (stats.isDirectory()) return { kind: 'folder', name, list: () => listFolder(path) };
    if (stats.isFile()) return { kind: 'file', name, size: stats.size, read: async () => readStart(path, stats.size) };
    return { kind: 'blocked', name, reason: stats.isSymbolicLink() ? LINK : 'is a pipe, socket or device, not a file' };
  } catch (error) {
    return { kind: 'blocked', name, reason: whyUnreadable(error), error };
  }
}

function listFolder(path: Buffer): TreeEntry[] {
  const entries = readdirSync(path, 'buffer').map((name) => {
    const text = name.toString(isUtf8(name) ? 'utf8' : 'latin1').normalize('NFC');
    return diskEntry(Buffer.concat([path, Buffer.from(sep), name]), text);
  });
  return sortedListing(entries);
}

function readStart(path: Buffer, size: number): Buffer {
  // The flags hold even if the file was swapped for a link or a pipe since it was listed.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const bytes = Buffer.alloc(size);
    let filled = 0;
    for (let got = 1; got > 0 && filled < size; filled += got)
      got = readSync(descriptor, bytes, filled, size - filled, null);
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}
