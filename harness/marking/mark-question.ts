import type { StaticAnalysis, Obstacles } from '../compile/static-analysis.js';
import type { TestedPlan } from '../model/plan.js';
import { SystemError } from '../model/problem.js';
import type { QuestionResult } from '../model/results.js';
import type { SubmissionRun } from './submission-run.js';
import { QuestionFault } from './fault.js';
import { leaveToMarking, waitsForMarking } from './kit-verdict.js';
import { drawsAllAlike } from './odds-verdicts.js';
import { present } from './present.js';
import { blamingSkipped, markFor, settledResult, testedResult } from './question-result.js';
import { withRandomFailures } from './random-failures.js';
import { hasPassed, runTests, type TestRun } from './run-tests.js';
import type { QuestionRun } from './trials.js';

interface Run {
  examination: QuestionRun;
  tests: TestRun[];
}

/** A question's result, with the code that it rests on where any was run. */
export interface Marked {
  result: QuestionResult;
  examination?: QuestionRun;
}

const HIDDEN_LEAK =
  'Each call gives the right answer on its own, but a wrong one after other calls. Look for a variable outside the function, or a static field, that keeps its value from one call to the next.';

function obstructed(question: TestedPlan, { syntaxError, typeError, breach }: Obstacles): QuestionResult | undefined {
  if (syntaxError) {
    return settledResult(question, 'compile-error', {
      ...syntaxError,
      message: `Code that this question needs has a syntax error: ${syntaxError.message}`,
    });
  }
  if (typeError) {
    return settledResult(question, 'compile-error', {
      ...typeError,
      message: `In this assignment a type error costs the question: ${typeError.message}`,
    });
  }
  return breach && settledResult(question, 'rule-broken', breach);
}

/** What to say instead of the failing cases, where the code was never really there to be tried. */
function excuse(
  question: TestedPlan,
  { absent, isGuess, nearbyError, isStub, place }: StaticAnalysis,
  tests?: TestRun[],
): QuestionResult | undefined {
  const isAbsent =
    absent &&
    (isGuess ||
      (tests ?? []).every(({ telling }) => telling?.verdict.kind !== 'failed' || telling.verdict.status === 'missing'));
  if (nearbyError && (isAbsent || !absent)) return obstructed(question, { syntaxError: nearbyError });
  if (isAbsent) return settledResult(question, 'missing', absent);
  const message = 'This is not written yet. Replace the starter code with your own.';
  return isStub ? settledResult(question, 'missing', { place, message }) : undefined;
}

async function run(examination: QuestionRun): Promise<Run> {
  return { examination, tests: await runTests(examination) };
}

async function finish({ examination, tests }: Run, finding: StaticAnalysis, message?: string): Promise<Marked> {
  const runs = await present(examination, tests);
  const skipped = examination.student.skipped();
  if (runs.some(({ isLeak, test }) => isLeak && test.display === 'hide')) message ??= HIDDEN_LEAK;
  const result = await withRandomFailures(testedResult(examination.question, runs, skipped), examination, runs);
  return { result: blamingSkipped({ ...result, message }, skipped, finding), examination };
}

/** The second chance that `uses` gives. Where both runs fail, the second's failure is the student's own to mend. */
async function withBorrowing(examination: QuestionRun, finding: StaticAnalysis, own?: Run): Promise<Marked> {
  const { question } = examination;
  const borrowing = await run(examination);
  const names = question.need.uses.map(({ name }) => `\`${name}\``).join(', ');
  if (borrowing.tests.every(hasPassed)) {
    return finish(
      borrowing,
      finding,
      `This was marked with the reference's ${names} in place of yours, so that a mistake there cannot cost this mark too.`,
    );
  }
  const result = excuse(question, finding, borrowing.tests);
  if (result) return { result };
  if (own && markFor(question, own.tests) > markFor(question, borrowing.tests)) return finish(own, finding);
  return finish(
    borrowing,
    finding,
    `This fails even with the reference's ${names} in place of yours, so the mistake is in this question's own code.`,
  );
}

function requireTypes(
  candidate: SubmissionRun,
  question: TestedPlan,
  typeErrors: 'warn' | 'fail',
): QuestionResult | undefined {
  if (!candidate.compiled.stalled) return undefined;
  if (typeErrors === 'fail') {
    return settledResult(question, 'compile-error', {
      message: 'The types in your code take the compiler too long to check. Simplify them.',
    });
  }
  if (question.need.rules)
    throw new SystemError("The submission's types stall the compiler, so the question's rules could not be checked.");
  return undefined;
}

export async function markTested(
  candidate: SubmissionRun,
  question: TestedPlan,
  typeErrors: 'warn' | 'fail',
): Promise<Marked> {
  const finding = candidate.findingFor(question);
  const { absent, scope, obstacles, obstaclesWhenBorrowing, isStub, isGuess } = finding;
  const mayTurnUp = (scope[0]?.[1].length ?? 0) > 0 && question.need.program === undefined;
  const early =
    (absent && !mayTurnUp ? excuse(question, finding) : undefined) ??
    ((isStub || isGuess) && obstructed(question, obstacles) ? excuse(question, finding) : undefined) ??
    requireTypes(candidate, question, typeErrors) ??
    obstructed(question, obstaclesWhenBorrowing);
  if (early) return { result: early };

  const blocked = obstructed(question, obstacles);
  const examination = candidate.examination(question);
  const hasLoan = question.loan !== undefined && finding.needsLoan && !isStub;
  let borrowing: QuestionRun | undefined;
  // Borrowed code draws as the reference does, which often saves the thousands of runs that odds take.
  if (question.chance && hasLoan && !absent && !(await drawsAllAlike(examination))) {
    borrowing = await candidate.borrowingExamination(question);
    if (await drawsAllAlike(borrowing)) return withBorrowing(borrowing, finding);
  }
  const own = await (blocked ? undefined : run(examination))?.catch((error: unknown) => {
    // A checker need not cope with the answers of a stub, or of another question's function.
    if (!((isStub || isGuess) && error instanceof QuestionFault)) throw error;
    return undefined;
  });
  if (own?.tests.every(hasPassed)) return finish(own, finding);
  const excused = excuse(question, finding, own?.tests);
  const canBorrow = question.need.uses.length > 0 && !isStub && (isGuess || !(absent && excused));
  if (canBorrow && hasLoan)
    return withBorrowing(borrowing ?? (await candidate.borrowingExamination(question)), finding, own);
  if (canBorrow && !question.loan && (!own || excused))
    return { result: waitsForMarking(question, (blocked ?? excused) as QuestionResult) };
  if (!own || excused) return { result: (excused ?? blocked) as QuestionResult };
  return finish({ ...own, tests: leaveToMarking(question, finding, own.tests) }, finding);
}
