// Withholds the marks that are in dispute. The marks are kept beside the hold, so that a later `--student` can undo it.
import type { Dispute, QuestionResult, StudentResult } from '../../model/results.js';
import { adjustTotal } from '../../policy/adjust-total.js';
import type { Deadline } from '../../policy/late.js';
import type { Override } from '../../policy/overrides.js';

const HELD_MESSAGE =
  "This mark is on hold, and it is not a 0. Your code differs from the instructor's solution on a random test, and so does the code of other students. " +
  'Your instructor will check whether that test is fair, and then you get your mark. You do not need to do anything.';

/** A hold is of no use where the mark cannot rise: it is full already, or the instructor has set it. */
function canRise({ id, mark, maxMark }: QuestionResult, rows: Override[]): boolean {
  return mark !== null && mark < maxMark && !rows.some((row) => row.question === id && row.mark !== undefined);
}

export function withHolds(
  student: StudentResult,
  disputes: Pick<Dispute, 'question' | 'students'>[],
  deadline: Deadline,
  rows: Override[],
): StudentResult {
  const isDisputed = ({ id }: QuestionResult): boolean =>
    disputes.some(({ question, students }) => question === id && students.includes(student.id));
  const held = student.questions.filter((question) => isDisputed(question) && canRise(question, rows));
  if (held.length === 0) return student;

  const { mark, exactMark, rawMark, adjustments, handedInAt } = student;
  const ofQuestions = adjustments.filter(
    ({ kind, question }) => question !== undefined && !(kind === 'attempts' && held.some(({ id }) => id === question)),
  );
  return {
    ...student,
    mark: null,
    exactMark: undefined,
    rawMark: null,
    adjustments: [...ofQuestions, ...adjustTotal(null, [{ handedInAt, total: 0 }], deadline, rows, student)],
    questions: student.questions.map((question) =>
      held.includes(question)
        ? {
            ...question,
            status: 'held',
            mark: null,
            exactMark: undefined,
            rawMark: undefined,
            message: HELD_MESSAGE,
            place: undefined,
          }
        : question,
    ),
    beforeHold: { mark, exactMark, rawMark, adjustments, questions: held },
  };
}

export function withoutHolds({ beforeHold, ...student }: StudentResult): StudentResult {
  const questions = student.questions.map(
    (question) => beforeHold?.questions.find(({ id }) => id === question.id) ?? question,
  );
  return { ...student, ...beforeHold, questions };
}
