import { createRequire } from 'node:module';
import type * as CsvStringify from 'csv-stringify/sync';

export type Cell = string | number | null;

/** Excel needs the BOM to read UTF-8. */
export function csvText(rows: Cell[][], { delimiter = ',', bom = true } = {}): string {
  // Loaded on first use, since most commands write no table.
  const { stringify } = createRequire(import.meta.url)('csv-stringify/sync') as typeof CsvStringify;
  // Where Excel expects another delimiter, an unquoted ; or tab would start a new cell.
  return stringify(rows, { delimiter, bom, record_delimiter: '\r\n', quoted_match: /[;\t\r\n]/ });
}

/** Text that no spreadsheet takes for a formula. */
export function asText(text: string): string {
  const oneLine = text.replace(/\p{Cc}+/gu, ' ');
  return oneLine.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
}

/** Not a negative number, nor the dash that Moodle writes for "never". */
export function startsFormula(cell: string): boolean {
  return /^([=@]|[+-].*[(|!\p{L}])/su.test(cell);
}
