// The words for a student's standing, which follow those of a Moodle quiz.
import { showTime, type Zoned } from '../../../model/time.js';
import type { Tone } from '../../../report/wording.js';
import type { AssignmentDetail, QuestionState, QuestionSummary } from '../../api.js';

export const STATES: Record<QuestionState, { words: string; tone?: Tone }> = {
  'not-complete': { words: 'Not complete' },
  correct: { words: 'Correct', tone: 'good' },
  'partly-correct': { words: 'Partly correct', tone: 'partly' },
  incorrect: { words: 'Incorrect', tone: 'bad' },
  'awaiting-mark': { words: 'Waiting for a mark', tone: 'open' },
};

const MARKS = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 6, useGrouping: false });

/** A mark has two decimals, or all of them if it has more, so that it agrees with the gradebook. */
export function showMark(mark: number | null): string {
  return mark === null ? '–' : MARKS.format(mark);
}

export function standingText({ state, bestMark, maxMark, bonus }: QuestionSummary): string {
  const outOf = `out of ${showMark(maxMark)}${bonus ? ' (bonus)' : ''}`;
  return state === 'not-complete' || bestMark === null ? `Marked ${outOf}` : `Mark ${showMark(bestMark)} ${outOf}`;
}

/** Says what the next Check costs. */
export function costText({ penalties }: AssignmentDetail, question: QuestionSummary): string {
  const { isMarkedByHand, attempts, nextPenalty, maxMark } = question;
  if (isMarkedByHand) return 'Staff mark the last answer that you hand in.';
  if (!penalties || /^[0., ]+$/.test(penalties))
    return 'Check runs all the tests, with no penalty. Your best mark counts.';
  const regime = `Penalty regime: ${penalties} %. Your best mark counts.`;
  if (nextPenalty === 0) return `Check runs all the tests. Attempt ${attempts + 1} has no penalty. ${regime}`;
  const most = showMark(Math.round(maxMark * (100 - nextPenalty)) / 100);
  return `Check runs all the tests. Attempt ${attempts + 1} loses ${nextPenalty}%, so it can earn ${most} at most. ${regime}`;
}

const RELATIVE = new Intl.RelativeTimeFormat('en');
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function dueText({ due, timeZone }: Zoned): string {
  if (due === undefined) return '';
  const leftMs = Date.parse(due) - Date.now();
  const [unit, size] = UNITS.find(([, ms]) => Math.abs(leftMs) >= 2 * ms) ?? UNITS[2];
  const relative = RELATIVE.format(Math.trunc(leftMs / size), unit);
  return `${leftMs < 0 ? 'Was due' : 'Due'} ${showTime(due, { timeZone })}, ${relative}`;
}
