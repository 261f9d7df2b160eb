import { groupBy } from '../../model/group-by.js';
import { readWrittenTime } from '../../files/written-time.js';
import { contentsOf, splitByName, type Layout, type Part } from './layout.js';

const ENTRY =
  /^(?<first>\d+)-(?<second>\d+) - (?<name>.+?) ?- (?<time>(?:(?! - ).)*\b\d{4}\b(?:(?! - ).)*)(?: - (?<file>.+))?$/s;

export const brightspace: Layout = (entries) => {
  const { named, rest } = splitByName(entries, ENTRY);
  if (named.length === 0) return undefined;
  // The first number seems to be the student's. Brightspace does not say so, so one that two names share is not trusted.
  const byNumber = groupBy(named, ({ fields }) => fields.first);
  const parts = named.map(({ entry, fields: { first = '', second, name, time = '', file } }): Part => {
    const isShared = byNumber.get(first)?.some(({ fields }) => fields.name !== name);
    return {
      id: isShared ? `${first}-${second}` : first,
      name,
      origin: entry.name,
      time: readWrittenTime(time),
      entries: contentsOf(entry, file),
    };
  });
  return { layout: 'a Brightspace download', parts, rest };
};
