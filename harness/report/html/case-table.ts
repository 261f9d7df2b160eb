import { describePlace, type Place } from '../../model/problem.js';
import type { CaseReport, TestResult } from '../../model/results.js';
import { caseDifference, inputLines, legendOf, type DiffRow } from '../difference/case-difference.js';
import { excerptLines } from '../difference/excerpt.js';
import type { DiffSide, Line } from '../difference/line-difference.js';
import { ASPECT_WORDS, inputsOf, OUTCOME_TONES, OUTCOME_WORDS } from '../wording.js';
import { markup, sentence, sign, type Content, type Markup } from './markup.js';

export type ShowPlace = (place: Place) => Content;

type ShownTest = Pick<TestResult, 'outcome' | 'report'> & { name?: string };

/** Renders what one student's code did on a case. A table of a whole group's mistake has none of that. */
type ShowRun = (report: CaseReport) => Content;

/** Renders the Test / Expected / Got table. Differences are marked, and each failure is explained below its row. */
export function caseTable(tests: ShownTest[], showPlace: ShowPlace = describePlace, showRun?: ShowRun): Markup {
  return markup`<table class="cases">
    <thead><tr><th scope="col">Test</th><th scope="col">Expected</th><th scope="col">Got</th></tr></thead>
    ${tests.map((test) => markup`<tbody>${test.report ? caseRows(test, test.report, showPlace, showRun) : namedRow(test)}</tbody>`)}
    </table>`;
}

function nameOf({ name, outcome }: ShownTest): Content {
  return name && markup`<div class="test-name">${sign(OUTCOME_TONES[outcome], OUTCOME_WORDS[outcome])} ${name}</div>`;
}

function namedRow(test: ShownTest): Markup {
  const words = OUTCOME_WORDS[test.outcome] + (test.outcome === 'failed' ? '; its details are hidden' : '');
  return markup`<tr><td>${nameOf(test)}</td><td colspan="2" class="quiet">${words}</td></tr>`;
}

function caseRows(test: ShownTest, report: CaseReport, showPlace: ShowPlace, showRun?: ShowRun): Markup {
  const rows = caseDifference(report, test.outcome !== 'passed');
  const inputs = inputsOf(report).map(({ label, text }) => labelled(label, inputLines(text)));
  const { message, place, hint, aspect, failingLine } = report;
  const key = [ASPECT_WORDS[aspect] && `Compared: ${ASPECT_WORDS[aspect]}`, legendOf(rows, report)].filter(Boolean);
  const notes = [
    failingLine && labelled(`Failed at ${describePlace(failingLine)}`, excerptLines(failingLine)),
    message && markup`<p>${place && [showPlace(place), ': ']}${sentence(message)}</p>`,
    hint && markup`<p class="hint"><strong>Hint:</strong> ${sentence(hint)}</p>`,
    key.length > 0 && markup`<p class="quiet">${key.join('; ')}.</p>`,
    (report.printed || report.trace) && showRun?.(report),
  ].filter(Boolean);
  return markup`<tr><td>${nameOf(test)}${report.call !== test.name && block(inputLines(report.call))}${inputs}</td>${cell(rows, 'expected')}${cell(rows, 'got')}</tr>
    ${notes.length > 0 && markup`<tr><td colspan="3" class="why">${notes}</td></tr>`}`;
}

export function labelled(label: string, lines: Line[]): Markup {
  return markup`<div class="label">${label}</div>${block(lines)}`;
}

function cell(rows: DiffRow[], side: DiffSide): Markup {
  return markup`<td class="${side}">${block(rows.map((row) => row[side] ?? []))}</td>`;
}

function block(lines: Line[]): Markup {
  const segments = (line: Line): Content =>
    line.map(({ text, kind }) => {
      if (kind === 'same') return text;
      return kind === 'changed' ? markup`<mark>${text}</mark>` : markup`<i>${text}</i>`;
    });
  return markup`<pre><samp>${lines.map((line, at) => [at > 0 && '\n', segments(line)])}</samp></pre>`;
}
