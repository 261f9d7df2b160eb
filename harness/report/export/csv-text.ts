import { createRequire } from 'node:module';
import type * as CsvStringify from 'csv-stringify/sync';

export type Cell = string | number | null;

/** CSV for Excel, which needs the BOM to read UTF-8. */
export function csvText(rows: Cell[][], delimiter = ','): string {
  // Loaded on first use, since most commands write no table.
  const { stringify } = createRequire(import.meta.url)('csv-stringify/sync') as typeof CsvStringify;
  // Where Excel expects another delimiter, an unquoted ; or tab would start a new cell.
  return stringify(rows, { delimiter, bom: true, record_delimiter: '\r\n', quoted_match: /[;\t\r\n]/ });
}

/** Text that no spreadsheet takes for a formula. */
export function asText(text: string): string {
  const oneLine = text.replace(/\p{Cc}+/gu, ' ');
  return oneLine.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
}
