import type { HandInFacts } from '../../model/submission.js';
import type { WrittenTime } from '../../files/written-time.js';
import type { Entry } from '../entry.js';

/** Entries that one student handed in at one time. Parts with the same id and time make one attempt. */
export interface Part extends Pick<HandInFacts, 'name' | 'flaggedLate' | 'origin' | 'otherIds'> {
  id: string;
  entries: Entry[];
  time?: WrittenTime;
  notes?: string[];
}

/** A download, sorted into its students. */
export interface Sorted {
  layout: string;
  parts: Part[];
  notices?: string[];
  /** The entries that do not follow the layout. */
  rest: Entry[];
  numberedUploads?: true;
}

/** Undefined where the entries are not of this layout. */
export type Layout = (entries: Entry[]) => Sorted | undefined | Promise<Sorted | undefined>;

export interface Named {
  entry: Entry;
  fields: Partial<Record<string, string>>;
}

/** Splits entries into those whose names fit the pattern, with its named groups, and the rest. */
export function splitByName(entries: Entry[], pattern: RegExp): { named: Named[]; rest: Entry[] } {
  const tried = entries.map((entry) => ({ entry, fields: pattern.exec(entry.name)?.groups }));
  return {
    named: tried.flatMap(({ entry, fields }) => (fields ? [{ entry, fields }] : [])),
    rest: tried.filter(({ fields }) => !fields).map(({ entry }) => entry),
  };
}

/** What a student's folder holds, or else the entry under the name that the student gave it. */
export function contentsOf(entry: Entry, ownName?: string): Entry[] {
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
