import { InputError } from '../../model/problem.js';
import type { Results } from '../../model/results.js';
import { isTestStudent } from '../../intake/roster/roster.js';
import { foldLetters } from '../../intake/roster/roster-names.js';
import { readDecimal, readTable, type TableRow, type Table } from '../../files/table.js';
import type { Sheet, SheetFile } from './sheet.js';

const WANTED = 'Canvas\'s gradebook starts with the columns "Student" and "ID". Export it under Grades.';

/** Canvas heads an assignment's column `<title> (<id>)`. */
const ASSIGNMENT_HEADER = /^(.*?) *\((\d+)\)$/s;

/** The columns by which Canvas's import knows a student. */
const STUDENT_HEADER = /^(student|lastname|firstname|id|sisuserid|sisloginid|integrationid|rootaccount|section)$/;

export function canvasSheet({ file, bytes, column: chosen }: SheetFile, results: Results): Sheet {
  const isHeader = (cells: string[]): boolean => {
    const folded = cells.map(foldLetters);
    return folded.includes('id') && (folded.includes('student') || folded.includes('lastname'));
  };
  const table = readTable(bytes, file, isHeader, WANTED);
  const names = chosen === undefined ? [results.title, results.assignment] : [chosen];
  const column = assignmentColumn(table, file, names, chosen !== undefined);
  const idColumn = table.header.map(foldLetters).indexOf('id');
  const isPoints = ({ cells }: TableRow): boolean => cells.some((cell) => foldLetters(cell) === 'pointspossible');
  const points = table.rows.find(isPoints);
  const cell = points?.cells[column] ?? '';
  const value = readDecimal(cell);
  if (cell && value === undefined) {
    const message = `The points of "${table.header[column]}" are no clear number. Write them like 10.00.`;
    throw new InputError([{ place: { file, line: points?.line }, message }]);
  }
  // The rows about points and posting have no id.
  const isStudent = (row: TableRow): boolean => !isPoints(row) && (row.cells[idColumn] !== '' || row.cells[0] !== '');
  const columns = table.header.flatMap((name, at) =>
    at === column || STUDENT_HEADER.test(foldLetters(name)) ? at : [],
  );
  return {
    file,
    table,
    column,
    rows: table.rows.filter((row) => isStudent(row) && !isTestStudent(row, table)),
    maximum: value === undefined ? undefined : { value, cell },
    keptBecause: ({ cells }) => (/^ex$/i.test(cells[column] ?? '') ? 'Canvas has them as excused' : undefined),
    // Canvas takes each cell that differs from its gradebook for a change, even an empty one. So a cell that was only
    // copied from the download would undo any grade that has been entered since.
    upload(entries) {
      const rows = table.rows.flatMap((row) => {
        const mark = entries.get(row)?.cell;
        return mark ? [row.saved.with(column, mark)] : isStudent(row) ? [] : [row.saved];
      });
      return [table.header, ...rows].map((cells) => columns.map((at) => cells[at] ?? ''));
    },
    advice: 'The file holds only these marks, so importing it changes no other grade in Canvas.',
  };
}

function assignmentColumn({ header, headerLine }: Table, file: string, names: string[], isChosen: boolean): number {
  const columns = header.map((text, index) => {
    const [, title = text, id] = ASSIGNMENT_HEADER.exec(text.normalize('NFKC')) ?? [];
    return { text, index, title, id };
  });
  const assignments = columns.filter(({ id }) => id !== undefined);
  const words = (text: string): string =>
    ` ${text
      .split(/[^\p{L}\p{N}\p{M}]+/u)
      .map(foldLetters)
      .join(' ')} `;
  const fits = [
    columns.filter(({ text, id }) => isChosen && names.some((name) => name === text || name === id)),
    columns.filter(({ title }) => names.map(foldLetters).includes(foldLetters(title))),
    assignments.filter(({ title }) => names.some((name) => words(title).includes(words(name)))),
    isChosen ? [] : assignments,
  ].find((found) => found.length > 0);
  if (fits?.length === 1 && fits[0]) return fits[0].index;
  const offered = (fits ?? assignments).map(({ text }) => `"${text}"`).join(', ');
  const message = offered
    ? `It is not clear which column is "${names[0]}". Name one with --column: ${offered}.`
    : "This sheet has no assignment's column. Create the assignment in Canvas, then export the gradebook again.";
  throw new InputError([{ place: { file, line: headerLine }, message }]);
}
