// Chooses the input that shows a dispute, and finds what each student gives for it.
import pLimit from 'p-limit';
import { groupBy } from '../../model/group-by.js';
import type { Plan, PlannedCase, PlannedTest, TestedPlan } from '../../model/plan.js';
import { type CaseReport, type Dispute, type DisputedAnswer, filesMarkedFor } from '../../model/results.js';
import { digestOf } from '../../files/digest.js';
import type { Engine } from '../../engine/engine.js';
import { ClassMarks } from '../mark-class.js';
import type { DisputedTest, Failure } from './find-disputes.js';
import { mostFailedCase } from './rule.js';

const inputOf = ({ report: { call, stdin, files } }: Failure): string => JSON.stringify([call, stdin, files]);

/**
 * Among the students who fail the most failed case, picks the commonest counterexample. A tie goes to the student who
 * fails fewest cases, since one who fails more may also have a bug.
 */
function typicalFailure(failures: Failure[]): Failure {
  const index = mostFailedCase(failures);
  const sharing = failures.filter(({ failedCases }) => index === undefined || failedCases.includes(index));
  const ordered = sharing.sort(
    (a, b) => a.failedCases.length - b.failedCases.length || inputOf(a).length - inputOf(b).length,
  );
  return [...groupBy(ordered, inputOf).values()].sort((a, b) => b.length - a.length)[0]![0];
}

/** The question with one test, which has these cases and is not shrunk. */
export function withOnlyCases(question: TestedPlan, cases: PlannedCase[]): TestedPlan {
  const test: PlannedTest = {
    ...question.tests[0]!,
    kind: 'fixed',
    weight: 1,
    display: 'show',
    cases,
    recipe: undefined,
  };
  return { ...question, tests: [test], digest: digestOf(question.digest, cases) };
}

/** The failures on the typical input. A student whose own smallest input is another is run on this one. */
async function failuresOn(
  typical: Failure,
  { question: id, failures }: DisputedTest,
  plan: Plan,
  engine: Engine,
  signal?: AbortSignal,
): Promise<Failure[]> {
  const isSame = (failure: Failure): boolean => inputOf(failure) === inputOf(typical);
  if (!typical.smallest) return failures.filter(isSame);
  const question = withOnlyCases(plan.questions.find((one) => one.id === id) as TestedPlan, [typical.smallest]);
  // A different digest keeps these results apart from the marks in the cache.
  const marks = new ClassMarks(engine, { ...plan, questions: [question], digest: digestOf(plan.digest, id) }, signal);
  const run = async (failure: Failure): Promise<Failure[]> => {
    if (isSame(failure)) return [failure];
    const { questions } = await marks.mark({ id: failure.student.id, files: filesMarkedFor(failure.student, id) });
    const report = questions[0]?.counterexample;
    return report ? [{ ...failure, report }] : [];
  };
  const inTurn = pLimit(engine.concurrency);
  return (await Promise.all(failures.map((failure) => inTurn(run, failure)))).flat();
}

/** The students who give the same answer, commonest first. A field that is as in `shown` is left out. */
function answersOf(failures: Failure[], shown?: CaseReport): DisputedAnswer[] {
  const answerOf = ({ report }: Failure): Omit<DisputedAnswer, 'students'> => {
    const differing = (['call', 'stdin', 'files', 'expected', 'aspect'] as const).filter(
      (field) => JSON.stringify(report[field]) !== JSON.stringify(shown?.[field]),
    );
    return { ...Object.fromEntries(differing.map((field) => [field, report[field]])), got: report.got };
  };
  return [...groupBy(failures, (failure) => JSON.stringify(answerOf(failure))).values()]
    .sort((a, b) => b.length - a.length)
    .map((group) => ({ ...answerOf(group[0]), students: group.map(({ student }) => student.id) }));
}

export async function describeDispute(
  disputed: DisputedTest,
  plan: Plan,
  engine: Engine,
  signal?: AbortSignal,
): Promise<Dispute> {
  const { question, test, failures, earlier, passFixedTests } = disputed;
  const typical = typicalFailure(failures);
  const failing = await failuresOn(typical, disputed, plan, engine, signal);
  const answered = new Set(failing.map(({ student }) => student));
  const others = failures.filter(({ student }) => !answered.has(student));
  const { call, stdin, files, expected, aspect } = typical.report;
  return {
    question,
    test,
    testName: typical.testName,
    students: [...failures.map(({ student }) => student), ...earlier].map(({ id }) => id),
    passFixedTests,
    ...{ call, stdin, files, expected, aspect },
    answers: answersOf(failing, typical.report),
    otherInputs: answersOf(others) as Dispute['otherInputs'],
  };
}
