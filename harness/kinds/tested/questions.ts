import type { Plan, TestedPlan } from '../../model/plan.js';
import type { Assignment, SuiteTest } from '../../model/spec.js';

export function testedPlans({ questions }: Plan): TestedPlan[] {
  return questions.filter((question) => question.kind === 'tested');
}

/** The suites of one question, or of all. */
export function suitesOf({ questions }: Assignment, id?: string): SuiteTest[] {
  return questions
    .flatMap((question) => (question.kind === 'tested' && (id ?? question.id) === question.id ? question.tests : []))
    .filter((test) => test.kind === 'suite');
}
