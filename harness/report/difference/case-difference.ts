// Every kind of report uses this file to align Expected with Got, mark their differences and cut them to size.
import type { CaseReport } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { align, type DiffChunk } from './align.js';
import { extraLine, lineDifference, unmarkedLine, type DiffSide, type Line } from './line-difference.js';

/** A side is absent where it has no line to match the other's. */
export type DiffRow = Partial<Record<DiffSide, Line>>;

const MOST_ROWS = 40;
const CONTEXT_ROWS = 3;
const MOST_CHANGED_IN_A_ROW = 12;

const aside = (text: string): Line => [{ text, kind: 'aside' }];

export function caseDifference(report: CaseReport, failed: boolean): DiffRow[] {
  const expected = linesOf(report.expected);
  const got = linesOf(report.got);
  // No differences are marked in an empty side, an error, the rest of a table of odds or a phrase such as [to throw].
  const isWording = [report.expected, report.got].some((text) => /^\[[a-z]+ [a-z][^]*\]$/.test(text));
  const isComparable =
    failed && !isWording && expected.length > 0 && got.length > 0 && !['error', 'odds'].includes(report.aspect);
  const rows = isComparable ? markedRows(expected, got) : sideBySide(textLines(expected), textLines(got));
  // The line after the heading of a table of odds is the outcome that is most wrong.
  if (failed && report.aspect === 'odds' && expected[1] && got[1])
    rows[1] = { expected: withShareMarked(expected[1]), got: withShareMarked(got[1]) };
  if (expected.length === 0) rows[0] = { ...rows[0], expected: aside('(nothing)') };
  if (got.length === 0) rows[0] = { ...rows[0], got: aside('(nothing)') };
  return rows;
}

function withShareMarked(line: string): Line {
  const [, outcome = '', share = ''] = /^(.*?)([\d.]+%)?$/s.exec(line) ?? [];
  return [...unmarkedLine(outcome), { text: share, kind: 'changed' }];
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.split('\n');
}

/** Prepares lines that are not compared with anything, such as a call or its input. */
function textLines(lines: string[], mostCharacters?: number): Line[] {
  const shown = lines.slice(0, MOST_ROWS).map((line) => unmarkedLine(line, mostCharacters));
  const rest = restOf(lines, MOST_ROWS);
  return rest ? [...shown, rest] : shown;
}

function restOf(lines: string[], shown: number): Line | undefined {
  return lines.length > shown ? aside(`… ${counted(lines.length - shown, 'more line')}`) : undefined;
}

function sideBySide(expected: Line[], got: Line[]): DiffRow[] {
  return Array.from({ length: Math.max(expected.length, got.length) }, (_, at) => ({
    expected: expected[at],
    got: got[at],
  }));
}

function markedRows(expected: string[], got: string[]): DiffRow[] {
  const chunks = align(expected, got);
  const rows: DiffRow[] = [];
  for (const [index, chunk] of chunks.entries()) {
    const before = index > 0 || chunks.length === 1 ? CONTEXT_ROWS : 0;
    const after = index < chunks.length - 1 ? CONTEXT_ROWS : 0;
    rows.push(...(chunk.same ? sameRows(chunk.expected, before, after) : changedRows(chunk)));
    if (rows.length > MOST_ROWS) return [...rows.slice(0, MOST_ROWS), { expected: aside('…'), got: aside('…') }];
  }
  return rows;
}

function changedRows({ expected, got }: DiffChunk): DiffRow[] {
  const height = Math.max(expected.length, got.length);
  const shown = height > MOST_CHANGED_IN_A_ROW + 1 ? MOST_CHANGED_IN_A_ROW : height;
  const rows = Array.from({ length: shown }, (_, at) => changedRow(expected[at], got[at]));
  return shown === height ? rows : [...rows, { expected: restOf(expected, shown), got: restOf(got, shown) }];
}

function sameRows(lines: string[], keepFirst: number, keepLast: number): DiffRow[] {
  const both = (line: Line): DiffRow => ({ expected: line, got: line });
  const rowsOf = (part: string[]): DiffRow[] => part.map((line) => both(unmarkedLine(line)));
  const left = lines.length - keepFirst - keepLast;
  if (left <= CONTEXT_ROWS) return rowsOf(lines);
  const gap = both(aside(`… ${counted(left, 'matching line')}`));
  return [...rowsOf(lines.slice(0, keepFirst)), gap, ...rowsOf(lines.slice(lines.length - keepLast))];
}

function changedRow(expected: string | undefined, got: string | undefined): DiffRow {
  if (expected && got) return lineDifference(expected, got);
  if (expected === got) return { expected: [], got: [] };
  return {
    expected: expected === undefined ? undefined : extraLine(expected),
    got: got === undefined ? undefined : extraLine(got),
  };
}

const SIGNS = { '·': 'a space', '→': 'a tab', '↵': 'an empty line' };

/** Explains the symbols that stand for invisible characters in these rows. */
export function legendOf(rows: DiffRow[], { expected, got }: CaseReport): string | undefined {
  const segments = rows.flatMap((row) => [...(row.expected ?? []), ...(row.got ?? [])]);
  const used = Object.entries(SIGNS).filter(
    ([sign]) => segments.some(({ text }) => text.includes(sign)) && !expected.includes(sign) && !got.includes(sign),
  );
  return used.length === 0 ? undefined : used.map(([sign, meaning]) => `${sign} is ${meaning}`).join(', ');
}

/** A student may copy and run the call, so it is cut much later than a result. */
export function inputLines(text: string): Line[] {
  const lines = text.split('\n');
  return textLines(lines, lines.length === 1 ? 2_000 : undefined);
}
