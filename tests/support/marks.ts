import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../../harness/model/results.js';
import { seedmark } from './command.js';
import { makeFolder, type Tree } from './folders.js';

export interface Class {
  settings?: object;
  /** By id. */
  questions: Record<string, object>;
  reference: Tree;
  /** Each student's files, or the text of their one file. */
  students: Record<string, Tree | string>;
}

const under = (folder: string, tree: Tree) =>
  Object.fromEntries(Object.entries(tree).map(([path, content]) => [`${folder}/${path}`, content]));

/** A course with one assignment, named `work`. */
export function makeCourse({ settings = {}, questions, reference, students }: Class) {
  const only = Object.keys(reference)[0]!;
  return makeFolder({
    'questions/work/assignment.json': settings,
    ...Object.fromEntries(Object.entries(questions).map(([id, question]) => [`questions/work/${id}.json`, question])),
    ...under('reference/work', reference),
    ...Object.assign(
      {},
      ...Object.entries(students).map(([id, files]) =>
        under(`submissions/work/${id}`, typeof files === 'string' ? { [only]: files } : files),
      ),
    ),
  });
}

/** Marks a course with the real command. */
export async function gradeCourse(course: string, flags: string[] = [], env?: Record<string, string>) {
  const run = await seedmark(['grade', 'work', '--course', course, '--no-cache', ...flags], { env, cwd: course });
  if (run.code !== 0) throw new Error(`grade exited with ${run.code}:\n${run.stderr}`);
  const results: Results = JSON.parse(readFileSync(join(course, 'reports/work/results.json'), 'utf8'));
  const student = (id: string) => results.students.find((one) => one.id === id)!;
  return {
    results,
    student,
    question: (id: string, questionId: string) => student(id).questions.find((one) => one.id === questionId)!,
    /** The status of each question that is not correct, by id. */
    lost: (id: string) =>
      Object.fromEntries(
        student(id).questions.flatMap((one) => (one.status === 'correct' ? [] : [[one.id, one.status]])),
      ),
    page: (id: string, extension = 'md') =>
      readFileSync(join(course, `reports/work/students/${id}.${extension}`), 'utf8'),
  };
}

export type Graded = Awaited<ReturnType<typeof gradeCourse>>;
