import { contentsOf, splitByName, type Layout, type Part } from './layout.js';

const ENTRY = /^(?<origin>(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?)(?<file>(?<=_).+)?$/s;

export const moodle: Layout = (entries) => {
  const { named, rest } = splitByName(entries, ENTRY);
  if (named.length === 0) return undefined;
  // Blind marking calls everybody "Participant", in the site's language.
  const count = (field: string): number => new Set(named.map(({ fields }) => fields[field])).size;
  const isBlind = count('name') === 1 && count('id') > 2;
  const parts = named.map(({ entry, fields: { origin, name = '', id, file } }): Part => ({
    id: id ?? name,
    name: isBlind || name === 'Participant' ? undefined : name,
    origin,
    entries: contentsOf(entry, file),
  }));
  return { layout: 'a Moodle download', parts, rest };
};
