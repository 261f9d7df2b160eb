import { groupBy } from '../../model/group-by.js';
import { InputError } from '../../model/problem.js';
import type { Results } from '../../model/results.js';
import { studentView } from '../../model/student-view.js';
import { roleOf, worksheetGradeColumn } from '../../intake/roster/roster-columns.js';
import { foldLetters } from '../../intake/roster/roster-names.js';
import { readDecimal, readTable, type Table } from '../../files/table.js';
import { withSummary } from './moodle-comment.js';
import type { Sheet, SheetFile } from './sheet.js';

const WANTED =
  'Moodle\'s worksheet has the columns "Identifier" and "Grade". Get it with "Download grading worksheet" in the ' +
  "assignment, or name the grade's column with --column.";

/** These names are the fallback for a sheet whose grade column cannot be found from its other headers. */
const GRADE = /^(grade|bewertung|note|nota|calificacion|cijfer|valutazione)$/;
const MAXIMUM = /max|^bestwertung$/;
const GROUP = /^(group|gruppe|groupe|grupo|groep|gruppo)$/;
const COMMENTS = /^feedback|^comentarios(de|ala)retro/;

const ADVICE =
  'Upload this before any feedback zip. Moodle skips a row whose grade changed after the worksheet was downloaded, ' +
  'and feedback files count as a change. After any change, download the worksheet again and export into the new one.';

export function moodleSheet({ file, bytes, column: chosen }: SheetFile, results: Results): Sheet {
  const gradeColumn = (header: string[]): number => {
    const names = header.map(foldLetters);
    if (chosen !== undefined) return names.indexOf(foldLetters(chosen));
    const known = names.findIndex((name) => GRADE.test(name));
    return known >= 0 ? known : (worksheetGradeColumn(header) ?? -1);
  };
  const isHeader = (cells: string[]): boolean => gradeColumn(cells) >= 0 && cells.filter(Boolean).length > 1;
  const table = readTable(bytes, file, isHeader, WANTED);
  const column = gradeColumn(table.header);
  const groupColumn = table.header.findIndex((name) => GROUP.test(foldLetters(name)));
  const teams = groupBy(table.rows, ({ cells }) => foldLetters(cells[groupColumn] ?? ''));
  const nameColumn = table.header.findIndex((name) => roleOf(name) === 'name');
  const people = new Set(table.rows.map(({ cells }) => foldLetters(cells[nameColumn] ?? '')));
  const maximum = maximumOf(table, column, file);
  const comments = commentsColumn(table.header, column);
  const changeable = table.header.map(foldLetters).indexOf('gradecanbechanged');
  return {
    file,
    table,
    column,
    rows: table.rows,
    maximum,
    isCapped: Boolean(maximum?.value),
    keptBecause: ({ cells }) =>
      /^no$/i.test(cells[changeable] ?? '') ? "the grade is locked or overridden in Moodle's gradebook" : undefined,
    // A team's folder bears the group's name and id, and that id may be some participant's too.
    teamRows: ({ name = '' }) =>
      foldLetters(name) && !people.has(foldLetters(name)) ? teams.get(foldLetters(name)) : undefined,
    upload: (entries) => [
      table.header,
      ...table.rows.map((row) => {
        const entry = entries.get(row);
        const graded = entry ? row.saved.with(column, entry.cell) : row.saved;
        if (!entry?.cell || comments === undefined) return graded;
        return graded.with(comments, withSummary(graded[comments] ?? '', studentView(results, entry.student)));
      }),
    ],
    advice: ADVICE,
  };
}

/** In every language, the comments come right after "Last modified (grade)", if the assignment has them turned on. */
function commentsColumn(header: string[], gradeColumn: number): number | undefined {
  const names = header.map(foldLetters);
  const named = names.findIndex((name) => COMMENTS.test(name));
  if (named >= 0) return named;
  const modified = header.findIndex(
    (name) => foldLetters(/[(（](.+)[)）]$/.exec(name)?.[1] ?? '') === names[gradeColumn],
  );
  // An English sheet would have named them, so what follows there is a column that someone has added.
  const follows = modified > gradeColumn && names[gradeColumn] !== 'grade' && names[modified + 1];
  return follows ? modified + 1 : undefined;
}

/** Moodle puts the maximum, or else the items of a scale, right after the grade. */
function maximumOf({ header, rows }: Table, gradeColumn: number, file: string): Sheet['maximum'] {
  const named = header.findIndex((name) => MAXIMUM.test(foldLetters(name)));
  const column = named >= 0 ? named : gradeColumn + 1;
  const row = rows.find(({ cells }) => cells[column]);
  const cell = row?.cells[column] ?? '';
  // Moodle never groups thousands here, so a comma is a decimal one.
  const value = readDecimal(cell) ?? readDecimal(cell.replace(',', '.'));
  if (value !== undefined) return { value, cell };
  if (!row || (named < 0 && foldLetters(header[column] ?? '') !== 'scale')) return undefined;
  const message = `"${header[column]}" holds no number. Set the assignment's grade type to Point, and download it again.`;
  throw new InputError([{ place: { file, line: row.line }, message }]);
}
