import { createRequire } from 'node:module';
import type * as CsvStringify from 'csv-stringify/sync';
import { roundMark, type QuestionResult, type Results, type StudentResult } from '../../model/results.js';
import { handFeedbackLines } from '../wording.js';

/** Writes one row for each student. A mark that is null is an empty cell. */
export function marksCsv(results: Results): string {
  const questionIds = results.questions.map(({ id }) => id);
  const header = ['id', 'name', ...questionIds, 'raw mark', 'adjustments', 'mark', 'max mark', 'note'];
  const rows = results.students.map((student) => {
    const marks = new Map(student.questions.map(({ id, mark }) => [id, mark]));
    return [
      asText(student.id),
      asText(student.name ?? ''),
      ...questionIds.map((id) => marks.get(id) ?? null),
      student.rawMark,
      student.beforeHold ? null : roundMark(student.adjustments.reduce((sum, { change }) => sum + change, 0)),
      student.mark,
      results.maxMark,
      asText(noteOn(student)),
    ];
  });
  return csvText([header.map(asText), ...rows]);
}

function noteOn({ refusal, adjustments, questions }: StudentResult): string {
  const naming = (lead: string, some: QuestionResult[]): string | false =>
    some.length > 0 && `${lead} ${some.map(({ id }) => id).join(', ')}.`;
  const pending = questions.filter(({ mark, status }) => mark === null && status !== 'held');
  const held = questions.filter(({ status }) => status === 'held');
  const reasons = adjustments.map(({ reason }) => reason);
  const byHand = questions.map(({ id, byHand: feedback }) => {
    const lines = handFeedbackLines(feedback);
    return lines.length > 0 && `${id}: ${lines.join(' | ')}`;
  });
  return [refusal, ...reasons, ...byHand, naming('No mark yet for', pending), naming('The mark is on hold for', held)]
    .filter(Boolean)
    .join(' ');
}

type CsvCell = string | number | null;

/** Excel needs the BOM to read UTF-8. */
export function csvText(rows: CsvCell[][], { delimiter = ',', bom = true } = {}): string {
  // The library is loaded on first use, since most commands write no table.
  const { stringify } = createRequire(import.meta.url)('csv-stringify/sync') as typeof CsvStringify;
  // Where Excel expects another delimiter, an unquoted ; or tab would start a new cell.
  return stringify(rows, { delimiter, bom, record_delimiter: '\r\n', quoted_match: /[;\t\r\n]/ });
}

/** Escapes text so that no spreadsheet takes it for a formula. */
export function asText(text: string): string {
  const oneLine = text.replace(/\p{Cc}+/gu, ' ');
  return oneLine.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
}

/** Says whether a cell looks like a formula. A negative number does not, nor does Moodle's dash for "never". */
export function startsFormula(cell: string): boolean {
  return /^([=@]|[+-].*[(|!\p{L}])/su.test(cell);
}
