import { codeUnitOrder } from '../model/code-unit-order.js';

/** Something in a folder or a zip. Nothing is read until it is asked for. */
export type Entry = Folder | File | Barred;

export interface Folder {
  kind: 'folder';
  name: string;
  /** Sorted by name, without what operating systems leave behind. */
  list(): Entry[];
}

export interface File {
  kind: 'file';
  name: string;
  size: number;
  /** Never gives more than `size` bytes. */
  read(): Promise<Buffer>;
}

/** An entry that is never opened, such as a link. */
export interface Barred {
  kind: 'barred';
  name: string;
  /** Follows the name in a sentence: "is a link…". */
  reason: string;
  /** A path that leaves its archive, which spoils the whole submission. */
  escapes?: true;
}

export const LINK = 'is a link, and links are never followed';

const SYSTEM_LITTER = /^(__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|~\$.*|\.gitkeep|.*:Zone\.Identifier)$/i;

export function tidyListing(entries: Entry[]): Entry[] {
  return entries.filter(({ name }) => !SYSTEM_LITTER.test(name)).sort((a, b) => codeUnitOrder(a.name, b.name));
}

/** A folder's entries, or none where it is no folder or cannot be read. For looking, where a fault is reported later. */
export function peek(entry: Entry): Entry[] {
  try {
    return entry.kind === 'folder' ? entry.list() : [];
  } catch {
    return [];
  }
}

export function isZip(entry: Entry): boolean {
  return entry.kind === 'file' && /\.zip$/i.test(entry.name);
}
