// This file renders a student's view as plain text, for the formats that other programs display.
import { plainText } from '../../model/plain-text.js';
import { describeProblem } from '../../model/problem.js';
import type { TestResult } from '../../model/results.js';
import type { QuestionView, StudentView } from '../../model/student-view.js';
import { shownTests, withOneTrace, withoutRepeats } from '../shown-tests.js';
import { stackedCase } from '../terminal/case-table.js';
import { PLAIN_TERMINAL } from '../terminal/terminal.js';
import { traceLines } from '../terminal/trace-text.js';
import {
  handFeedbackLines,
  labelled,
  lookAtText,
  markText,
  OPEN_TOTAL,
  signed,
  statusText,
  tallyText,
} from '../wording.js';

function joinLines(lines: (string | false | undefined)[], separator = '\n'): string {
  return plainText(lines.filter(Boolean).join(separator));
}

/** Describes the submission as a whole, without its questions. */
export function overviewText(view: StudentView): string {
  return joinLines([
    `${view.title}: ${markText(view.mark, view.maxMark)}`,
    view.mark === null && OPEN_TOTAL,
    view.refusal && `Nothing was marked. ${view.refusal}`,
    adjustmentsText(view),
    ...view.intakeNotes,
    ...view.diagnostics.map(labelled).map(describeProblem),
  ]);
}

export function adjustmentsText({ adjustments }: StudentView): string {
  return joinLines(
    adjustments.map(
      ({ change, question, reason }) => `${signed(change)}${question ? ` on ${question}` : ''}: ${reason}`,
    ),
  );
}

export function questionSummary(question: QuestionView): string {
  return `${statusText(question)} (${markText(question.mark, question.maxMark)}). ${tallyText(question)}`.trimEnd();
}

export function failedTests(question: QuestionView): TestResult[] {
  return withoutRepeats(withOneTrace(shownTests(question), question), question.message).filter(
    ({ outcome }) => outcome === 'failed',
  );
}

export function questionText(question: QuestionView): string {
  const { message, place, lookAt } = question;
  const parts = [
    questionSummary(question),
    message && describeProblem({ place, message }),
    handFeedbackLines(question.byHand).join('\n'),
    lookAt && lookAtText(lookAt),
  ];
  return joinLines([...parts, ...failedTests(question).map(failureText)], '\n\n');
}

export function failureText({ name, report }: TestResult): string {
  return joinLines([
    `Failed: ${name}`,
    ...(report ? stackedCase({ report, outcome: 'failed' }, PLAIN_TERMINAL) : []),
    report?.message && describeProblem({ place: report.place, message: report.message }),
    report?.hint && `Hint: ${report.hint}`,
    ...(report?.trace ? traceLines(report.trace, 0, PLAIN_TERMINAL) : []),
  ]);
}
