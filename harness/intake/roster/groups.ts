// Group work: finds each group's submission, so that every member can be given it.
import { digestOf } from '../../files/digest.js';
import { groupBy } from '../../model/group-by.js';
import type { HandIn } from '../../model/submission.js';
import { repositoryName } from './roster-match.js';
import { foldLetters, groupKey, nameKeys } from './roster-names.js';
import type { RosterEntry } from './roster.js';

export interface Group {
  name: string;
  members: RosterEntry[];
}

/** A group with all that was handed in under its name or a member's. */
export interface GroupWork extends Group {
  /** The latest comes last. */
  handIns: HandIn[];
}

/** A larger group is more likely a tutorial or a section than a team. */
const MOST_MEMBERS = 8;
/** In group work, no more than this share of the groups hand in several submissions. */
const SHARE_WITH_SEVERAL = 1 / 5;

export function groupsOf(people: RosterEntry[]): Group[] {
  const members = people.filter(({ group }) => group);
  const byName = groupBy(members, ({ group }) => groupKey(group!));
  return [...byName.values()].map((own) => ({ name: own[0].group!, members: own }));
}

/** The submissions that bear a group's name, or that of its repository. Canvas and Moodle name group work so. */
export function namedAfterGroups(handIns: HandIn[], groups: Group[], people: RosterEntry[]): Map<HandIn, Group> {
  const labelled = groups.flatMap((group) => {
    const repositories = [...groupBy(group.members, repositoryName)].filter(([, sharing]) => sharing.length > 1);
    const labels = new Set([group.name, ...repositories.map(([name]) => name)].map(foldLetters));
    return [...labels].filter(Boolean).map((label) => ({ label, group }));
  });
  const byLabel = groupBy(labelled, ({ label }) => label);
  const names = new Set(people.flatMap(({ name }) => nameKeys(name)));
  const ids = new Set(people.flatMap((person) => [...person.ids, ...person.logins].map(foldLetters)));
  const found = new Map<HandIn, Group>();
  for (const handIn of handIns) {
    const { id, name, otherIds = [] } = handIn;
    const labels = (name === undefined ? [id, ...otherIds] : [name]).map(foldLetters);
    if (labels.some((label) => names.has(label) || (name === undefined && ids.has(label)))) continue;
    const fits = new Set(labels.flatMap((label) => byLabel.get(label) ?? []).map(({ group }) => group));
    if (fits.size === 1) found.set(handIn, [...fits][0]!);
  }
  return found;
}

/** What cannot be marked, such as a member's PDF, counts only if the group handed in nothing else. */
export function withWork(group: Group, all: HandIn[]): GroupWork {
  const usable = all.filter(({ refusal }) => refusal === undefined);
  const instant = ({ handedInAt }: HandIn): number => Date.parse(handedInAt ?? '') || 0;
  return { ...group, handIns: (usable.length > 0 ? usable : all).toSorted((a, b) => instant(a) - instant(b)) };
}

export function hasDifferentWork({ handIns }: GroupWork): boolean {
  return new Set(handIns.map(({ files }) => digestOf(files))).size > 1;
}

/** A roster's "group" may be a tutorial, or the teams of another assignment. In group work, a group hands in once. */
export function looksLikeGroupWork(groups: GroupWork[]): boolean {
  const active = groups.filter(({ members, handIns }) => members.length > 1 && handIns.length > 0);
  // Where every member uploaded the same files, the group tells nothing either way.
  const telling = active.filter((group) => group.handIns.length < group.members.length || hasDifferentWork(group));
  const once = telling.filter(({ members, handIns }) => handIns.length === 1 && members.length <= MOST_MEMBERS).length;
  const several = telling.length - once;
  return several <= Math.min(once, Math.max(1, active.length * SHARE_WITH_SEVERAL));
}
