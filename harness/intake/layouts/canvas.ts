import { contentsOf, splitByName, type Layout, type Part } from './layout.js';
import { isStudentEntry } from './plain.js';

/** Canvas removes `_<digits>_` from a name, so the first such number is the user's id. */
const ENTRY =
  /^(?:(?<lateAnonymous>LATE_)?anon_(?!LATE_)(?<anonymousId>[a-z\d]+)|(?<name>.*?)(?<late>_LATE)?_(?<id>\d+))_(?:(?<upload>\d+)_(?<file>.+)|(?<typed>(?:text|link)\.html))$/is;

export const canvas: Layout = (entries) => {
  const { named, rest } = splitByName(entries, ENTRY);
  // A name may be like this by chance, so it takes files, and at least half of the students.
  const files = named.filter(({ entry }) => entry.kind !== 'folder');
  if (files.length === 0 || files.length < rest.filter(isStudentEntry).length) return undefined;
  const parts = named
    .sort((a, b) => Number(b.fields.upload ?? 0) - Number(a.fields.upload ?? 0))
    .map(({ entry, fields }): Part => ({
      id: fields.id ?? fields.anonymousId ?? '',
      name: fields.name,
      origin: entry.name,
      flaggedLate: (fields.late ?? fields.lateAnonymous) ? true : undefined,
      entries: contentsOf(entry, entry.kind === 'folder' ? undefined : (fields.file ?? fields.typed)),
    }));
  return { layout: 'a Canvas download', parts, rest, numberedUploads: true };
};
