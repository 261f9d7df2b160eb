import { describeCase } from '../../judge/judge-case.js';
import type { TestedPlan } from '../../model/plan.js';
import type { CaseReport } from '../../model/results.js';
import { termsFor } from './judge-cases.js';

/** What the reference does on each example that is not a suite's. */
export function describeExamples(question: TestedPlan): CaseReport[] {
  return question.tests
    .filter(({ example }) => example)
    .flatMap(({ cases }) => cases)
    .filter(({ input }) => input.call.kind !== 'suite')
    .map(({ input, expected }) => describeCase(termsFor(question, expected), { input, expected, got: expected }));
}
