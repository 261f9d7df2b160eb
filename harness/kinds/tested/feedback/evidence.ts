// Adds to a failure's report what its run already showed: the printed text, and the failing line of a suite.
import { printedBySolution } from '../../../judge/output.js';
import { trimmed } from '../../../judge/text.js';
import type { TestedPlan } from '../../../model/plan.js';
import type { CaseReport, SourceExcerpt } from '../../../model/results.js';
import { cutText } from '../../../model/show.js';
import { isWithin } from '../../../model/suite.js';
import type { JudgedCase } from '../question-run.js';

const MOST_PRINTED = 1_000;
const LONGEST_LINE = 300;
const LINES_BEFORE = 4;
/** A statement that is not closed on its first line is quoted for up to this many more. */
const MOST_LINES_AFTER = 6;

/** What the student's code printed, unless Got shows that already. */
function printedBy({ comparison, chance }: TestedPlan, { caseRun, verdict }: JudgedCase, report: CaseReport): string {
  const { input, expected, got } = caseRun;
  const isInGot = report.aspect === 'printed' || (report.aspect === 'error' && expected.printed !== '');
  // A verdict on the odds comes from other runs than this one.
  if ((comparison.prints && isInGot) || (chance && got.outcome.kind === 'returned')) return '';
  const seen = (report.afterEarlierCall && got.second) || got;
  if (input.call.kind === 'code') return printedBySolution(seen);
  const moment = verdict.kind === 'failed' ? verdict.point?.moment : undefined;
  return seen.printed.slice(0, seen.moments?.[moment ?? -1]?.printedLength);
}

function unclosedBrackets(text: string): number {
  return text.replace(/[^([{]/g, '').length - text.replace(/[^)\]}]/g, '').length;
}

/** The sandbox says which lines were running. Only a test of the entry that was run is quoted, whatever it says. */
function failingLineOf({ suites }: TestedPlan, { caseRun: { input, got } }: JudgedCase): SourceExcerpt | undefined {
  const { call } = input;
  if (call.kind !== 'suite' || got.outcome.kind !== 'threw') return undefined;
  const { file, describe } = call;
  const texts = suites.find((suite) => suite.file === file)?.testTexts ?? [];
  for (const { file: running, line = 0 } of got.outcome.error.suitePlaces ?? []) {
    const holders = texts.filter(({ firstLine, lines }) => firstLine <= line && line < firstLine + lines.length);
    const [text] = holders;
    // Where two tests share a line, it is not known which of them failed.
    if (running !== file || !text || holders.length > 1 || !isWithin(text.block, describe)) continue;
    const at = line - text.firstLine;
    let end = at + 1;
    while (end <= at + MOST_LINES_AFTER && unclosedBrackets(text.lines.slice(at, end).join('')) > 0) end++;
    const start = Math.max(0, at - LINES_BEFORE);
    const lines = text.lines.slice(start, end).map((one) => cutText(one, LONGEST_LINE));
    return { file, line, firstLine: text.firstLine + start, lines };
  }
  return undefined;
}

export function withEvidence(question: TestedPlan, judged: JudgedCase, report: CaseReport): CaseReport {
  const printed = cutText(trimmed(printedBy(question, judged, report)), MOST_PRINTED);
  const failingLine = failingLineOf(question, judged);
  return { ...report, ...(printed && { printed }), ...(failingLine && { failingLine }) };
}
