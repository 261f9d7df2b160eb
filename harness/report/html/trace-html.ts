// Renders what a student's code did on a failing case: what it printed, its steps, and the lines that ran.
import type { CaseReport, Coverage, Trace } from '../../model/results.js';
import { inputLines } from '../difference/case-difference.js';
import { coverageText, notableCoverage, TRACE_TITLE, traceRows } from '../trace-wording.js';
import { labelled } from './case-table.js';
import type { CodeListing } from './code-listing.js';
import { markup, sentence, type Content, type Markup } from './markup.js';

/** A longer function is described in a sentence. */
const LONGEST_FUNCTION = 60;

export function runHtml({ printed, trace }: CaseReport, code: CodeListing, startsOpen: boolean): Content {
  return [
    printed && labelled('Your code printed', inputLines(printed)),
    trace &&
      markup`<details class="trace"${startsOpen && markup` open`}><summary>${TRACE_TITLE}</summary>
      ${stepsTable(trace)}
      ${notableCoverage(trace).map((one) => linesRun(one, code))}
      </details>`,
  ];
}

function stepsTable(trace: Trace): Markup {
  const rows = traceRows(trace).map(({ line, code, notes }) => {
    const what = line === undefined ? markup`<i>${code}</i>` : markup`<code>${code}</code>`;
    return markup`<tr><td>${line}</td><td>${what}</td><td>${notes.map((note) => markup`<code>${note}</code> `)}</td></tr>\n`;
  });
  return markup`<table class="steps">
    <thead><tr><th scope="col">Line</th><th scope="col">Code</th><th scope="col">Result</th></tr></thead>
    <tbody>${rows}</tbody></table>`;
}

function linesRun(coverage: Coverage, { linesOf }: CodeListing): Markup {
  const { file, firstLine, lastLine, ran, notRun } = coverage;
  const lines = lastLine - firstLine < LONGEST_FUNCTION ? linesOf(file).slice(firstLine - 1, lastLine) : [];
  const items = lines.map((code, at) => {
    if (notRun.includes(firstLine + at))
      return markup`<li class="not-run"><code>${code}</code> <small>did not run</small></li>`;
    return markup`<li${ran.includes(firstLine + at) && markup` class="ran"`}><code>${code}</code></li>`;
  });
  return markup`<div class="file"><div>${sentence(coverageText(coverage))}</div>
    ${items.length > 0 && markup`<ol class="code" start="${firstLine}">${items}</ol>`}</div>`;
}
