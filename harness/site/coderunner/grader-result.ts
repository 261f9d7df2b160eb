// Puts a student's feedback into the JSON that CodeRunner reads from a template grader. Any other key would be an error there.
import { plainText } from '../../model/plain-text.js';
import { describeProblem } from '../../model/problem.js';
import type { CaseReport, TestResult } from '../../model/results.js';
import { diagnosticsHtml } from '../../report/html/feedback-html.js';
import { type Content, markup, sentence } from '../../report/html/markup.js';
import { shownTests, withOneTrace, withoutRepeats } from '../../report/shown-tests.js';
import { explanation } from '../../report/terminal/case-table.js';
import { PLAIN_TERMINAL } from '../../report/terminal/terminal.js';
import { lookAtText, statusText, testsText } from '../../report/wording.js';
import type { Feedback } from '../api.js';

export interface GraderResult {
  /** The share of the marks, before any penalty. Moodle takes that itself. */
  fraction: number;
  prologuehtml: string;
  epiloguehtml: string;
  instructorhtml?: string;
  /** The first row holds the headings. CodeRunner escapes the cells. */
  testresults?: (string | number)[][];
  showdifferences?: true;
}

const paragraph = (text: string | undefined): Content => text && markup`<p>${sentence(text)}</p>`;

function inputOf({ stdin, files = {} }: CaseReport): string {
  const ofFiles = Object.entries(files).map(([name, text]) => `${name}:\n${text}`);
  return [stdin, ...ofFiles].filter(Boolean).join('\n');
}

/** A hidden test has no report, and shows only its name. */
function tableOf(tests: TestResult[]): GraderResult['testresults'] {
  const hasInput = tests.some(({ report }) => report && inputOf(report) !== '');
  const rows = tests.map(({ name, outcome, report }) => {
    const cells = report ? [report.call, inputOf(report), report.expected, report.got] : [name, '', '', ''];
    return [Number(outcome === 'passed'), ...cells.filter((_, at) => hasInput || at !== 1).map(plainText)];
  });
  return [['iscorrect', 'Test', ...(hasInput ? ['Input'] : []), 'Expected', 'Got'], ...rows];
}

function explanationHtml({ report, outcome }: TestResult): Content {
  const lines = report && outcome === 'failed' ? explanation(report, 0, PLAIN_TERMINAL) : [];
  return lines.length > 0 && markup`<p><code>${report?.call}</code></p><pre>${lines.join('\n')}</pre>`;
}

export function graderResult({ question, diagnostics, notes }: Feedback, fraction: number): GraderResult {
  const { message, place, lookAt } = question;
  const all = withoutRepeats(withOneTrace(shownTests(question), question), message);
  const tests = all.filter(({ outcome }) => outcome === 'passed' || outcome === 'failed');
  const prologue = [
    question.status !== 'correct' && markup`<p><strong>${statusText(question)}</strong></p>`,
    paragraph(message && describeProblem({ place, message })),
    diagnostics.length > 0 && diagnosticsHtml(diagnostics, ({ line }) => line !== undefined && `Line ${line}.`),
    notes.map(paragraph),
  ];
  const epilogue = [
    paragraph(lookAt && lookAtText(lookAt)),
    tests.map(explanationHtml),
    paragraph(testsText(question)),
  ];
  return {
    fraction,
    prologuehtml: markup`${prologue}`.html,
    epiloguehtml: markup`${epilogue}`.html,
    ...(tests.length > 0 && { testresults: tableOf(tests) }),
    ...(tests.some(({ outcome, report }) => outcome === 'failed' && report) && { showdifferences: true }),
  };
}
