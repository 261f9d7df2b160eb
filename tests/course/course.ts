import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { describeProblem, InputError } from '../../harness/model/problem.js';
import { makeFolder, type Tree } from '../support/folders.js';

export const question = { function: 'add', tests: [{ args: [1, 2] }] };

/** A sound course with the one assignment `a`, and the given files over it. */
export function makeCourse(tree: Tree = {}) {
  return makeFolder({
    'questions/a/q.json': question,
    'reference/a/add.ts': 'export const add = (a: number, b: number) => a + b;\n',
    ...tree,
  });
}

export function read(tree: Tree = {}) {
  return readAssignment(makeCourse(tree), 'a');
}

export async function readQuestion(spec: object | string, tree: Tree = {}) {
  return (await read({ 'questions/a/q.json': spec, ...tree })).questions[0];
}

/** The problems as the command prints them. */
export async function problemsOf(reading: Promise<unknown>) {
  try {
    await reading;
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.problems.map(describeProblem);
  }
}
