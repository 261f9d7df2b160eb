// The results that follow from what the compiler found, whatever the tests would say.
import type { Obstacles } from '../../compile/static-analysis.js';
import type { TestedPlan } from '../../model/plan.js';
import { SystemError } from '../../model/problem.js';
import type { QuestionResult } from '../../model/results.js';
import { settledResult } from '../results.js';
import type { StudentAnswer } from './question-run.js';
import type { TestRun } from './run-tests.js';

/** The result of code that has a syntax error, has a type error that counts, or breaks a rule. */
export function blockedResult(
  question: TestedPlan,
  { syntaxError, typeError, breach }: Obstacles,
): QuestionResult | undefined {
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

/** The result of an answer that was never written, or that a syntax error hid. `tests` are given if they were run. */
export function missingResult(
  { question, analysis }: StudentAnswer,
  tests: TestRun[] = [],
): QuestionResult | undefined {
  const { absent, isGuess, nearbyError, isStub, place } = analysis;
  const showsCode = ({ decidingCase }: TestRun): boolean =>
    decidingCase?.verdict.kind === 'failed' && decidingCase.verdict.status !== 'missing';
  const isAbsent = absent && (isGuess || !tests.some(showsCode));
  if (nearbyError && (isAbsent || !absent)) return blockedResult(question, { syntaxError: nearbyError });
  if (isAbsent) return settledResult(question, 'missing', absent);
  const message = 'This is not written yet. Replace the starter code with your own.';
  return isStub ? settledResult(question, 'missing', { place, message }) : undefined;
}

/** A type check that ran out of time matters only where the mark rests on it. */
function stalledResult({ submission, question }: StudentAnswer): QuestionResult | undefined {
  if (!submission.compiled.stalled) return undefined;
  if (submission.runtime.compiledReference.typeErrors === 'fail') {
    const message = 'The types in your code take the compiler too long to check. Simplify them.';
    return settledResult(question, 'compile-error', { message });
  }
  if (question.need.rules)
    throw new SystemError("The submission's types stall the compiler, so the question's rules could not be checked.");
  return undefined;
}

/** The result, if it is known before any case is run. */
export function resultWithoutRunning(answer: StudentAnswer): QuestionResult | undefined {
  const { question, analysis } = answer;
  const { absent, scope, obstacles, obstaclesWithOverride, isStub, isGuess } = analysis;
  // An export that is computed is found only by running the code.
  const mayBeFound = (scope[0]?.[1].length ?? 0) > 0 && question.need.program === undefined;
  // A stub or a guess counts only if it passes, and blocked code cannot pass.
  const isHopeless = (absent && !mayBeFound) || ((isStub || isGuess) && blockedResult(question, obstacles));
  const missing = isHopeless ? missingResult(answer) : undefined;
  return missing ?? stalledResult(answer) ?? blockedResult(question, obstaclesWithOverride);
}
