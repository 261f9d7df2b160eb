// Decides the marks of type questions. No code of the student's runs: the compiler alone is asked.
import { TooComplexError } from '../../compile/compiler.js';
import type { TypeAnalysis } from '../../compile/types/analyse-type.js';
import type { ObservedQuestion } from '../../compile/types/observe-type-tests.js';
import { score } from '../../judge/score.js';
import { type QuestionResult, roundedMark, type Status, type TestResult } from '../../model/results.js';
import type { Explained } from '../kind.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { settledResult } from '../results.js';
import { isShown } from '../test-list.js';
import { type JudgedTest, judgeTypeTest } from './judge.js';
import { STUDENT_CPU_MS } from './limits.js';
import type { PlannedTypeTest, TypePlan } from './types.js';

type Obstacle = NonNullable<TypeAnalysis['obstacle']>;

const OBSTACLES: Record<Obstacle['kind'], [status: Status, opening: string]> = {
  absent: ['missing', ''],
  syntax: ['compile-error', 'Code that this question needs has a syntax error: '],
  type: ['compile-error', 'In this assignment a type error costs the question: '],
  stalled: ['limit-exceeded', 'The compiler gave up on your type, because it goes too deep or grows too large.'],
};

const OUT_OF_MEMORY: ObservedQuestion = {
  analysis: { obstacle: { kind: 'stalled', message: '' }, lacking: [] },
  observations: [],
};

/** All questions share one program. If a type uses up the compiler's memory, each is tried alone, so that it costs no other its mark. */
async function observe(questions: TypePlan[], submission: SubmissionRun): Promise<ObservedQuestion[]> {
  const { pools, compiledReference } = submission.runtime;
  const { settings, starter } = compiledReference;
  const tasks = questions.map(({ subject, tests, checksErrors }) => ({
    subject,
    checksErrors,
    tests: tests.map(({ source, expected }) => ({
      ...source,
      settings: expected.kind === 'type' ? expected.settings : undefined,
    })),
  }));
  const task = { files: submission.files, settings, starter, questions: tasks, limitMs: STUDENT_CPU_MS };
  try {
    return await pools.compiler.run('observeTypeTests', task);
  } catch (error) {
    if (!(error instanceof TooComplexError)) throw error;
    if (questions.length === 1) return [OUT_OF_MEMORY];
    return (await Promise.all(questions.map((question) => observe([question], submission)))).flat();
  }
}

/** A test that was skipped has no verdict. */
function judgeAll({ tests }: TypePlan, { analysis, observations }: ObservedQuestion): (JudgedTest | undefined)[] {
  return tests.map((test, index) => {
    const seen = observations[index];
    const judged = seen && seen.kind !== 'skipped' ? judgeTypeTest(test, seen, analysis.lacking) : undefined;
    return judged?.status ? { ...judged, report: { ...judged.report, place: analysis.place } } : judged;
  });
}

function testResult(test: PlannedTypeTest, judged: JudgedTest | undefined): TestResult {
  const outcome = !judged ? 'skipped' : judged.status ? 'failed' : 'passed';
  const hidden = !isShown(test, outcome === 'passed');
  return {
    name: test.name,
    kind: test.kind,
    outcome,
    hidden,
    report: hidden && outcome === 'passed' ? undefined : judged?.report,
  };
}

function resultOf(question: TypePlan, observed: ObservedQuestion): QuestionResult {
  const { obstacle, place, isStub, constant } = observed.analysis;
  const judged = judgeAll(question, observed);
  const status = judged.find((one) => one?.status)?.status ?? 'correct';
  if (isStub && (obstacle || status !== 'correct'))
    return settledResult(question, 'missing', {
      place,
      message: 'This is not written yet. Replace the starter code with your own.',
    });
  if (obstacle) {
    const [cause, opening] = OBSTACLES[obstacle.kind];
    const result = settledResult(question, cause, {
      place: obstacle.place ?? place,
      message: opening + obstacle.message,
    });
    return { ...result, unrepeatable: obstacle.kind === 'stalled' || undefined };
  }

  const tests = question.tests.map((test, index) => ({ test, result: testResult(test, judged[index]) }));
  const passes = tests.map(({ test, result }) => ({ weight: test.weight, passed: result.outcome === 'passed' }));
  const passed = passes.filter((one) => one.passed).length;
  const isAccident = constant !== undefined && status !== 'correct' && !question.allOrNothing && passed > 0;
  return {
    ...settledResult(question, status, { place: status === 'correct' ? undefined : place }),
    ...roundedMark(isAccident ? 0 : score(question, passes), question.marks),
    message: isAccident ? `Your type is always \`${constant}\`, so the tests that it passes earn nothing.` : undefined,
    counterexample: tests.find(({ result }) => result.outcome === 'failed' && !result.hidden)?.result.report,
    tests: tests
      .filter(({ test, result }) => test.isNamed || !result.hidden || result.outcome === 'failed')
      .map(({ result }) => result),
    passed,
    unrepeatable: observed.observations.some(({ kind }) => kind === 'stalled') || undefined,
  };
}

export async function markTypes(questions: TypePlan[], submission: SubmissionRun): Promise<QuestionResult[]> {
  return (await observe(questions, submission)).map((observed, index) => resultOf(questions[index]!, observed));
}

export async function explainType(question: TypePlan, submission: SubmissionRun): Promise<Explained> {
  const [observed] = (await observe([question], submission)) as [ObservedQuestion];
  const cases = judgeAll(question, observed).flatMap((judged, index) =>
    judged ? { test: question.tests[index]!.name, passed: !judged.status, report: judged.report } : [],
  );
  return { result: resultOf(question, observed), cases };
}
