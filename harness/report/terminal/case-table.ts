// Cases are shown as a Test / Expected / Got table if that fits the terminal, and otherwise one below the other.
import { logSafe, plainLine } from '../../model/plain-text.js';
import { describePlace, describeProblem } from '../../model/problem.js';
import type { CaseReport, TestResult } from '../../model/results.js';
import { caseDifference, inputLines, legendOf, type DiffRow } from '../difference/case-difference.js';
import { excerptLines } from '../difference/excerpt.js';
import type { DiffSide, Line } from '../difference/line-difference.js';
import { ASPECT_WORDS, inputsOf, OUTCOME_TONES, TONE_SIGNS } from '../wording.js';
import { blanks, fold, lineWidth, prose, widthOf } from './layout.js';
import { standardTerminal, WIDEST_TABLE, type Paint, type Terminal } from './terminal.js';
import { traceLines } from './trace-text.js';

export interface ShownCase {
  /** A name that says more than the call does. */
  name?: string;
  outcome: TestResult['outcome'];
  report: CaseReport;
}

/** One line of a cell, coloured, with the columns that it takes. */
interface CellLine {
  text: string;
  width: number;
}

const INDENT = 4;
const GAP = 3;
const LABEL_WIDTH = 10;
const HEADINGS = ['Test', 'Expected', 'Got'];

const asideLine = (text: string): Line => [{ text: plainLine(text), kind: 'aside' }];
const rowsOf = ({ report, outcome }: ShownCase): DiffRow[] => caseDifference(report, outcome !== 'passed');
const paintOf = (side: DiffSide, { paint }: Terminal): Paint => (side === 'expected' ? paint.good : paint.bad);

/** Draws a line with carets under what differs, so that the difference shows without colour too. */
function draw(line: Line, mark: Paint, { paint }: Terminal): CellLine[] {
  const paints = { same: String, changed: mark, aside: paint.dim };
  const drawn = { text: line.map(({ text, kind }) => paints[kind](text)).join(''), width: lineWidth(line) };
  const under = line.map(({ text, kind }) => (kind === 'changed' ? '^' : ' ').repeat(widthOf(text)));
  const carets = under.join('').trimEnd();
  return carets === '' ? [drawn] : [drawn, { text: mark(carets), width: carets.length }];
}

function testLines({ name, report }: ShownCase): Line[] {
  const inputs = inputsOf(report).flatMap(({ label, text }) => [asideLine(`${label}:`), ...inputLines(text)]);
  return [...(name ? [asideLine(name)] : []), ...inputLines(report.call), ...inputs];
}

/** Explains what was compared, and what the symbols mean. */
function keyLines(shown: ShownCase, rows: DiffRow[], indent: number, terminal: Terminal): string[] {
  const aspect = shown.outcome === 'passed' ? undefined : ASPECT_WORDS[shown.report.aspect];
  const notes = [aspect && `Compared: ${aspect}`, legendOf(rows, shown.report)].filter(Boolean);
  return notes.length === 0 ? [] : prose(`(${notes.join('; ')})`, indent, terminal.width).map(terminal.paint.dim);
}

export function explanation({ message, place, hint, trace }: CaseReport, indent: number, terminal: Terminal): string[] {
  const { width, paint } = terminal;
  return [
    ...(message ? prose(describeProblem({ place, message }), indent, width) : []),
    ...(hint ? prose(`Hint: ${hint}`, indent, width).map(paint.partly) : []),
    ...(trace ? traceLines(trace, indent, terminal) : []),
  ];
}

/** Draws some lines, with a label before the first. */
function labelledLines(
  label: string,
  lines: Line[],
  indent: number,
  terminal: Terminal,
  mark: Paint = String,
): string[] {
  return lines
    .flatMap((line) => fold(line, terminal.width - indent - LABEL_WIDTH))
    .flatMap((line) => draw(line, mark, terminal))
    .map(({ text }, at) => blanks(indent) + terminal.paint.dim((at === 0 ? label : '').padEnd(LABEL_WIDTH)) + text)
    .map((line) => line.trimEnd());
}

/** Shows what else is known of a failure, besides Expected and Got. */
function evidenceLines({ failingLine, printed }: CaseReport, indent: number, terminal: Terminal): string[] {
  const source = failingLine ? [asideLine(describePlace(failingLine)), ...excerptLines(failingLine)] : [];
  return [
    ...labelledLines('Failed at', source, indent, terminal),
    ...labelledLines('Printed', printed ? inputLines(printed) : [], indent, terminal),
  ];
}

/** Shows Test, Expected and Got one below the other. Every line starts with a label or with spaces. */
export function stackedCase(shown: ShownCase, terminal: Terminal, indent = 0): string[] {
  const rows = rowsOf(shown);
  const block = (label: string, lines: Line[], mark: Paint): string[] =>
    labelledLines(label, lines, indent, terminal, mark);
  const linesOf = (side: DiffSide): Line[] => rows.map((row) => row[side]).filter((line) => line !== undefined);
  return [
    ...block('Test', testLines(shown), String),
    ...block('Expected', linesOf('expected'), paintOf('expected', terminal)),
    ...block('Got', linesOf('got'), paintOf('got', terminal)),
    ...keyLines(shown, rows, indent, terminal),
    ...evidenceLines(shown.report, indent, terminal),
  ];
}

export function caseTable(cases: ShownCase[], terminal: Terminal): string[] {
  const tabled = cases
    .map((shown) => ({ shown, rows: rowsOf(shown) }))
    .map((one) => ({ ...one, cells: cellsOf(one, terminal) }));
  const widths = HEADINGS.map((heading, column) =>
    tabled
      .flatMap(({ cells }) => cells[column] ?? [])
      .reduce((most, { width }) => Math.max(most, width), heading.length),
  );
  if (widths.reduce((sum, width) => sum + GAP + width, INDENT - GAP) > Math.min(terminal.width, WIDEST_TABLE)) {
    return cases.flatMap((shown, at) => [
      ...(at > 0 ? [''] : []),
      ...signed(shown, stackedCase(shown, terminal, INDENT), terminal),
      ...explanation(shown.report, INDENT, terminal),
    ]);
  }
  const headings = HEADINGS.map((text) => [{ text: terminal.paint.dim(text), width: text.length }]);
  return [
    ...joinCells(headings, widths),
    ...tabled.flatMap(({ shown, rows, cells }, at) => [
      ...((tabled[at - 1]?.rows.length ?? 0) > 1 ? [''] : []),
      ...signed(shown, joinCells(cells, widths), terminal),
      ...keyLines(shown, rows, INDENT + 2, terminal),
      ...evidenceLines(shown.report, INDENT + 2, terminal),
      ...explanation(shown.report, INDENT + 2, terminal),
    ]),
  ];
}

/** Puts the outcome's sign in the indent of the first line. */
function signed({ outcome }: ShownCase, lines: string[], { paint }: Terminal): string[] {
  const tone = OUTCOME_TONES[outcome];
  return lines.map((line, at) => (at === 0 ? `  ${paint[tone](TONE_SIGNS[tone])} ${line.slice(INDENT)}` : line));
}

/** Draws the three cells of a case, with matching lines of Expected and Got at the same height. */
function cellsOf({ shown, rows }: { shown: ShownCase; rows: DiffRow[] }, terminal: Terminal): CellLine[][] {
  const pairs = rows.map((row) =>
    (['expected', 'got'] as const).map((side) => draw(row[side] ?? [], paintOf(side, terminal), terminal)),
  );
  const column = (at: number): CellLine[] =>
    pairs.flatMap((pair) => {
      const height = Math.max(...pair.map((lines) => lines.length));
      return Array.from({ length: height }, (_, line) => pair[at]?.[line] ?? { text: '', width: 0 });
    });
  return [testLines(shown).flatMap((line) => draw(line, String, terminal)), column(0), column(1)];
}

function joinCells(cells: CellLine[][], widths: number[]): string[] {
  return Array.from({ length: Math.max(...cells.map((cell) => cell.length)) }, (_, line) => {
    const texts = cells.map(
      (cell, at) => (cell[line]?.text ?? '') + blanks((widths[at] ?? 0) - (cell[line]?.width ?? 0)),
    );
    return (blanks(INDENT) + texts.join(blanks(GAP))).trimEnd();
  });
}

/** Shows one case in the terminal. In a case that passed, no difference is marked. */
export function caseText(report: CaseReport, passed = false): string {
  const terminal = standardTerminal();
  const stacked = stackedCase({ report, outcome: passed ? 'passed' : 'failed' }, terminal);
  return logSafe([...stacked, ...explanation(report, 0, terminal)].join('\n'));
}
