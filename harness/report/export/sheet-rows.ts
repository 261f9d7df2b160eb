import type { StudentResult } from '../../model/results.js';
import { describeMismatch, describeStudent, matchPeople } from '../../intake/roster/roster-match.js';
import { readPerson, rolesOf } from '../../intake/roster/roster.js';
import type { Row } from '../../files/table.js';
import type { Sheet } from './sheet.js';

interface Assigned {
  owners: Map<Row, StudentResult>;
  /** Why a student has no row. */
  mismatches: Map<StudentResult, string>;
  /** Whom each row names. */
  labels: Map<Row, string>;
}

/** Give it the whole class even for one student's export, so that a doubt between two is still seen. */
export function assignRows({ table, rows, file, teamRows }: Sheet, students: StudentResult[]): Assigned {
  const owners = new Map<Row, StudentResult>();
  for (const student of students) for (const row of teamRows?.(student) ?? []) owners.set(row, student);
  const teams = new Set(owners.values());
  const singles = students.filter((student) => !teams.has(student));

  const roles = rolesOf({ ...table, rows });
  const people = rows.flatMap((row) => {
    const person = readPerson(row, roles);
    return person ? [{ ...person, row }] : [];
  });
  const matches = matchPeople(
    singles,
    people.filter(({ row }) => !owners.has(row)),
  );
  const mismatches = new Map<StudentResult, string>();
  for (const [index, student] of singles.entries()) {
    const match = matches[index] ?? { kind: 'nobody' };
    if (match.kind === 'one') owners.set(match.person.row, student);
    else mismatches.set(student, `${describeMismatch(student, match, file)} Their mark is not in the sheet.`);
  }
  return { owners, mismatches, labels: new Map(people.map((person) => [person.row, describeStudent(person)])) };
}
