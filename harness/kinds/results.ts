// Results and faults that every kind of question shares.
import type { PlannedQuestion } from '../model/plan.js';
import { messageOf, type Problem } from '../model/problem.js';
import type { QuestionResult, Status } from '../model/results.js';
import type { Assignment } from '../model/spec.js';

/** The question's own code failed while a submission was marked. That is never the student's zero. */
export class QuestionFault extends Error {}

/** A result for which no case needed to run. */
export function settledResult(
  question: PlannedQuestion,
  status: Status,
  { message, place }: Partial<Problem> = {},
): QuestionResult {
  const { id, marks: maxMark } = question;
  const mark = status === 'not-marked' || status === 'manual' ? null : 0;
  const total = question.tests?.length ?? 0;
  return { id, status, mark, maxMark, message, place, tests: [], passed: 0, total };
}

export function faultResult(question: PlannedQuestion, error: unknown): QuestionResult {
  const of = error instanceof QuestionFault ? 'question' : 'seedmark';
  const message = `This question was not marked, through a fault of ${of === 'question' ? 'the question' : 'the marking system'} and not of your code.`;
  return { ...settledResult(question, 'not-marked', { message }), fault: { of, detail: messageOf(error) } };
}

/** Puts a problem with a file of the reference folder at its path in the course. */
export function inReferenceFolder({ name }: Assignment, { place, message }: Problem): Problem {
  return { place: place && { ...place, file: `reference/${name}/${place.file}` }, message };
}
