import { groupBy } from '../../model/group-by.js';
import type { HandIn } from '../../model/submission.js';
import { nameKeys } from './roster-names.js';
import type { RosterEntry } from './roster.js';

/** What is known of whoever made a submission. */
export type Identity = Pick<HandIn, 'id' | 'name' | 'otherIds'>;

export type RosterMatch<Listed extends RosterEntry = RosterEntry> =
  | { kind: 'one'; person: Listed }
  | { kind: 'nobody' }
  /** The submission fits several people. */
  | { kind: 'several'; people: RosterEntry[] }
  /** Another submission fits the same person at least as well. */
  | { kind: 'contested'; person: RosterEntry; rival: string };

interface MatchRule {
  ofPerson: (person: RosterEntry) => string[];
  ofStudent: (student: Identity) => string[];
}

const lower = (texts: string[]): string[] => texts.map((text) => text.normalize('NFC').toLowerCase());
const allIds = ({ id, otherIds = [] }: Identity): string[] => lower([id, ...otherIds]);
const numbers = (ids: string[]): string[] => ids.flatMap((id) => /^0*(\d+)$/.exec(id)?.[1] ?? []);
const mailboxes = (logins: string[]): string[] => lower(logins).map((login) => login.replace(/@.*/, ''));
export const repositoryName = ({ repository = '' }: RosterEntry): string =>
  repository.replace(/(\.git)?\/*$/, '').replace(/.*\//, '');

const BY_NAME: MatchRule = {
  ofPerson: ({ name }) => nameKeys(name),
  ofStudent: ({ id, name }) => nameKeys(name ?? id),
};

/** The most reliable rule comes first. The first rule that fits anybody decides. */
const MATCH_RULES: MatchRule[] = [
  { ofPerson: ({ ids }) => ids.slice(0, 1), ofStudent: ({ id }) => [id] },
  { ofPerson: ({ ids }) => lower(ids), ofStudent: allIds },
  { ofPerson: (person) => lower([...person.logins, repositoryName(person)]), ofStudent: allIds },
  // Spreadsheets drop leading zeros.
  { ofPerson: ({ ids }) => numbers(ids), ofStudent: (student) => numbers(allIds(student)) },
  { ofPerson: ({ logins }) => mailboxes(logins), ofStudent: allIds },
  BY_NAME,
];

/** Each student's row, in the students' order. No row is given to two students, and an ambiguous match is never guessed. */
export function matchPeople<Listed extends RosterEntry>(students: Identity[], people: Listed[]): RosterMatch<Listed>[] {
  const finders = MATCH_RULES.map((rule) => finder(rule, people));
  const claims = students.map((student) => {
    const fits = finders.map((find) => find(student));
    const namesakes = student.name ? (fits.at(-1) ?? []) : [];
    // Ids of two systems can be equal by chance. So if the student's name is on the roster, the row must have it.
    const agreed = fits.map((found) => found.filter((person) => namesakes.length === 0 || namesakes.includes(person)));
    const rank = agreed.findIndex((found) => found.length > 0);
    // For the same reason, a student whose name is not on the roster ranks below every other student.
    const doubt = student.name && namesakes.length === 0 ? MATCH_RULES.length : 0;
    return { id: student.id, rank: rank + doubt, people: agreed[rank] ?? [] };
  });
  const claimsOn = groupBy(claims, (claim) => (claim.people.length === 1 ? claim.people[0] : undefined));
  return claims.map((claim): RosterMatch<Listed> => {
    const [person, ...others] = claim.people;
    if (!person) return { kind: 'nobody' };
    if (others.length > 0) return { kind: 'several', people: claim.people };
    const rival = claimsOn.get(person)?.find((other) => other !== claim && other.rank <= claim.rank);
    return rival ? { kind: 'contested', person, rival: rival.id } : { kind: 'one', person };
  });
}

function finder<Listed extends RosterEntry>(
  { ofPerson, ofStudent }: MatchRule,
  people: Listed[],
): (student: Identity) => Listed[] {
  const keyed = people.flatMap((person) => ofPerson(person).map((key) => ({ key, person })));
  const byKey = groupBy(keyed, ({ key }) => key);
  return (student) => {
    const found = ofStudent(student).flatMap((key) => byKey.get(key) ?? []);
    return [...new Set(found.map(({ person }) => person))];
  };
}

/** Why a student has no row in `file`, and what would mend that. */
export function describeMismatch(
  student: Identity,
  match: Exclude<RosterMatch, { kind: 'one' }>,
  file: string,
): string {
  const who = describeStudent(student);
  if (match.kind === 'nobody') return `${who} matches nobody in ${file}.`;
  const doubt =
    match.kind === 'several'
      ? `could be any of lines ${match.people.map(({ line }) => line).join(', ')} of ${file}`
      : `fits line ${match.person.line} of ${file}, but so does ${match.rival}`;
  return `${who} ${doubt}, and was matched with nobody. Put "${student.id}" in the right row's id column.`;
}

export function describeStudent({ id, name }: Identity): string {
  return name && name !== id ? `${id} (${name})` : id;
}
