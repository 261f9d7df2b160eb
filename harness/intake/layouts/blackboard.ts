import { readWrittenTime } from '../../files/written-time.js';
import type { Entry } from '../entry.js';
import { LIMITS } from '../limits.js';
import { readText } from '../read-sources.js';
import { contentsOf, sharedPrefix, splitByName, type Layout, type Part } from './layout.js';

const ENTRY = /^(?<origin>(?<owner>.+?)_attempt_(?<time>\d{4}(?:-\d\d){5}))(?:_(?<file>.+)|(?<receipt>\.txt))?$/s;

export const blackboard: Layout = async (entries) => {
  const { named, rest } = splitByName(entries, ENTRY);
  if (named.length === 0) return undefined;
  // An owner is `<assignment>_<username>`, and both may hold underscores. A receipt tells them apart.
  const people = new Map<string, { name: string; username: string }>();
  for (const {
    entry,
    fields: { owner = '', receipt },
  } of named) {
    const person = receipt ? await readReceipt(entry) : undefined;
    if (person && owner.endsWith(`_${person.username}`)) people.set(owner, person);
  }
  const assignments = [...people].map(([owner, { username }]) => owner.slice(0, -username.length));
  const shared = sharedPrefix(
    named.map(({ fields }) => fields.owner ?? ''),
    '_',
  );
  const parts = named.map(({ entry, fields: { origin, owner = '', time = '', file, receipt } }): Part => {
    const assignment = assignments.find((start) => owner.startsWith(start)) ?? shared;
    return {
      id: owner.slice(assignment.length),
      name: people.get(owner)?.name,
      origin,
      time: readWrittenTime(time),
      entries: receipt ? [] : contentsOf(entry, file),
    };
  });
  return { layout: 'a Blackboard download', parts, rest };
};

/** A receipt starts `Name: Ann Lee (alee)`. */
async function readReceipt(entry: Entry): Promise<{ name: string; username: string } | undefined> {
  if (entry.kind !== 'file' || entry.size > LIMITS.fileBytes) return undefined;
  const read = await readText(entry);
  const [, name, username] =
    ('text' in read && /^[^:\n]+: *(.+) \(([^()\n]+)\) *$/m.exec(read.text.slice(0, 500))) || [];
  return name && username ? { name: name.normalize('NFC'), username } : undefined;
}
