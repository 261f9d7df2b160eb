// Decides which of the site's people a platform's user is.
import { digestOf } from '../../files/digest.js';
import { groupBy } from '../../model/group-by.js';
import type { Member } from '../people.js';
import { refusal } from '../refusal.js';
import type { Site } from '../site.js';
import type { LtiOverview, PlatformStudent } from './api.js';
import type { PlatformUser } from './claims.js';
import type { ConnectedCourse, Platform } from './platforms.js';

type Entrant = PlatformUser & Pick<Member, 'role'>;

const folded = (text: string): string => text.normalize('NFC').toLowerCase();
const idsOf = ({ id, otherIds }: Member): string[] => [id, ...otherIds];

/** Every column that names a student. */
const STUDENT_COLUMNS = [
  ...['attempts', 'appeals', 'drafts', 'flags', 'tokens', 'lti_users'].map((table) => [table, 'person']),
  ['changes', 'student'],
];

/** The site's people by each of their ids. It is read once, however many users of a roster are added. */
class Directory {
  private readonly byId: Map<string, { person: Member }[]>;

  constructor(
    everyone: Member[],
    /** The students whom no platform knows yet. */
    readonly invitedOnly: Set<string>,
  ) {
    const entries = everyone.flatMap((person) => idsOf(person).map((id) => ({ id: folded(id), person })));
    this.byId = groupBy(entries, ({ id }) => id);
  }

  holdersOf(ids: string[]): Member[] {
    return [...new Set(ids.flatMap((id) => this.byId.get(folded(id)) ?? []).map(({ person }) => person))];
  }

  add(person: Member): void {
    for (const id of idsOf(person)) this.byId.set(folded(id), [{ person }]);
    this.invitedOnly.delete(person.id);
  }
}

/**
 * A user is a separate person in each role. So a student's link never becomes a key to the staff's pages, and a student
 * who is made a tutor does not drop out of the class.
 */
export class Accounts {
  constructor(private readonly site: Pick<Site, 'database' | 'people' | 'attempts' | 'catalog' | 'marks' | 'log'>) {}

  /** Gives the id of the person who has launched, and adds them if they are new. */
  admit(platform: Platform, course: ConnectedCourse, user: Entrant): string {
    return this.site.database.transaction(() => {
      const person = this.known(platform, user) ?? this.choose(platform, user, this.directory());
      this.record(course, user, person);
      return person.id;
    });
  }

  /** Adds the students of a roster. Nobody becomes staff but by a launch of their own. */
  admitRoster(platform: Platform, course: ConnectedCourse, users: PlatformUser[]): void {
    this.site.database.transaction(() => {
      const directory = this.directory();
      for (const user of users.filter((one): one is Entrant => one.role === 'student')) {
        const known = this.known(platform, user);
        // Their launch may yet show that they are one of the invited students.
        if (!known && user.ids.length === 0 && directory.invitedOnly.size > 0) continue;
        this.record(course, user, known ?? this.choose(platform, user, directory));
      }
    });
  }

  studentsOf(course: number): { sub: string; person: Member }[] {
    const people = new Map(this.site.people.students().map((person) => [person.id, person]));
    const rows = this.site.database.all<{ sub: string; person: string }>(
      `SELECT sub, person FROM lti_members JOIN lti_courses ON id = course JOIN lti_users USING (platform, sub)
       WHERE course = ? AND role = 'student' ORDER BY person`,
      course,
    );
    return rows.map(({ sub, person }) => ({ sub, person: people.get(person)! }));
  }

  isFromPlatform(person: string): boolean {
    return this.site.database.get('SELECT 1 FROM lti_users WHERE person = ?', person) !== undefined;
  }

  /** Those who still teach a connected course get back in by their next launch. */
  signOutStaffOf(platform: number): void {
    const sql = "SELECT person FROM lti_users WHERE platform = ? AND role = 'staff'";
    for (const { person } of this.site.database.all<{ person: string }>(sql, platform)) this.site.people.revoke(person);
  }

  overview(): Pick<LtiOverview, 'platformStudents' | 'invitedOnly'> {
    const platformStudents = this.site.database
      .all<{ id: string; name: string | null; email: string | null }>(
        `SELECT id, name, email FROM people JOIN lti_users ON person = id
         WHERE people.role = 'student' GROUP BY id ORDER BY id`,
      )
      .map(({ id, name, email }): PlatformStudent => ({ id, name: name ?? undefined, email: email ?? undefined }));
    const byHint = new Map(
      platformStudents.flatMap(({ id, name, email }) =>
        [name, email, id].flatMap((hint) => (hint ? [[folded(hint), id] as const] : [])),
      ),
    );
    const invitedOnly = this.invitedOnly().map((person) => {
      const hints = [...idsOf(person), person.name ?? ''];
      return { id: person.id, name: person.name, likely: hints.map((hint) => byHint.get(folded(hint))).find(Boolean) };
    });
    return { platformStudents, invitedOnly };
  }

  /** Makes one student of two. The invited one stays, and gets all the attempts, in the order of their arrival. */
  join(invitedId: string, launchedId: string, by: string): void {
    const { database, people, attempts, catalog, marks, log } = this.site;
    const invited = this.invitedOnly().find(({ id }) => id === invitedId);
    const launched = people.find(launchedId);
    if (!invited || launched?.role !== 'student' || !this.isFromPlatform(launchedId))
      throw refusal(409, 'Choose one student who was only invited, and one who came from a platform.');
    if (attempts.pending().some(({ person }) => person === launchedId))
      throw refusal(409, `A Check of ${launchedId} is being marked. Try again in a moment.`);
    database.transaction(() => {
      for (const [table, column] of STUDENT_COLUMNS)
        database.run(`UPDATE OR REPLACE ${table} SET ${column} = ? WHERE ${column} = ?`, invitedId, launchedId);
      database.run('DELETE FROM people WHERE id = ?', launchedId);
      people.save({
        ...invited,
        name: invited.name ?? launched.name,
        otherIds: [...new Set([...invited.otherIds, ...idsOf(launched)])],
      });
    });
    log(`${by} joined the student ${launchedId} to ${invitedId}.`);
    for (const { name } of catalog.loaded()) marks.changed(name);
  }

  private known(platform: Platform, { sub, role }: Entrant): Member | undefined {
    const sql = 'SELECT person FROM lti_users WHERE platform = ? AND sub = ? AND role = ?';
    const row = this.site.database.get<{ person: string }>(sql, platform.id, sub, role);
    return row && this.site.people.find(row.person);
  }

  /** A new user is an invited student if their ids point to that one person alone. Otherwise they are someone new. */
  private choose({ issuer }: Platform, user: Entrant, directory: Directory): Member {
    const { sub, role } = user;
    const ids = role === 'staff' ? user.ids.slice(0, 1).map((id) => `${id} (staff)`) : user.ids;
    const free = ids.filter((id) => directory.holdersOf([id]).length === 0);
    const lastResort = `${role}-${digestOf(issuer, sub).slice(0, 12)}`;
    const [holder, another] = directory.holdersOf([...ids, lastResort]);
    const isInvited = role === 'student' && holder && !another && directory.invitedOnly.has(holder.id);
    const [id = lastResort, ...otherIds] = free;
    const person = isInvited
      ? { ...holder, otherIds: [...holder.otherIds, ...free] }
      : (this.site.people.find(id) ?? { id, role, otherIds });
    directory.add(person);
    return person;
  }

  private record({ id: course, platform }: ConnectedCourse, user: Entrant, person: Member): void {
    const { database, people } = this.site;
    people.save({ ...person, name: person.name ?? user.name });
    database.run(
      'INSERT INTO lti_users VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET email = coalesce(excluded.email, email)',
      platform,
      user.sub,
      user.role,
      person.id,
      user.email ?? null,
    );
    if (user.role === 'student') database.run('INSERT OR IGNORE INTO lti_members VALUES (?, ?)', course, user.sub);
  }

  private invitedOnly(): Member[] {
    const rows = this.site.database.all<{ person: string }>('SELECT person FROM lti_users');
    const fromPlatform = new Set(rows.map(({ person }) => person));
    return this.site.people.students().filter(({ id }) => !fromPlatform.has(id));
  }

  private directory(): Directory {
    return new Directory(this.site.people.all(), new Set(this.invitedOnly().map(({ id }) => id)));
  }
}
