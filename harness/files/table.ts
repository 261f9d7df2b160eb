import { createRequire } from 'node:module';
import type * as CsvParse from 'csv-parse/sync';
import { decodeText } from './decode-text.js';
import { InputError } from '../model/problem.js';

export interface TableRow {
  line: number;
  /** Trimmed, and exactly as many as the header has. */
  cells: string[];
  /** The cells as they were saved, for writing the row back. */
  saved: string[];
}

export interface Table {
  header: string[];
  headerLine: number;
  /** The rows below the header, without empty ones and repeats of the header. */
  rows: TableRow[];
  delimiter: string;
  /** Whether the file had a BOM, in any encoding. */
  bom: boolean;
}

const DELIMITERS = [',', ';', '\t', '|'];
const MOST_BYTES = 50 * 2 ** 20;
/** How far down the header may stand, below titles and notes. */
const MOST_ROWS_TO_HEADER = 30;

const OPEN_QUOTE = 'A quotation mark opens here and never closes. Close it or remove it.';
const SWALLOWED_ROWS =
  'A quotation mark opens here, and the cell takes in the rows below it. Close it or remove it. ' +
  'If those lines do belong to the cell, start each of them with a blank.';

/**
 * Reads a CSV file as people and spreadsheets save one. The header is the first row that `isHeader` accepts, and
 * `wanted` tells the user what that row needs.
 */
export function readTable(
  bytes: Uint8Array,
  file: string,
  isHeader: (cells: string[]) => boolean,
  wanted = 'Start the file with a row that names its columns.',
): Table {
  const refuse = (message: string, line?: number): InputError => new InputError([{ place: { file, line }, message }]);
  if (bytes.length > MOST_BYTES) throw refuse('This file is larger than 50 MB, the limit for a CSV file.');
  const decoded = decodeText(bytes);
  if (decoded.kind === 'binary') throw refuse(`This is ${decoded.what}, not a CSV file. Save it as CSV.`);
  // Excel's hint at the delimiter is no row.
  const text = decoded.text.replace(/^"?sep=."?.*/i, '');

  const starts = DELIMITERS.map((delimiter) => ({ delimiter, ...parseRows(text, delimiter, MOST_ROWS_TO_HEADER) }));
  const [found] = starts
    .flatMap(({ delimiter, rows }) => {
      const header = rows.find((row) => isHeader(row.cells));
      return header ? [{ delimiter, header }] : [];
    })
    .sort((a, b) => b.header.cells.length - a.header.cells.length);
  if (!found) {
    const brokenAt = starts.find((start) => start.brokenAt)?.brokenAt;
    if (brokenAt) throw refuse(OPEN_QUOTE, brokenAt);
    throw refuse(`${text.trim() ? 'No header row was found.' : 'This file is empty.'} ${wanted}`);
  }

  const { delimiter, header } = found;
  const { rows, brokenAt } = parseRows(text, delimiter);
  if (brokenAt) throw refuse(OPEN_QUOTE, brokenAt);
  for (const row of rows) {
    const column = row.saved.findIndex((cell, at) => holdsRows(cell, at || header.cells.length - 1, delimiter));
    if (column >= 0) throw refuse(SWALLOWED_ROWS, lineOfCell(row, column));
  }
  const body = rows.filter(({ line, cells }) => line > header.line && cells.join() !== header.cells.join());
  const long = body.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
  if (long) {
    const advice = `Put quotation marks round any cell that holds ${JSON.stringify(delimiter)}.`;
    throw refuse(`This row has more cells than the header. ${advice}`, long.line);
  }
  const fit = (cells: string[]): string[] => header.cells.map((_, column) => cells[column] ?? '');
  return {
    header: header.cells,
    headerLine: header.line,
    rows: body.map(({ line, cells, saved }) => ({ line, cells: fit(cells), saved: fit(saved) })),
    delimiter,
    bom: ['efbb', 'feff', 'fffe'].includes(Buffer.from(bytes.subarray(0, 2)).toString('hex')),
  };
}

/** The rows that hold anything, as far as the text can be read. `brokenAt` is the line of a quotation mark left open. */
function parseRows(text: string, delimiter: string, to?: number): { rows: TableRow[]; brokenAt?: number } {
  // Loaded on first use, since most commands read no table.
  const { parse } = createRequire(import.meta.url)('csv-parse/sync') as typeof CsvParse;
  const rows: TableRow[] = [];
  let line = 1;
  const keep = (saved: string[], { lines }: { lines: number }): null => {
    const row = { line, cells: saved.map(tidyCell), saved };
    const open = saved.findIndex((cell) => wasLeftOpen(cell, delimiter, text));
    line = open < 0 ? lines + 1 : lineOfCell(row, open);
    if (open >= 0) throw new Error(OPEN_QUOTE);
    if (row.cells.some(Boolean)) rows.push(row);
    return null;
  };
  const options = { delimiter, to, record_delimiter: '\n', relax_column_count: true, relax_quotes: true };
  try {
    // Blanks before an opening quotation mark would make it an ordinary character.
    parse(text, { ...options, trim: text.includes(`${delimiter} "`), on_record: keep });
    return { rows };
  } catch {
    return { rows, brokenAt: line };
  }
}

/**
 * The parser ends an open quotation at the next quotation mark, which may open another cell, and leaves both marks in
 * the text. That is right for `"Good" but slow`, and wrong once it has passed the end of a cell or a row.
 */
function wasLeftOpen(cell: string, delimiter: string, text: string): boolean {
  if (!cell.startsWith('"')) return false;
  const hasRunOn = cell.includes('\n') || cell.includes(`${delimiter}"`);
  return hasRunOn && !text.includes(`"${cell.replaceAll('"', '""')}"`);
}

/**
 * An open quotation mark is valid CSV if a later row happens to end with one. Each later line of the cell then starts as
 * a row does, with `cellsBefore` delimiters. Prose has a blank after its commas, and code has brackets before them.
 */
function holdsRows(cell: string, cellsBefore: number, delimiter: string): boolean {
  if (!cell.includes('\n')) return false;
  const rowStart = new RegExp(`^(?! )[^([{=${delimiter}]*([${delimiter}](?! )[^${delimiter}]*){${cellsBefore}}`);
  const later = cell.split('\n').slice(1).filter(Boolean);
  return later.length > 0 && later.every((line) => rowStart.test(line));
}

function lineOfCell({ line, saved }: TableRow, column: number): number {
  return line + saved.slice(0, column).join('').split('\n').length - 1;
}

/** `="007"` is how a spreadsheet is made to keep leading zeros. */
function tidyCell(cell: string): string {
  const visible = cell.replace(/[\u200B\uFEFF]/g, '').trim();
  return visible.replace(/^="(.*)"$/, '$1').normalize('NFC');
}

/** A number with a decimal point or comma. Undefined for other text, and for `1,234`, which could mean either. */
export function readDecimal(text: string): number | undefined {
  const number = text.normalize('NFKC').trim().replace('\u2212', '-');
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(number)) return undefined;
  if (/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d\d?)?$/i.test(number)) return Number(number.replace(',', '.'));
  const grouped = /^([+-]?\d{1,3}([.,'\s])\d{3}(?:\2\d{3})*)(?!\2)[.,](\d+)$/.exec(number);
  return grouped ? Number(`${grouped[1]?.replace(/[^\d-]/g, '')}.${grouped[3]}`) : undefined;
}
