// Adds to a failed question what a student needs to find the mistake: a failing case, where to look, and a trace.
// This runs after the mark is decided, and changes neither the mark nor the status.
import type { CaseReport, NamedPlace, QuestionResult } from '../../../model/results.js';
import { failureToShow } from '../counterexample.js';
import type { JudgedCase, StudentAnswer } from '../question-run.js';
import { reportOn } from '../result.js';
import { hasFailed, type TestedCode, type TestRun } from '../run-tests.js';
import { recordTrace } from './record.js';
import { summarise } from './summarise.js';
import { lineToBlame, whereToLook } from './where-to-look.js';

interface Failure {
  run: TestRun;
  report: CaseReport;
  hidden: boolean;
}

/** A result lists every test that failed, in order. */
function failuresOf(result: QuestionResult, runs: TestRun[]): Failure[] {
  const reported = result.tests.filter(({ outcome }) => outcome === 'failed');
  return runs.filter(hasFailed).flatMap((run, index) => {
    const { report, hidden = true } = reported[index] ?? {};
    return report ? { run, report, hidden } : [];
  });
}

/** A checker may fail on an input that no test has. The student then goes without a case, and the mark stands. */
async function furtherFailure({ questionRun, tests }: TestedCode): Promise<Failure | undefined> {
  const run = await failureToShow(questionRun, tests).catch(() => undefined);
  return run && { run, report: reportOn(questionRun.question, run.decidingCase as JudgedCase), hidden: false };
}

/**
 * At most two cases of a question are traced. One is its counterexample. The other is the first shown test that is not
 * random, since feedback before the due time may leave out random cases.
 */
export async function withFeedback(
  answer: StudentAnswer,
  result: QuestionResult,
  tested: TestedCode,
): Promise<QuestionResult> {
  const failures = failuresOf(result, tested.tests);
  const shown = failures.filter(({ hidden }) => !hidden);
  const further = failures.length > 0 ? await furtherFailure(tested) : undefined;
  const counterexample = further?.report ?? result.counterexample;
  const main = further ?? shown.find(({ report }) => report === counterexample) ?? failures[0];
  const improved = new Map<CaseReport | undefined, CaseReport>();
  let lookAt: NamedPlace[] = [];
  for (const failure of new Set([main, shown.find(({ run }) => run.test.kind !== 'random')])) {
    if (!failure) continue;
    const { run, report, hidden } = failure;
    const recording = hidden ? undefined : await recordTrace(answer, tested, run);
    const judged = run.decidingCase as JudgedCase;
    const places = whereToLook(answer, judged, report, recording);
    if (failure === main) lookAt = places;
    const place = report.place ?? lineToBlame(judged, report, places, recording);
    improved.set(report, { ...report, place, trace: recording && summarise(recording, places) });
  }
  // A place that the result has already, such as that of a statement which was left out, says more.
  const hasOwnPlace = result.place !== answer.analysis.place;
  return {
    ...result,
    ...(!hasOwnPlace && lookAt[0] && { lookAt, place: lookAt[0].place }),
    counterexample: improved.get(counterexample) ?? counterexample,
    tests: result.tests.map((test) => ({ ...test, report: improved.get(test.report) ?? test.report })),
  };
}
