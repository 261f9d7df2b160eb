// Every kind of report shares these parts of a trace.
import type { Coverage, Trace } from '../model/results.js';

export const TRACE_TITLE = 'What your code did, step by step';

const DEEPEST_INDENT = 6;

/** A row of a trace. One with no `line` is a remark on steps that are not shown. */
export interface TraceRow {
  line?: string;
  code: string;
  notes: string[];
}

/** A line has its file's name only if the steps are in several files. */
export function traceRows({ steps, isCutShort }: Trace): TraceRow[] {
  const hasOneFile = new Set(steps.map(({ place }) => place.file)).size === 1;
  const least = Math.min(...steps.map(({ depth }) => depth));
  const rows = steps.flatMap(({ place, depth, code, notes, afterGap }): TraceRow[] => [
    ...(afterGap ? [{ code: '… some steps are left out', notes: [] }] : []),
    {
      line: hasOneFile ? `${place.line}` : `${place.file.split('/').at(-1)}:${place.line}`,
      code: '  '.repeat(Math.min(depth - least, DEEPEST_INDENT)) + code,
      notes,
    },
  ]);
  return isCutShort ? [...rows, { code: '… and so on', notes: [] }] : rows;
}

/** Writes lines such as 1, 2, 3 and 7 as "1-3, 7". */
function ranges(lines: number[]): string {
  const starts = lines.filter((line) => !lines.includes(line - 1));
  const ends = lines.filter((line) => !lines.includes(line + 1));
  return starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`)).join(', ');
}

/** That every line of a function ran is worth saying only of the first, and only if it has several. */
export function notableCoverage({ coverage }: Trace): Coverage[] {
  return coverage.filter(({ ran, notRun }, at) => notRun.length > 0 || (at === 0 && ran.length > 2));
}

export function coverageText({ name, ran, notRun }: Coverage): string {
  if (notRun.length === 0) return `Every line of \`${name}\` was reached.`;
  const named = (lines: number[]): string => `${lines.length === 1 ? 'line' : 'lines'} ${ranges(lines)}`;
  return `In \`${name}\`, ${named(ran)} ran, and ${named(notRun)} did not.`;
}
