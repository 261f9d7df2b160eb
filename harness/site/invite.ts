// Makes and revokes personal links. It needs only the database, so it works whether or not the site runs.
import { resolve } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { listAssignments } from '../assignment/read-assignment.js';
import { StudentDirectory } from '../batch/students.js';
import { writeGivenFile } from '../files/write-given-file.js';
import { readRoster, type Roster } from '../intake/roster/roster.js';
import { InputError } from '../model/problem.js';
import { Database } from './database.js';
import { DEFAULT_PORT, type Invitation, type InviteOptions } from './options.js';
import { type Member, People } from './people.js';
import { checkedUrl } from './serve.js';
import { signInLink } from './sign-in.js';

async function withPeople<Result>(
  course: string,
  work: (people: People, database: Database) => Result,
): Promise<Result> {
  await listAssignments(course);
  const database = Database.open(resolve(course));
  try {
    return database.transaction(() => work(new People(database), database));
  } finally {
    database.close();
  }
}

/** Someone who is known already keeps their id, even if this roster lists another of their ids first. */
function membersOf({ file, people: rows }: Roster, role: Member['role'], known: Member[]): Member[] {
  const directory = new StudentDirectory(known);
  const lines = new Map<string, number>();
  return rows.map(({ id: listed, ids, logins, name, line }): Member => {
    // A student who came from a platform has their login as their id.
    const byLogin = logins
      .map((login) => directory.find(login))
      .find((one) => one?.role === role && logins.includes(one.id));
    const before = directory.find(listed) ?? byLogin;
    const id = before?.id ?? listed;
    const refuse = (message: string): never => {
      throw new InputError([{ place: { file, line }, message }]);
    };
    if (lines.has(id)) refuse(`"${listed}" is also on line ${lines.get(id)}. Give each person an id of their own.`);
    if (before && before.role !== role) {
      const as = before.role === 'staff' ? 'staff' : 'a student';
      refuse(`"${listed}" has been invited as ${as}. Take them off this list, or give them a second id.`);
    }
    lines.set(id, line);
    const otherIds = [...new Set([...(before?.otherIds ?? []), ...ids, ...logins])].filter((other) => other !== id);
    return { id, name: name ?? before?.name, role, otherIds };
  });
}

function writeInvitations(out: string, invitations: Invitation[]): void {
  const rows = [['student', 'link', 'token'], ...invitations.map(({ student, link, token }) => [student, link, token])];
  writeGivenFile(out, stringify(rows), { isSecret: true, advice: 'Nobody was invited. Give another --out.' });
}

export async function invite(options: InviteOptions): Promise<Invitation[]> {
  const { course = '.', staff, out, replace } = options;
  if (resolve(out) === resolve(options.roster))
    throw new InputError('--out would replace the roster. Name another file.');
  const givenUrl = options.url === undefined ? undefined : checkedUrl(options.url);
  const roster = await readRoster(options.roster);
  if (roster.people.some(({ group, handedIn, dueTimes }) => group ?? handedIn ?? dueTimes)) {
    options.onNotice?.(
      `The groups and times in ${roster.file} are not used. On the site each student works alone, and staff give the extensions.`,
    );
  }
  return withPeople(course, (people, database) => {
    const url = givenUrl ?? database.setting('url') ?? `http://127.0.0.1:${DEFAULT_PORT}`;
    const invitations = membersOf(roster, staff ? 'staff' : 'student', people.all()).map((member): Invitation => {
      people.save(member);
      if (replace) people.revoke(member.id);
      const token = people.issueToken(member.id);
      return { student: member.id, link: signInLink(url, token), token };
    });
    writeInvitations(out, invitations);
    return invitations;
  });
}

/** Ends all of one person's links and sessions, and gives their id. */
export function revoke({ course = '.', person }: { course?: string; person: string }): Promise<string> {
  return withPeople(course, (people) => {
    const directory = new StudentDirectory(people.all());
    const found = directory.find(person);
    if (!found) throw new InputError(directory.whyNot(person, "the site's list"));
    people.revoke(found.id);
    return found.id;
  });
}
