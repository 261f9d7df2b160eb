// The platforms whose downloads are recognised by the names of their entries.
import { contentsOf, type Layout, type Upload, sharedPrefix } from './layout.js';
import { readWrittenTime } from '../../../files/written-time.js';
import { type TreeEntry, tryText } from '../entry.js';
import { groupBy } from '../../../model/group-by.js';
import { isTestStudentName } from '../../roster/roster-names.js';
import { isStudentEntry } from './plain.js';

interface NamedEntry {
  entry: TreeEntry;
  fields: Partial<Record<string, string>>;
}

/** Splits entries into those whose names fit the pattern, with its named groups, and the rest. */
function splitByName(entries: TreeEntry[], pattern: RegExp): { named: NamedEntry[]; rest: TreeEntry[] } {
  const named = entries.filter(({ name }) => pattern.test(name));
  const rest = entries.filter(({ name }) => !pattern.test(name));
  return { named: named.map((entry) => ({ entry, fields: pattern.exec(entry.name)?.groups ?? {} })), rest };
}

const MOODLE_ENTRY = /^(?<origin>(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?)(?<file>(?<=_).+)?$/s;

export const moodle: Layout = (entries) => {
  const { named, rest } = splitByName(entries, MOODLE_ENTRY);
  if (named.length === 0) return undefined;
  // Blind marking calls everybody "Participant", in the site's language.
  const count = (field: string): number => new Set(named.map(({ fields }) => fields[field])).size;
  const isBlind = count('name') === 1 && count('id') > 2;
  const uploads = named.map(({ entry, fields: { origin, name = '', id, file } }): Upload => ({
    id: id ?? name,
    name: isBlind || name === 'Participant' ? undefined : name,
    origin,
    entries: contentsOf(entry, file),
  }));
  return { layout: 'a Moodle download', uploads, rest };
};

const BLACKBOARD_ENTRY =
  /^(?<origin>(?<owner>.+?)_attempt_(?<time>\d{4}(?:-\d\d){5}))(?:_(?<file>.+)|(?<receipt>\.txt))?$/s;

export const blackboard: Layout = async (entries) => {
  const { named, rest } = splitByName(entries, BLACKBOARD_ENTRY);
  if (named.length === 0) return undefined;
  // An owner is `<assignment>_<username>`, and both may hold underscores. A receipt tells them apart.
  const people = new Map<string, { name: string; username: string }>();
  for (const { entry, fields } of named) {
    // A receipt starts `Name: Ann Lee (alee)`.
    const receipt = fields.receipt ? (await tryText(entry)).slice(0, 500) : '';
    const [, name, username] = /^[^:\n]+: *(.+) \(([^()\n]+)\) *$/m.exec(receipt) ?? [];
    if (name && username && fields.owner?.endsWith(`_${username}`)) {
      people.set(fields.owner, { name: name.normalize('NFC'), username });
    }
  }
  const assignments = [...people].map(([owner, { username }]) => owner.slice(0, -username.length));
  const owners = named.map(({ fields }) => fields.owner ?? '');
  const shared = sharedPrefix(owners, '_');
  const uploads = named.map(({ entry, fields: { origin, owner = '', time = '', file, receipt } }): Upload => {
    const assignment = assignments.find((start) => owner.startsWith(start)) ?? shared;
    return {
      id: owner.slice(assignment.length),
      name: people.get(owner)?.name,
      origin,
      time: readWrittenTime(time),
      entries: receipt ? [] : contentsOf(entry, file),
    };
  });
  return { layout: 'a Blackboard download', uploads, rest };
};

const BRIGHTSPACE_ENTRY =
  /^(?<first>\d+)-(?<second>\d+) - (?<name>.+?) ?- (?<time>(?:(?! - ).)*\b\d{4}\b(?:(?! - ).)*)(?: - (?<file>.+))?$/s;

export const brightspace: Layout = (entries) => {
  const { named, rest } = splitByName(entries, BRIGHTSPACE_ENTRY);
  if (named.length === 0) return undefined;
  // The first number seems to be the student's. Brightspace does not say so, so one that two names share is not trusted.
  const byNumber = groupBy(named, ({ fields }) => fields.first);
  const uploads = named.map(({ entry, fields: { first = '', second, name, time = '', file } }): Upload => {
    const isShared = byNumber.get(first)?.some(({ fields }) => fields.name !== name);
    return {
      id: isShared ? `${first}-${second}` : first,
      name,
      origin: entry.name,
      time: readWrittenTime(time),
      entries: contentsOf(entry, file),
    };
  });
  return { layout: 'a Brightspace download', uploads, rest };
};

/** Canvas removes `_<digits>_` from a name, so the first such number is the user's id. */
const CANVAS_ENTRY =
  /^(?:(?<lateAnonymous>LATE_)?anon_(?!LATE_)(?<anonymousId>[a-z\d]+)|(?<name>.*?)(?<late>_LATE)?_(?<id>\d+))_(?:(?<upload>\d+)_(?<file>.+)|(?<typed>(?:text|link)\.html))$/is;

export const canvas: Layout = (entries) => {
  const { named, rest } = splitByName(entries, CANVAS_ENTRY);
  // A name may fit the pattern by chance, so at least half of the students' entries must be files that fit it.
  const files = named.filter(({ entry }) => entry.kind !== 'folder');
  if (files.length === 0 || files.length < rest.filter(isStudentEntry).length) return undefined;
  const isTrial = ({ fields }: NamedEntry): boolean => isTestStudentName(fields.name ?? '');
  const notices = named
    .filter(isTrial)
    .map(({ entry }) => `${entry.name} is left out, since it is the work of Canvas's test student.`);
  const uploads = named
    .filter((one) => !isTrial(one))
    .sort((a, b) => Number(b.fields.upload ?? 0) - Number(a.fields.upload ?? 0))
    .map(({ entry, fields }): Upload => ({
      id: fields.id ?? fields.anonymousId ?? '',
      name: fields.name,
      origin: entry.name,
      flaggedLate: (fields.late ?? fields.lateAnonymous) ? true : undefined,
      entries: contentsOf(entry, entry.kind === 'folder' ? undefined : (fields.file ?? fields.typed)),
    }));
  return { layout: 'a Canvas download', uploads, rest, notices, numberedUploads: true };
};
