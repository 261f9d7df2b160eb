import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from '../support/folders.js';

export const fixtures = join(repository, 'tests/authoring/fixtures');

export const read = (...parts: string[]) => readFileSync(join(...parts), 'utf8');

export const readJson = (...parts: string[]) => JSON.parse(read(...parts));

export function filesIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => statSync(join(folder, path)).isFile()).sort();
}

/** The marks of a graded assignment, by student. */
export function marksIn(course: string, assignment: string) {
  const { students } = readJson(course, 'reports', assignment, 'results.json');
  return Object.fromEntries(students.map(({ id, mark }: { id: string; mark: number }) => [id, mark]));
}
