import { resolve } from 'node:path';
import { listAssignments, readAssignment } from '../../assignment/read-assignment.js';
import { readCourse } from '../../course/read-course.js';
import type { Engine } from '../../engine/engine.js';
import { withEngine } from '../../engine/local-engine.js';
import { kindOf } from '../../kinds/index.js';
import type { RandomTestSummary } from '../../kinds/kind.js';
import type { PlannedQuestion } from '../../model/plan.js';
import { InputError, type Problem } from '../../model/problem.js';
import { readCourseRoster } from '../term/course-roster.js';

export interface ValidateOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  /** Default: all of them. */
  assignment?: string;
}

interface QuestionSummary {
  id: string;
  marks: number;
  cases: number;
  randomTests: RandomTestSummary[];
}

export interface Validation {
  assignment: string;
  /** What must be mended. The assignment is valid if there is nothing. */
  problems: Problem[];
  warnings: Problem[];
  questions: QuestionSummary[];
}

async function validateOne(course: string, assignment: string, engine: Engine): Promise<Validation> {
  try {
    const { warnings, questions } = await engine.prepare(await readAssignment(course, assignment), {
      isThorough: true,
    });
    const those = (areSerious: boolean): Problem[] =>
      warnings
        .filter(({ isSerious = false }) => isSerious === areSerious)
        .map(({ place, message }) => ({ place, message }));
    return { assignment, problems: those(true), warnings: those(false), questions: questions.map(summarise) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { assignment, problems: error.problems, warnings: [], questions: [] };
  }
}

function problemsOf(reading: Promise<unknown>): Promise<Problem[]> {
  return reading.then(
    () => [],
    (error: unknown) => (error instanceof InputError ? error.problems : Promise.reject(error)),
  );
}

/** Checks the specs, and runs the reference on every test. */
export async function validate({ course = '.', assignment }: ValidateOptions = {}): Promise<Validation[]> {
  const folder = resolve(course);
  const names = assignment === undefined ? await listAssignments(folder) : [assignment];
  return withEngine(async (engine) => {
    engine.warmUp();
    const validations: Validation[] = [];
    for (const name of names) validations.push(await validateOne(folder, name, engine));
    // What is wrong with the whole course is told once, with the first assignment.
    const settings = readCourse(folder);
    validations[0]!.problems.unshift(...(await problemsOf(settings)));
    // A roster is often kept out of a repository, and questions can be checked without it.
    validations[0]!.warnings.unshift(...(await problemsOf(settings.then(readCourseRoster, () => {}))));
    return validations;
  });
}

function summarise(question: PlannedQuestion): QuestionSummary {
  const { id, marks, tests = [] } = question;
  // A test with no input, as of a type or of a real runner, is one case.
  const cases = tests.reduce(
    (sum, test) => sum + (test.recipe === undefined ? Math.max(1, test.cases.length) : test.cases.length),
    0,
  );
  return { id, marks, cases, randomTests: kindOf(question).summariseRandomTests?.(question) ?? [] };
}
