import { decodeText } from '../../files/decode-text.js';
import { fileErrorCause } from '../../files/read-given-file.js';
import { codeUnitOrder } from '../../model/code-unit-order.js';
import { InputError } from '../../model/problem.js';
import { LIMITS } from '../limits.js';

/** Something in a folder or an archive. Nothing is read until it is asked for. */
export type TreeEntry = FolderEntry | FileEntry | BlockedEntry;

export interface FolderEntry {
  kind: 'folder';
  name: string;
  /** The entries are sorted by name, without the files that operating systems add. */
  list(): TreeEntry[];
}

export interface FileEntry {
  kind: 'file';
  name: string;
  size: number;
  /** Never gives more than `size` bytes. */
  read(): Promise<Buffer>;
}

/** An entry that is never opened, such as a link. */
export interface BlockedEntry {
  kind: 'blocked';
  name: string;
  /** Follows the name in a sentence: "is a link…". */
  reason: string;
  /** Set for a path that leaves its archive. The whole submission is then refused. */
  escapes?: true;
  /** Set where the file system refused to say what the entry is. */
  error?: unknown;
}

export const LINK = 'is a link, and links are never followed';

const SYSTEM_FILES = /^(__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|~\$.*|\.gitkeep|.*:Zone\.Identifier)$/i;

export function sortedListing(entries: TreeEntry[]): TreeEntry[] {
  return entries.filter(({ name }) => !SYSTEM_FILES.test(name)).sort((a, b) => codeUnitOrder(a.name, b.name));
}

/** A folder's entries, or none if it is no folder or cannot be read. The error is reported when the files are read. */
export function tryList(entry: TreeEntry): TreeEntry[] {
  try {
    return entry.kind === 'folder' ? entry.list() : [];
  } catch {
    return [];
  }
}

/** Browsers and Canvas number a second copy of `a.tar.gz` as `a.tar (1).gz` and `a.tar-1.gz`. */
export const ARCHIVE_ENDING = /\.(zip|tgz|tar|tar([- (][^.]*)?\.gz)$/i;

export function isArchive(entry: TreeEntry): boolean {
  return entry.kind === 'file' && ARCHIVE_ENDING.test(entry.name);
}

/** Says why a student's file cannot be read. An `InputError` is about the whole download, and is thrown again. */
export function whyUnreadable(error: unknown): string {
  if (error instanceof InputError) throw error;
  return `cannot be read: ${fileErrorCause(error)}`;
}

export async function readText(file: FileEntry): Promise<{ text: string } | { reason: string }> {
  try {
    const decoded = decodeText(await file.read());
    return decoded.kind === 'text' ? decoded : { reason: `is ${decoded.what}, not source code` };
  } catch (error) {
    return { reason: whyUnreadable(error) };
  }
}

/** A file's text, or none if it is no file, is too large or cannot be read. */
export async function tryText(entry: TreeEntry): Promise<string> {
  const read = entry.kind === 'file' && entry.size <= LIMITS.fileBytes && (await readText(entry));
  return read && 'text' in read ? read.text : '';
}

/** The fields of a parsed value, or none if it is no object. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}
