// A student need not name the assignment where the question's id or their file's name tells it.
import { listAssignments, readAssignment } from '../../assignment/read-assignment.js';
import { nearest } from '../../model/nearest.js';
import { InputError } from '../../model/problem.js';
import { plainName } from '../../model/resolve-import.js';
import type { Assignment } from '../../model/spec.js';

interface Clues {
  assignment?: string;
  question?: string;
  /** The folders of the student's path, and the names of their files. */
  names(): Promise<string[]>;
}

export function unknownQuestion(id: string, known: string[]): InputError {
  const close = nearest(id, known);
  return new InputError(
    `There is no question "${id}". ${close ? `Did you mean "${close}"?` : `The questions are: ${known.join(', ')}.`}`,
  );
}

export async function chooseAssignment(course: string, clues: Clues): Promise<Assignment> {
  const all = clues.assignment === undefined ? await listAssignments(course) : [clues.assignment];
  const settled = await Promise.allSettled(all.map((name) => readAssignment(course, name)));
  const readable = settled.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  const broken = settled.find((result) => result.status === 'rejected');
  const { question } = clues;
  const holding = readable.filter(
    ({ questions }) => question === undefined || questions.some(({ id }) => id === question),
  );
  if (holding.length === 0) {
    if (broken) throw broken.reason;
    throw unknownQuestion(
      question ?? '',
      readable.flatMap(({ questions }) => questions.map(({ id }) => id)),
    );
  }
  if (holding.length === 1 && (question !== undefined || !broken)) return holding[0] as Assignment;

  const names = (await clues.names()).map(plainName);
  const brokenButNamed = settled.find(
    (result, index) => result.status === 'rejected' && names.includes(plainName(all[index] ?? '')),
  );
  if (brokenButNamed?.status === 'rejected') throw brokenButNamed.reason;
  const tests = [
    ...names.map((name) => (one: Assignment) => one.name.toLowerCase() === name),
    ({ reference }: Assignment) => reference.some(({ path }) => names.includes(plainName(path))),
  ];
  const [chosen] = tests.map((test) => holding.filter(test)).find((matches) => matches.length === 1) ?? [];
  if (chosen) return chosen;
  throw new InputError(
    `Say which assignment this is for, as in "--assignment ${holding[0]?.name}". The course has: ${all.join(', ')}.`,
  );
}
