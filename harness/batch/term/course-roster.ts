// The roster that course.json names for every assignment.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { listAssignments } from '../../assignment/read-assignment.js';
import type { Course } from '../../course/read-course.js';
import { quote } from '../../course/wording.js';
import { readGivenFile } from '../../files/read-given-file.js';
import { parseRoster, type Roster } from '../../intake/roster/roster.js';
import { InputError } from '../../model/problem.js';

export async function readCourseRoster({ dir, roster }: Course): Promise<Roster | undefined> {
  if (!roster) return undefined;
  const path = resolve(dir, roster.path);
  if (!existsSync(path)) {
    const message = `There is no file ${quote(roster.path)}. Give the roster's path from the course's folder.`;
    throw new InputError([{ place: roster.place, message }]);
  }
  const read = parseRoster(await readGivenFile(path, 'roster'), roster.path);
  const hasTimes = read.people.some(({ handedIn, dueTimes }) => handedIn ?? dueTimes);
  if (!hasTimes || (await listAssignments(dir)).length === 1) return read;
  const people = read.people.map((person) => ({ ...person, handedIn: undefined, dueTimes: undefined }));
  const notice = `The times in ${roster.path} are not used, since it is the roster of every assignment. Name it with --roster for the assignment that they are of.`;
  return { ...read, people, notices: [...read.notices, notice] };
}
