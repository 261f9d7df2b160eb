// Shows a trace as text. Every line starts with a space or with Seedmark's own words, and never with a student's.
import { plainLine } from '../../model/plain-text.js';
import type { Trace } from '../../model/results.js';
import { coverageText, notableCoverage, TRACE_TITLE, traceRows } from '../trace-wording.js';
import { blanks, fit, prose, widthOf } from './layout.js';
import { WIDEST_TABLE, type Terminal } from './terminal.js';

/** The notes on longer code start on the next line. */
const WIDEST_CODE = 44;
const GAP = 3;

export function traceLines(trace: Trace, indent: number, { width, paint }: Terminal): string[] {
  const rows = traceRows(trace);
  const margin = Math.max(...rows.map(({ line = '' }) => widthOf(plainLine(line)))) + indent + 2;
  const codes = rows.map(({ line = '', code }) => {
    const number = plainLine(line);
    return fit(`${blanks(margin - widthOf(number))}${number} | ${plainLine(code)}`, width);
  });
  const widest = Math.min(margin + WIDEST_CODE, Math.floor(width / 2));
  const column = Math.max(margin + GAP, ...codes.map(widthOf).filter((one) => one <= widest)) + GAP;
  const steps = rows.flatMap(({ line, notes }, at) => {
    const code = codes[at] ?? '';
    const joined = notes.join('; ');
    const pieces = column + widthOf(joined) <= Math.min(width, WIDEST_TABLE) ? [joined] : notes;
    const [first, ...rest] = pieces.filter(Boolean).flatMap((piece) => prose(plainLine(piece), column, width));
    if (first === undefined) return line === undefined ? paint.dim(code) : code;
    const start = widthOf(code) > widest ? [code, paint.open(first)] : [code + paint.open(first.slice(widthOf(code)))];
    return [...start, ...rest.map(paint.open)];
  });
  const coverage = notableCoverage(trace);
  return [
    ...prose(`${TRACE_TITLE}:`, indent, width).map(paint.dim),
    ...steps,
    ...coverage.flatMap((one) => prose(plainLine(coverageText(one)), indent + 2, width)).map(paint.dim),
  ];
}
