import { codeUnitOrder } from '../../model/code-unit-order.js';
import { describeMismatch, describeStudent, matchPeople, type RosterMatch } from './roster-match.js';
import type { RosterEntry, Roster } from './roster.js';
import type { HandIn } from '../../model/submission.js';
import type { Zoned } from '../../model/time.js';
import { zonedTime } from '../../files/written-time.js';

/**
 * Fills in names, other ids and times, and adds everyone who handed in nothing.
 * A time in the roster that has no zone takes the zone of `due`.
 */
export function applyRoster(
  handIns: HandIn[],
  roster: Roster,
  zone: Zoned = {},
): { handIns: HandIn[]; notices: string[] } {
  const matches = matchPeople(handIns, roster.people);
  const notices: string[] = [];
  const present = handIns.map((handIn, index) => {
    const match = matches[index] ?? { kind: 'nobody' };
    if (match.kind === 'one') return withDetails(handIn, match.person, zone);
    notices.push(describeMismatch(handIn, match, roster.file));
    return handIn;
  });

  // A person who may be the author of an unmatched submission is not given a zero for handing in nothing.
  const accountedFor = new Set(matches.flatMap(peopleOf));
  const takenIds = new Set(handIns.map(({ id }) => id));
  const absent = roster.people
    .filter((person) => !accountedFor.has(person))
    .map((person) => {
      const id = takenIds.has(person.id) ? `${person.id} (line ${person.line})` : person.id;
      takenIds.add(id);
      return withDetails(
        { id, files: [], refusal: 'Nothing was handed in.' },
        { ...person, handedIn: undefined },
        zone,
      );
    });
  if (absent.length > 0)
    notices.push(`On the roster, but handed in nothing: ${absent.map(describeStudent).join('; ')}.`);
  return { handIns: [...present, ...absent].sort((a, b) => codeUnitOrder(a.id, b.id)), notices };
}

function peopleOf(match: RosterMatch): RosterEntry[] {
  if (match.kind === 'nobody') return [];
  return match.kind === 'several' ? match.people : [match.person];
}

function withDetails(handIn: HandIn, person: RosterEntry, zone: Zoned): HandIn {
  const name = person.name ?? handIn.name;
  const handedInAt = handIn.handedInAt ?? zonedTime(person.handedIn, zone);
  const ids = new Set([...(handIn.otherIds ?? []), ...person.ids, ...person.logins]);
  ids.delete(handIn.id);
  return {
    ...handIn,
    ...(name && { name }),
    ...(handedInAt && { handedInAt }),
    ...(ids.size > 0 && { otherIds: [...ids] }),
  };
}
