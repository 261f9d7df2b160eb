// Writes the worksheet's "Feedback comments", which Moodle shows beside the grade as HTML.
import { cutText } from '../../model/show.js';
import type { StudentView } from '../../model/student-view.js';
import { escapeHtml } from '../html/markup.js';
import { handFeedbackLines, markText } from '../wording.js';
import { adjustmentsText, questionSummary } from './view-text.js';

const LONGEST_LINE = 2_000;

// Moodle strips the tags from the worksheets that it gives out, so only words can show which part of a comment is ours.
const OPENING = 'Automatic feedback on ';
const CLOSING = 'End of the automatic feedback.';
const OUR_PART = new RegExp(`(<p>)?${OPENING}[^]*${CLOSING}(</p>)?`);

/** Puts a summary of the marks into a comment, in place of an earlier summary. What staff wrote there stays. */
export function withSummary(comment: string, view: StudentView): string {
  const lines = [
    `${OPENING}${view.title}: ${markText(view.mark, view.maxMark)}.`,
    ...(view.refusal
      ? [`Nothing was marked. ${view.refusal}`]
      : view.questions.flatMap((question) => [
          `${question.id}: ${questionSummary(question)}`,
          ...handFeedbackLines(question.byHand),
        ])),
    ...adjustmentsText(view).split('\n').filter(Boolean),
    CLOSING,
  ];
  const summary = `<p>${lines.map((line) => escapeHtml(cutText(line, LONGEST_LINE))).join(' <br>')}</p>`;
  return OUR_PART.test(comment) ? comment.replace(OUR_PART, () => summary) : `${comment} ${summary}`.trimStart();
}
