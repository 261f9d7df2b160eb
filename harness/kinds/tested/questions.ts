// Finds the tested questions of an assignment or a plan, for the features that are about them alone, such as `audit`.
import type { Plan, TestedPlan } from '../../model/plan.js';
import type { Place } from '../../model/problem.js';
import type { Assignment, Question, RandomTest, SuiteTest, TestedQuestion } from '../../model/spec.js';

const isTested = (question?: Question): question is TestedQuestion => question?.kind === 'tested';

export function testedPlans({ questions }: Plan): TestedPlan[] {
  return questions.filter((question): question is TestedPlan => question.kind === 'tested');
}

/** The suites of one question, or of all. */
export function suitesOf(assignment: Assignment, id?: string): SuiteTest[] {
  return testedQuestions(assignment)
    .flatMap((question) => ((id ?? question.id) === question.id ? question.tests : []))
    .filter((test) => test.kind === 'suite');
}

export function testedQuestions({ questions }: Assignment): TestedQuestion[] {
  return questions.filter(isTested);
}

export function placeOf({ place, lines }: TestedQuestion, field: string): Place {
  return { ...place, line: lines[field] ?? place.line };
}

/** The words of a text that could be names in code. */
export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{ID_Continue}$]+/gu));
}

export function randomTestsOf(question: Question | undefined): RandomTest[] {
  return isTested(question) ? question.tests.filter((test) => test.kind === 'random') : [];
}
