import { zonedTime } from '../../files/written-time.js';
import { codeUnitOrder } from '../../model/code-unit-order.js';
import type { Assignment } from '../../model/spec.js';
import type { HandIn } from '../../model/submission.js';
import { latestOf } from '../../model/time.js';
import {
  type GroupWork,
  groupsOf,
  hasDifferentWork,
  looksLikeGroupWork,
  namedAfterGroups,
  withWork,
} from './groups.js';
import { describeMismatch, describeStudent, matchPeople, type RosterMatch } from './roster-match.js';
import { foldLetters, nameKeys } from './roster-names.js';
import type { Roster, RosterEntry } from './roster.js';

type Settings = Pick<Assignment, 'due' | 'timeZone' | 'groups'>;

/** Fills in names, other ids and times, gives each group's work to its members, and adds everyone who handed in nothing. */
export function applyRoster(
  handIns: HandIn[],
  { people, file, notices: aboutFile }: Roster,
  settings: Settings = {},
): { handIns: HandIn[]; notices: string[] } {
  const groups = settings.groups === false ? [] : groupsOf(people);
  const named = namedAfterGroups(handIns, groups, people);
  const singles = handIns.filter((handIn) => !named.has(handIn));
  const matches = matchPeople(singles, people);
  const own = new Map<RosterEntry, HandIn>();
  const unmatched: HandIn[] = [];
  const notices = [...aboutFile];
  for (const [index, handIn] of singles.entries()) {
    const match = matches[index]!;
    if (match.kind === 'one') own.set(match.person, withDetails(handIn, match.person, settings));
    else notices.push(describeMismatch(handIn, match, file));
    if (match.kind !== 'one') unmatched.push(handIn);
  }

  const worked = groups.map((group) => {
    const ofGroup = [...named].flatMap(([handIn, owner]) => (owner === group ? [handIn] : []));
    return withWork(group, [...ofGroup, ...group.members.flatMap((member) => own.get(member) ?? [])]);
  });
  const isGroupWork = settings.groups ?? (named.size > 0 || looksLikeGroupWork(worked));
  const teams = new Map(isGroupWork ? worked.flatMap((group) => group.members.map((member) => [member, group])) : []);

  // A person who may be the author of an unmatched submission is not given a zero for handing in nothing.
  const inDoubt = new Set(matches.flatMap(doubtfulPeople));
  const takenIds = new Set(singles.map(({ id }) => id));
  const withoutWork = (person: RosterEntry): HandIn => {
    const id = takenIds.has(person.id) ? `${person.id} (line ${person.line})` : person.id;
    takenIds.add(id);
    return withDetails({ id, files: [], refusal: NOTHING }, { ...person, handedIn: undefined }, settings);
  };
  const listed = people
    .filter((person) => own.has(person) || !inDoubt.has(person))
    .map((person) => asMember(own.get(person) ?? withoutWork(person), teams.get(person), settings));

  const absent = listed.filter(({ refusal }) => refusal === NOTHING);
  notices.push(...(isGroupWork ? sharingNotices(worked, listed) : notSharedNotices(worked, own, file)));
  if (absent.length > 0) {
    notices.push(`On the roster, but handed in nothing: ${absent.map(describeStudent).join('; ')}.`);
    if (groups.length === 0 && settings.groups !== false) notices.push(...canvasGroupNotices(singles, people));
  }
  return { handIns: [...listed, ...unmatched].sort((a, b) => codeUnitOrder(a.id, b.id)), notices };
}

const NOTHING = 'Nothing was handed in.';

function doubtfulPeople(match: RosterMatch): RosterEntry[] {
  if (match.kind === 'several') return match.people;
  return match.kind === 'contested' ? [match.person] : [];
}

function withDetails(handIn: HandIn, person: RosterEntry, settings: Settings): HandIn {
  const name = person.name ?? handIn.name;
  const handedInAt = handIn.handedInAt ?? zonedTime(person.handedIn, settings);
  const ownDue = latestOf(person.dueTimes?.map((time) => zonedTime(time, settings)) ?? []);
  const ids = new Set([...(handIn.otherIds ?? []), ...person.ids, ...person.logins]);
  ids.delete(handIn.id);
  return {
    ...handIn,
    ...(name && { name }),
    ...(handedInAt && { handedInAt }),
    ...(Date.parse(ownDue ?? '') > Date.parse(settings.due ?? '') && { extension: ownDue }),
    ...(ids.size > 0 && { otherIds: [...ids] }),
  };
}

/** A member who handed in work of their own keeps it. Any other gets the group's latest. */
function asMember(student: HandIn, group: GroupWork | undefined, settings: Settings): HandIn {
  const work = group?.handIns.at(-1);
  if (!group || !work) return student;
  if (group.handIns.includes(student)) return { ...student, group: group.name };
  const { id, name, otherIds, extension } = student;
  const handedInAt = work.handedInAt ?? latestOf(group.members.map(({ handedIn }) => zonedTime(handedIn, settings)));
  const intakeNotes = [`This is the work of your group, ${group.name}.`, ...(work.intakeNotes ?? [])];
  const handedInAs = work.id === id ? undefined : work.id;
  return { ...work, id, name, otherIds, extension, handedInAt, intakeNotes, group: group.name, handedInAs };
}

function sharingNotices(groups: GroupWork[], students: HandIn[]): string[] {
  const given = students.filter(({ handedInAs }) => handedInAs !== undefined);
  const divided = groups.filter(hasDifferentWork).map(({ name, handIns }) => `${name} (${handIns.at(-1)!.id})`);
  return [
    given.length > 0 &&
      'Given their group\'s work ("groups": false in assignment.json turns this off): ' +
        `${given.map(({ id, group }) => `${id} (${group})`).join('; ')}.`,
    divided.length > 0 &&
      'These groups handed in different submissions. Each member keeps their own, and a member without one gets ' +
        `the one in brackets: ${divided.join('; ')}.`,
  ].filter((notice) => notice !== false);
}

function notSharedNotices(groups: GroupWork[], own: Map<RosterEntry, HandIn>, file: string): string[] {
  if (!groups.some(({ members, handIns }) => handIns.length > 0 && members.some((member) => !own.has(member))))
    return [];
  return [
    `The groups in ${file} do not share their work, because they are large or their members handed in separately. ` +
      'If this is group work, put "groups": true in assignment.json.',
  ];
}

/** Canvas names a group's files after the group, with one member's id. Its gradebook does not say who the others are. */
function canvasGroupNotices(handIns: HandIn[], people: RosterEntry[]): string[] {
  const known = new Set(people.flatMap(({ name, logins }) => [...nameKeys(name), ...logins.map(foldLetters)]));
  const fromCanvas = handIns.filter(
    ({ id, name, origin }) => name && origin?.match(/^(.+?)(_LATE)?_(\d+)_\d+_/)?.[3] === id,
  );
  const strangers = fromCanvas.filter(({ name }) => !known.has(foldLetters(name!))).map(({ name }) => name);
  if (strangers.length === 0 || !people.some(({ name }) => name)) return [];
  return [
    'If this is group work, add a column "group" to the roster, or use the CSV file of Canvas\'s group set as the roster. ' +
      `These names in the download are no student's: ${strangers.join(', ')}.`,
  ];
}
