// Records which drawn cases a submission fails, so that the failures of a class can be compared.
import type { PlannedTest } from '../../model/plan.js';
import type { QuestionResult, RandomFailure } from '../../model/results.js';
import { QuestionFault } from '../results.js';
import { judgeCases, judgeFirstRun } from './judge-cases.js';
import type { JudgedCase, QuestionRun } from './question-run.js';
import { hasFailed, hasPassed, judgeEveryCase, type TestRun } from './run-tests.js';

/** Judging a failed case is slow, and this many are enough to compare two submissions. */
const MOST_FAILED_CASES = 50;
/** A case with more characters than this would make results.json too large. */
const LARGEST_STORED_CASE = 20_000;

/** A limit in a random test skips the fixed tests that follow it, so they are run here. */
async function passesFixedTests(questionRun: QuestionRun, runs: TestRun[]): Promise<boolean> {
  const open = runs.filter((run) => run.test.kind !== 'random' && !hasPassed(run));
  if (open.some(({ decidingCase }) => decidingCase)) return false;
  for (const { test } of open) {
    const judged = await judgeEveryCase(questionRun, test);
    if (judged.some(({ verdict }) => verdict.kind !== 'passed')) return false;
  }
  return true;
}

async function failedCasesOf(
  questionRun: QuestionRun,
  test: PlannedTest,
  failure: JudgedCase,
): Promise<Pick<RandomFailure, 'failedCases' | 'casesJudged'>> {
  // A verdict on the odds takes thousands of runs, so only the first failing case is known.
  if (questionRun.question.chance) {
    const index = test.cases.indexOf(failure.planned);
    return { failedCases: [index], casesJudged: index + 1 };
  }
  const cases = new Set(test.cases);
  const seen = (await judgeFirstRun(questionRun)).filter(({ planned }) => cases.has(planned));
  const judged = seen.length > 0 ? seen : await judgeCases(questionRun, test.cases, { endsAtLimit: true });
  const failedCases: number[] = [];
  for (const [index, { verdict }] of judged.entries()) {
    if (verdict.kind === 'failed') failedCases.push(index);
    if (failedCases.length === MOST_FAILED_CASES) return { failedCases, casesJudged: index + 1 };
  }
  return { failedCases, casesJudged: judged.length };
}

/** Adds `randomFailure` to each failed random test, if the submission passes every fixed test. */
export async function withRandomFailures(
  result: QuestionResult,
  questionRun: QuestionRun,
  runs: TestRun[],
): Promise<QuestionResult> {
  const random = runs.filter(({ test }) => test.kind === 'random');
  if (!questionRun.reference || !random.some(hasFailed)) return result;
  const failures: RandomFailure[] = [];
  try {
    if (!(await passesFixedTests(questionRun, runs))) return result;
    for (const [index, run] of random.entries()) {
      if (!run.decidingCase || !hasFailed(run)) continue;
      const { planned } = run.decidingCase;
      const smallest = JSON.stringify(planned).length <= LARGEST_STORED_CASE ? planned : undefined;
      failures.push({ test: index, ...(await failedCasesOf(questionRun, run.test, run.decidingCase)), smallest });
    }
  } catch (error) {
    // The mark did not need the case on which the checker failed, so the mark stands.
    if (error instanceof QuestionFault) return result;
    throw error;
  }
  const tests = result.tests.map((test) =>
    test.kind === 'random' && test.outcome === 'failed' ? { ...test, randomFailure: failures.shift() } : test,
  );
  return { ...result, tests };
}
