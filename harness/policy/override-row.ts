import { totalMark } from '../model/results.js';
import type { Assignment, QuestionHeading } from '../model/spec.js';
import { readDecimal } from '../files/table.js';
import { readWrittenTime, zonedTime } from '../files/written-time.js';
import { unknownQuestion } from '../batch/unknown-question.js';
import type { Override } from './overrides.js';

export type Cells = Record<'student' | 'question' | 'mark' | 'due' | 'comment', string>;

type Complain = (message: string) => undefined;

const TIME_EXAMPLE = '2030-03-01T17:00:00+13:00';

function findQuestion(text: string, { questions }: Assignment): QuestionHeading | undefined {
  return questions.find(({ id }) => id === text) ?? questions.find(({ id }) => id.toLowerCase() === text.toLowerCase());
}

function readMark(text: string, most: number, what: string, complain: Complain): number | undefined {
  const mark = readDecimal(text);
  if (mark === undefined) return complain(`The mark "${text}" is not a plain number. Write one such as 2 or 0.5.`);
  // "+1" reads as a bonus, and would set the mark to 1.
  if (text.startsWith('+'))
    return complain(`The mark "${text}" has a sign. Write the new mark itself, not a change to it.`);
  if (mark < 0 || mark > most)
    return complain(`The mark ${text} is out of range. Give one from 0 to ${most} for ${what}.`);
  return mark;
}

function whyNoTime(text: string): string {
  if (readWrittenTime(text)) return 'has no time zone, and the assignment has no "due" to take one from';
  if (readWrittenTime(`${text} 12:00`)) return 'has no time of day';
  if (/^\d\d?[-/.]\d\d?[-/.]\d/.test(text)) return 'does not make clear which number is the day and which the month';
  return 'is not a date with a time';
}

/** A time without a zone is in that of the assignment's due time. */
function readDue(text: string, { due }: Assignment, complain: Complain): string | undefined {
  const time = zonedTime(readWrittenTime(text), due);
  return time ?? complain(`The due time "${text}" ${whyNoTime(text)}. Write it as in ${TIME_EXAMPLE}.`);
}

/** What one row asks for. Everything that is wrong with it is told to `complain`. */
export function readOverrideRow(cells: Cells, assignment: Assignment, complain: Complain): Override | undefined {
  const question = findQuestion(cells.question, assignment);
  if (!question && !/^(total)?$/i.test(cells.question)) {
    return complain(`${unknownQuestion(cells.question, assignment)} Leave the cell empty for the total.`);
  }
  if (question && cells.due && !cells.mark) {
    return complain('A due time applies to all of a submission, not to one question. Leave the question empty.');
  }
  const most = question?.marks ?? totalMark(assignment.questions.map(({ marks }) => marks))!;
  return {
    question: question?.id,
    mark: cells.mark ? readMark(cells.mark, most, question?.id ?? 'the total', complain) : undefined,
    due: cells.due ? readDue(cells.due, assignment, complain) : undefined,
    comment: cells.comment || undefined,
  };
}
