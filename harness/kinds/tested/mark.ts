import type { StaticAnalysis, Obstacles } from '../../compile/static-analysis.js';
import type { TestedPlan } from '../../model/plan.js';
import { SystemError } from '../../model/problem.js';
import type { QuestionResult } from '../../model/results.js';
import type { SubmissionRun } from '../submission-run.js';
import { QuestionFault } from '../results.js';
import { leaveToMarking, waitsForMarking } from './kit-verdict.js';
import { drawsAllAlike } from './odds-verdicts.js';
import { shrinkAndConfirm } from './counterexample.js';
import { blamingSkipped, markFor, settledResult, testedResult } from './result.js';
import { withRandomFailures } from './random-failures.js';
import { hasPassed, runTests, type TestRun } from './run-tests.js';
import type { QuestionRun } from './judge-cases.js';

interface Run {
  questionRun: QuestionRun;
  tests: TestRun[];
}

/** A question's result, with the code that it rests on where any was run. */
export interface Marked {
  result: QuestionResult;
  questionRun?: QuestionRun;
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
      (tests ?? []).every(
        ({ shownCase }) => shownCase?.verdict.kind !== 'failed' || shownCase.verdict.status === 'missing',
      ));
  if (nearbyError && (isAbsent || !absent)) return obstructed(question, { syntaxError: nearbyError });
  if (isAbsent) return settledResult(question, 'missing', absent);
  const message = 'This is not written yet. Replace the starter code with your own.';
  return isStub ? settledResult(question, 'missing', { place, message }) : undefined;
}

async function run(questionRun: QuestionRun): Promise<Run> {
  return { questionRun, tests: await runTests(questionRun) };
}

async function finish({ questionRun, tests }: Run, analysis: StaticAnalysis, message?: string): Promise<Marked> {
  const runs = await shrinkAndConfirm(questionRun, tests);
  const skipped = questionRun.student.skipped();
  if (runs.some(({ isLeak, test }) => isLeak && test.display === 'hide')) message ??= HIDDEN_LEAK;
  const result = await withRandomFailures(testedResult(questionRun.question, runs, skipped), questionRun, runs);
  return { result: blamingSkipped({ ...result, message }, skipped, analysis), questionRun };
}

/** The second chance that `uses` gives. Where both runs fail, the second's failure is the student's own to mend. */
async function withBorrowing(questionRun: QuestionRun, analysis: StaticAnalysis, own?: Run): Promise<Marked> {
  const { question } = questionRun;
  const borrowing = await run(questionRun);
  const names = question.need.uses.map(({ name }) => `\`${name}\``).join(', ');
  if (borrowing.tests.every(hasPassed)) {
    return finish(
      borrowing,
      analysis,
      `This was marked with the reference's ${names} in place of yours, so that a mistake there cannot cost this mark too.`,
    );
  }
  const result = excuse(question, analysis, borrowing.tests);
  if (result) return { result };
  if (own && markFor(question, own.tests) > markFor(question, borrowing.tests)) return finish(own, analysis);
  return finish(
    borrowing,
    analysis,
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
  const analysis = candidate.analysisOf(question);
  const { absent, scope, obstacles, obstaclesWithOverride, isStub, isGuess } = analysis;
  const mayTurnUp = (scope[0]?.[1].length ?? 0) > 0 && question.need.program === undefined;
  const early =
    (absent && !mayTurnUp ? excuse(question, analysis) : undefined) ??
    ((isStub || isGuess) && obstructed(question, obstacles) ? excuse(question, analysis) : undefined) ??
    requireTypes(candidate, question, typeErrors) ??
    obstructed(question, obstaclesWithOverride);
  if (early) return { result: early };

  const blocked = obstructed(question, obstacles);
  const questionRun = candidate.questionRun(question);
  const hasLoan = question.loan !== undefined && analysis.needsOverride && !isStub;
  let borrowing: QuestionRun | undefined;
  // Borrowed code draws as the reference does, which often saves the thousands of runs that odds take.
  if (question.chance && hasLoan && !absent && !(await drawsAllAlike(questionRun))) {
    borrowing = await candidate.borrowingExamination(question);
    if (await drawsAllAlike(borrowing)) return withBorrowing(borrowing, analysis);
  }
  const own = await (blocked ? undefined : run(questionRun))?.catch((error: unknown) => {
    // A checker need not cope with the answers of a stub, or of another question's function.
    if (!((isStub || isGuess) && error instanceof QuestionFault)) throw error;
    return undefined;
  });
  if (own?.tests.every(hasPassed)) return finish(own, analysis);
  const excused = excuse(question, analysis, own?.tests);
  const canBorrow = question.need.uses.length > 0 && !isStub && (isGuess || !(absent && excused));
  if (canBorrow && hasLoan)
    return withBorrowing(borrowing ?? (await candidate.borrowingExamination(question)), analysis, own);
  if (canBorrow && !question.loan && (!own || excused))
    return { result: waitsForMarking(question, (blocked ?? excused) as QuestionResult) };
  if (!own || excused) return { result: (excused ?? blocked) as QuestionResult };
  return finish({ ...own, tests: leaveToMarking(question, analysis, own.tests) }, analysis);
}
