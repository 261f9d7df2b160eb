// Compares the failures of a class, and says which random tests are in dispute.
import { randomTestsOf } from '../../kinds/tested/questions.js';
import { groupBy } from '../../model/group-by.js';
import { randomFailuresOf, type ReportedFailure, type Results, type StudentResult } from '../../model/results.js';
import type { Assignment } from '../../model/spec.js';
import { disputedFailures } from './rule.js';

/** One student's failure of one random test. */
export interface Failure extends ReportedFailure {
  student: StudentResult;
}

/** A dispute before it is put into words. */
export interface DisputedTest {
  question: string;
  /** Counted from 0 among the question's random tests. */
  test: number;
  failures: Failure[];
  /** The students who lost marks on the same cases in an earlier attempt only. */
  earlier: StudentResult[];
  /** How many students pass every fixed test. */
  passFixedTests: number;
}

/** If the question has changed since the last run, `carried` lists the students of that run's dispute. */
function disputedTest(
  students: StudentResult[],
  question: string,
  test: number,
  carried: string[] | undefined,
): DisputedTest | undefined {
  const answers = students.flatMap((student) => {
    const result = student.questions.find(({ id }) => id === question);
    return result ? { student, result, failures: randomFailuresOf(result) } : [];
  });
  const passFixedTests = answers.filter(
    ({ result, failures }) => result.status === 'correct' || failures.length > 0,
  ).length;
  const all = answers.flatMap(({ student, failures }) =>
    failures.filter((failure) => failure.test === test).map((failure) => ({ ...failure, student })),
  );
  const failures = carried
    ? all.filter(({ student }) => carried.includes(student.id))
    : disputedFailures(all, passFixedTests);
  if (failures.length === 0) return undefined;

  const inDispute = new Set(failures.map(({ student }) => student));
  const byCase = groupBy(
    failures.flatMap(({ failedCases }) => failedCases),
    (index) => index,
  );
  const isShared = (index: number): boolean => (byCase.get(index)?.length ?? 0) >= failures.length / 2;
  const earlier = answers
    .filter(({ student }) => !inDispute.has(student))
    .filter(({ result }) => result.earlierFailures?.some((one) => one.test === test && one.failedCases.some(isShared)))
    .map(({ student }) => student);
  return { question, test, failures, earlier, passFixedTests };
}

/** With `--student`: the last run, the student who was marked now, and the questions that have changed for the others. */
export interface PartialRun {
  kept: Results;
  student: string;
  changedQuestions: string[];
}

export function findDisputes(students: StudentResult[], assignment: Assignment, partial?: PartialRun): DisputedTest[] {
  // Failures on different cases cannot be compared, so such a question keeps its disputes until a full run.
  const carried = (question: string, test: number): string[] | undefined => {
    if (!partial?.changedQuestions.includes(question)) return undefined;
    const last = partial.kept.disputes?.find((dispute) => dispute.question === question && dispute.test === test);
    return last ? [...last.students, partial.student] : [];
  };
  return assignment.questions.flatMap((question) =>
    randomTestsOf(question).flatMap(({ keep }, test) =>
      keep ? [] : (disputedTest(students, question.id, test, carried(question.id, test)) ?? []),
    ),
  );
}
