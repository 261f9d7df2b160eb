import { blanks, fit, widthOf } from './layout.js';
import type { Paint, Terminal } from './terminal.js';

/** Plain text, or plain text with the way to colour it. */
export type TableCell = string | { text: string; painted: string };

export interface TableColumn {
  heading: string;
  alignRight?: true;
  /** On a narrow terminal, the column is either left out (`hide`) or its texts are cut (`cut`). */
  whenNarrow?: 'hide' | 'cut';
}

const GAP = 2;
const NARROWEST_CUT = 10;

export function painted(text: string, paint: Paint): TableCell {
  return { text, painted: paint(text) };
}

const textOf = (cell: TableCell = ''): string => (typeof cell === 'string' ? cell : cell.text);

/** Draws a table with one line for each row. Empty columns are left out. */
export function columnsText(columns: TableColumn[], rows: TableCell[][], terminal: Terminal): string[] {
  const widths = fitWidths(columns, rows, terminal.width);
  const lineOf = (row: TableCell[]): string =>
    columns
      .flatMap(({ alignRight }, at) => {
        const [cell = '', width = 0] = [row[at], widths[at]];
        if (width === 0) return [];
        const text = fit(textOf(cell), width);
        const shown = typeof cell !== 'string' && text === cell.text ? cell.painted : text;
        const padding = blanks(width - widthOf(text));
        return alignRight ? padding + shown : shown + padding;
      })
      .join(blanks(GAP))
      .trimEnd();
  return [columns.map(({ heading }) => painted(heading, terminal.paint.dim)), ...rows].map(lineOf);
}

function fitWidths(columns: TableColumn[], rows: TableCell[][], room: number): number[] {
  const widths = columns.map(({ heading }, at) => {
    const widest = rows.reduce((width, row) => Math.max(width, widthOf(textOf(row[at]))), 0);
    return widest === 0 ? 0 : Math.max(widest, widthOf(heading));
  });
  const excess = (): number => widths.reduce((sum, width) => sum + (width && width + GAP), -GAP) - room;
  for (let at = columns.length - 1; at >= 0; at--) {
    if (columns[at]?.whenNarrow === 'hide' && excess() > 0) widths[at] = 0;
  }
  for (const [at, width] of widths.entries()) {
    if (columns[at]?.whenNarrow !== 'cut' || excess() <= 0) continue;
    widths[at] = Math.max(Math.min(width, NARROWEST_CUT), width - excess());
  }
  return widths;
}
