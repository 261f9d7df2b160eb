// What `submit` prints.
import { logSafe } from '../model/plain-text.js';
import { prose } from '../report/terminal/layout.js';
import { diagnosticLines, failureLines } from '../report/terminal/precheck-text.js';
import { standardTerminal, type Terminal } from '../report/terminal/terminal.js';
import { markText, statusText, TONE_SIGNS, toneOf } from '../report/wording.js';
import type { CheckReply, QuestionSummary, Refusal } from './api.js';
import type { Submitted } from './submit.js';

function questionLines(
  question: QuestionSummary,
  check: CheckReply | Refusal | undefined,
  terminal: Terminal,
): string[] {
  const { width, paint } = terminal;
  const line = (tone: keyof typeof TONE_SIGNS, text: string): string[] =>
    prose(`${TONE_SIGNS[tone]} ${question.id}: ${text}`, 0, width).map(paint[tone]);
  const counts = `Your mark is ${markText(question.bestMark, question.maxMark)}.`;
  if (!check) return question.state === 'correct' ? line('good', `Already correct. ${counts}`) : [];
  if ('error' in check) return line('bad', `It may not have been handed in. ${check.error}`);
  const result = check.feedback.question;
  const penalty = check.penalty > 0 ? `, with a penalty of ${check.penalty}%` : '';
  const cost = check.whyFree ?? (check.number === undefined ? '' : `This was attempt ${check.number}${penalty}.`);
  const heading = line(toneOf(result), [`${statusText(result)}.`, cost, counts].filter(Boolean).join(' '));
  return result.status === 'correct' ? heading : [...heading, ...failureLines(result, terminal)];
}

export function submitText({ assignment, checks }: Submitted): string {
  const terminal = standardTerminal();
  // Every question was given the same files, so each repeats their problems.
  const diagnostics = [...checks.values()].flatMap((check) => ('error' in check ? [] : check.feedback.diagnostics));
  const distinct = new Map(diagnostics.map((one) => [JSON.stringify(one), one]));
  const { title, mark, maxMark, adjustments, questions } = assignment;
  const total = mark === null ? 'there is no total until every question has its mark' : markText(mark, maxMark);
  const closing = [
    ...adjustments.filter(({ question }) => !question).map(({ reason }) => reason),
    `${title}: ${total}.`,
  ];
  const blocks = [
    diagnosticLines([...distinct.values()], terminal),
    questions.flatMap((question) => questionLines(question, checks.get(question.id), terminal)),
    closing.flatMap((text) => prose(text, 0, terminal.width)),
  ];
  return logSafe(blocks.flatMap((lines) => lines.join('\n') || []).join('\n\n'));
}
