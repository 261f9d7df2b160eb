import { describePlace, type Problem } from '../model/problem.js';
import type { CaseReport, Results, TestResult } from '../model/results.js';
import { cutText } from '../model/show.js';
import type { QuestionView, StudentView } from '../model/student-view.js';
import { classSentence, distribution, questionFigures } from './class-figures.js';
import { codeSpan, fenced, inline, tableCell } from './markdown-text.js';
import { caseKey, shownTests, withOneTrace, withoutRepeats } from './shown-tests.js';
import { stackedCase } from './terminal/case-table.js';
import { traceLines } from './terminal/trace-text.js';
import { PLAIN_TERMINAL } from './terminal/terminal.js';
import {
  handFeedbackLines,
  labelled,
  lookAtText,
  markText,
  OPEN_TOTAL,
  signed,
  statusText,
  testsText,
  TONE_SIGNS,
  toneOf,
} from './wording.js';

const MOST_LISTED = 20;
/** Until the tests are released, a report shows only this many failing cases for a question. */
const MOST_CASES = 3;

export function studentMarkdown(view: StudentView): string {
  return joinParts(studentMarkdownParts(view));
}

/** The heading has the marks and the notes on the whole submission. Each question is then one part. */
export function studentMarkdownParts(view: StudentView): MarkdownParts {
  const heading = paragraphs([
    `# ${inline(view.title)}: ${markText(view.mark, view.maxMark)}`,
    `Report for ${view.name ? `${inline(cutText(view.name, 200))} (${codeSpan(view.id)})` : codeSpan(view.id)}.`,
    view.mark === null && OPEN_TOTAL,
    view.refusal && `**Nothing was marked.** ${inline(view.refusal)}`,
    view.adjustments.length > 0 && adjustmentsText(view),
    listUnder('About your files', view.intakeNotes.map(inline)),
    listUnder('Problems in your code', view.diagnostics.map(labelled).map(placed)),
  ]);
  return { heading, parts: view.questions.map((question) => questionText(question, view)) };
}

function listUnder(title: string, items: string[]): string | undefined {
  if (items.length === 0) return undefined;
  const more = items.length > MOST_LISTED ? [`… and ${items.length - MOST_LISTED} more`] : [];
  return paragraphs([`**${title}**`, bullets([...items.slice(0, MOST_LISTED), ...more])]);
}

function adjustmentsText({ rawMark, maxMark, adjustments }: StudentView): string {
  const changes = adjustments.map(({ change, question, reason }) => {
    return `**${signed(change)}**${question ? ` on ${codeSpan(question)}` : ''}: ${inline(reason)}`;
  });
  return paragraphs([`Raw mark: ${markText(rawMark, maxMark)}, with these adjustments:`, bullets(changes)]);
}

function placed({ message, place }: Problem): string {
  return place ? `${codeSpan(describePlace(place))}: ${inline(message)}` : inline(message);
}

function questionText(question: QuestionView, { refusal, released }: StudentView): string {
  const { id, mark, maxMark, message, place, lookAt } = question;
  const heading = `## ${TONE_SIGNS[toneOf(question)]} ${inline(id)}: ${markText(mark, maxMark)}`;
  if (refusal) return heading;
  const failed = shownTests(question).filter(({ outcome }) => outcome === 'failed');
  const detailed = detailedTests(failed, question.counterexample, released ? MOST_LISTED : MOST_CASES);
  const names = failed.filter((test) => !detailed.includes(test)).map(({ name }) => inline(name));
  return paragraphs([
    heading,
    `${statusText(question)}. ${testsText(question)}`.trimEnd(),
    message && placed({ message, place }),
    bullets(handFeedbackLines(question.byHand).map(inline)),
    lookAt && inline(lookAtText(lookAt)),
    ...withoutRepeats(withOneTrace(detailed, question), message).map(failureText),
    listUnder(detailed.length > 0 ? 'Also failed' : 'Failed', names),
  ]);
}

/** Returns the first failing tests that have a case to show. The counterexample is always among them. */
function detailedTests(failed: TestResult[], counterexample: CaseReport | undefined, most: number): TestResult[] {
  const reported = failed.filter(({ report }) => report);
  const at = reported.findIndex(
    ({ report }) => report && counterexample && caseKey(report) === caseKey(counterexample),
  );
  return reported.filter((_, index) => index === at || index < (at < most ? most : most - 1));
}

/** No line in the fence starts with a student's text, so a parser that ends the fence early finds no command. */
function failureText({ name, report }: TestResult): string {
  return paragraphs([
    `**Failed:** ${inline(name)}`,
    report && fenced(stackedCase({ report, outcome: 'failed' }, PLAIN_TERMINAL)),
    report?.message && placed({ message: report.message, place: report.place }),
    report?.hint && `**Hint:** ${inline(report.hint)}`,
    report?.trace && fenced(traceLines(report.trace, 0, PLAIN_TERMINAL)),
  ]);
}

/** The class summary names no student and shows no test, so it may be posted where students can read it. */
export function classMarkdownParts(results: Results): MarkdownParts {
  const questions = questionFigures(results);
  const disputed = new Set(results.disputes?.map(({ question }) => question));
  const questionRows = questions.map(({ id, passed, marked, passRate, held, mean, maxMark }) => [
    tableCell(id),
    (marked === 0 ? '–' : `${passed} of ${marked} (${passRate})`) + (held > 0 ? `, ${held} on hold` : ''),
    markText(mean, maxMark),
  ]);
  const bandRows = distribution(results).map(({ label, students }) => [label, `${students}`]);
  return {
    heading: paragraphs([`# ${inline(results.title)}`, classSentence(results)]),
    parts: [
      ...[...disputed].map(
        (id) =>
          `**Dispute:** much of the class fails only a random test of ${codeSpan(id)}. The instructor has yet to decide whether that test is fair.`,
      ),
      paragraphs(['## Questions', table(['Question', 'Passed', 'Mean mark'], [':--', '--:', '--:'], questionRows)]),
      paragraphs(['## Marks', table(['Mark', 'Students'], ['--:', '--:'], bandRows.reverse())]),
    ],
  };
}

function table(headings: string[], alignments: string[], rows: string[][]): string {
  return [headings, alignments, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

export function paragraphs(blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

/** A report can be cut between any two parts, because each is complete Markdown. */
export interface MarkdownParts {
  heading: string;
  parts: string[];
}

export function joinParts({ heading, parts }: MarkdownParts): string {
  return `${paragraphs([heading, ...parts])}\n`;
}
