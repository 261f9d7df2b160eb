// Finds the same student in several assignments. Their id may differ: Moodle numbers its participants anew in each.
import { type Identity, matchPeople } from './roster-match.js';
import type { RosterEntry } from './roster.js';

/** One person's entry in each of the classes. It is undefined for a class that they are not in. */
export type Linked<Student> = (Student | undefined)[];

/** Students are matched as they are with a roster. One who fits nobody, or several people, is a person of their own. */
export function linkStudents<Student extends Identity>(classes: Student[][]): Linked<Student>[] {
  const people: (RosterEntry & { entries: Linked<Student> })[] = [];
  for (const [at, students] of classes.entries()) {
    for (const [index, match] of matchPeople(students, people).entries()) {
      const student = students[index]!;
      const { id, name, otherIds = [] } = student;
      if (match.kind !== 'one')
        people.push({ line: 0, id, ids: [], logins: [], entries: classes.map(() => undefined) });
      const person = match.kind === 'one' ? match.person : people.at(-1)!;
      person.entries[at] = student;
      person.name ??= name;
      person.ids = [...new Set([...person.ids, id, ...otherIds])];
      person.logins = person.ids.filter((each) => each.includes('@'));
    }
  }
  return people.map(({ entries }) => entries);
}
