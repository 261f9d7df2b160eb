import type { HandInFacts } from '../../../model/submission.js';
import type { WrittenTime } from '../../../files/written-time.js';
import type { TreeEntry } from '../entry.js';

/** Entries that one student handed in at one time. Uploads with the same id and time make one attempt. */
export interface Upload extends Pick<HandInFacts, 'name' | 'flaggedLate' | 'origin' | 'otherIds' | 'group'> {
  id: string;
  entries: TreeEntry[];
  time?: WrittenTime;
  notes?: string[];
}

/** A download, sorted into its students. */
export interface ClassDownload {
  layout: string;
  uploads: Upload[];
  notices?: string[];
  /** The entries that do not follow the layout. */
  rest: TreeEntry[];
  numberedUploads?: true;
}

/** Undefined where the entries are not of this layout. */
export type Layout = (entries: TreeEntry[]) => ClassDownload | undefined | Promise<ClassDownload | undefined>;

/** What a student's folder holds, or else the entry under the name that the student gave it. */
export function contentsOf(entry: TreeEntry, ownName?: string): TreeEntry[] {
  if (ownName) return [{ ...entry, name: ownName }];
  try {
    return entry.kind === 'folder' ? entry.list() : [entry];
  } catch {
    // Reading it again will fail again, and give the student the reason.
    return [entry];
  }
}

/** The longest start that all the names share and that ends with the separator. */
export function sharedPrefix(names: string[], separator: string): string {
  let prefix = names[0] ?? '';
  const shorten = (): string => prefix.slice(0, prefix.slice(0, -1).lastIndexOf(separator) + 1);
  do prefix = shorten();
  while (!names.every((name) => name.startsWith(prefix)));
  return prefix;
}
