// Reads an assignment from the folders of a course.
import { basename, join, resolve } from 'node:path';
import { isFolder, namesIn, readFolder } from '../course/read-folder.js';
import { didYouMean, quote, quoteAll } from '../course/wording.js';
import { InputError, type Problem } from '../model/problem.js';
import type { Assignment } from '../model/spec.js';
import { isSpecName, parseAssignment } from './parse-assignment.js';

/** The names of a course's assignments, sorted. A folder that has none is refused. */
export async function listAssignments(courseDir: string): Promise<string[]> {
  const course = resolve(courseDir);
  if (!isFolder(join(course, 'questions'))) {
    const cause = isFolder(course) ? 'it has no "questions" folder' : 'there is no such folder';
    throw new InputError(
      `${course} is not a course: ${cause}. Name one with --course, or start one with "seedmark init".`,
    );
  }
  const names = namesIn(course, 'questions').filter((name) => isFolder(join(course, 'questions', name)));
  if (names.length > 0) return names;
  const wayOut = 'Put questions in questions/<assignment>/, or run "seedmark new <assignment> --from <file.ts>".';
  throw new InputError(`${course} has no assignments. ${wayOut}`);
}

/** Reads and checks an assignment's settings, questions and reference folder. One InputError holds all problems. */
export async function readAssignment(courseDir: string, name: string): Promise<Assignment> {
  await requireAssignment(courseDir, name);
  const unreadable: Problem[] = [];
  const questions = readFolder(courseDir, `questions/${name}`, unreadable, isSpecName);
  const hasReference = isFolder(join(courseDir, 'reference', name));
  const reference = hasReference ? readFolder(courseDir, `reference/${name}`, unreadable, undefined, true) : undefined;
  return parseAssignment({ name, courseDir: resolve(courseDir), questions, reference, unreadable });
}

async function requireAssignment(courseDir: string, name: string): Promise<void> {
  const names = await listAssignments(courseDir);
  if (names.includes(name)) return;
  const advice = didYouMean(basename(name), names) ?? `It has ${quoteAll(names, 'and')}.`;
  throw new InputError(`This course has no assignment ${quote(name)}. ${advice}`);
}
