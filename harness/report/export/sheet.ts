import type { TableRow, Table } from '../../files/table.js';
import { describeMismatch, describeStudent, matchPeople } from '../../intake/roster/roster-match.js';
import { rolesOf } from '../../intake/roster/roster-columns.js';
import { readPerson } from '../../intake/roster/roster.js';
import { exactMarkOf, roundMark, type Results, type StudentResult } from '../../model/results.js';
import { csvText, startsFormula } from './csv.js';
import { listing, type Exported } from './exported.js';

/** A platform's own gradebook sheet, and where the marks go in it. */
export interface Sheet {
  file: string;
  table: Table;
  /** The rows that stand for students. */
  rows: TableRow[];
  column: number;
  /** What the column is out of, and the cell that says so. */
  maximum?: { value: number; cell: string };
  /** The rows of a team, where this submission is a team's. */
  teamRows?: (student: StudentResult) => TableRow[] | undefined;
  /** Why a row's mark must stay as it is, such as "Excused". */
  keptBecause?: (row: TableRow) => string | undefined;
  /** The platform takes no mark above the maximum. */
  isCapped?: boolean;
  /** Gives the file to upload, with its header first. */
  upload: (entries: Map<TableRow, Entry>) => string[][];
  /** What the user should know before uploading it. */
  advice: string;
}

/** A student's mark, as the text of a cell. That is empty where they have no mark yet. */
export interface Entry {
  student: StudentResult;
  cell: string;
}

export interface SheetFile {
  file: string;
  bytes: Buffer;
  /** The header of the column to fill, where the user chose one. */
  column?: string;
}

/** Writes each student's mark into their row. */
export function fillSheet(sheet: Sheet, results: Results, students: StudentResult[]): Exported {
  const { table, column, file, keptBecause } = sheet;
  const { owners, mismatches, labels } = assignRows(sheet, results.students);
  const chosen = new Set(students);
  const own = [...owners].filter(([, student]) => chosen.has(student));
  const entries = new Map(
    own
      .filter(([row]) => !keptBecause?.(row))
      .map(([row, student]) => [row, { student, cell: markCell(sheet, results, student) }]),
  );
  const rows = sheet.upload(entries);

  const filled = [...entries.values()].filter(({ cell }) => cell !== '');
  const people = sheet.rows.filter((row) => labels.has(row) || owners.has(row));
  const entered = [...new Set([...entries.values()].map(({ student }) => student))];
  const label = (row: TableRow): string => labels.get(row) ?? `line ${row.line}`;
  const untouched = students.length < results.students.length ? [] : sheet.rows.filter((row) => !owners.has(row));
  const formulas = new Set(rows.flat().filter((cell) => startsFormula(cell.trim())));
  const notices = [
    `Filled in "${table.header[column]}" for ${filled.length} of the ${people.length} students in ${file}.`,
    ...scaleNotices(sheet, results),
    ...students.flatMap((student) => mismatches.get(student) ?? []),
    ...listing('Left as they were, because no submission is theirs', untouched.map(label)),
    ...own.flatMap(([row]) => (entries.has(row) ? [] : `${label(row)} was left as it was: ${keptBecause?.(row)}.`)),
    ...listing(
      'Not filled in, because a question has no mark yet',
      entered.filter(({ mark }) => mark === null).map(describeStudent),
    ),
    ...listing(
      sheet.isCapped ? 'Given the maximum, because the platform would skip their higher mark' : 'Above the maximum',
      entered.filter(({ mark }) => (mark ?? 0) > results.maxMark).map(describeStudent),
    ),
    ...listing(
      'Upload the sheet without opening it, because a spreadsheet would take a cell for a formula in the row of',
      sheet.rows.filter(({ saved }) => saved.some((cell) => formulas.has(cell))).map(label),
    ),
    sheet.advice,
  ];
  return { content: csvText(rows, table), notices };
}

function markCell(sheet: Sheet, { maxMark }: Results, student: StudentResult): string {
  // Full marks are the sheet's maximum, although `maxMark` is rounded.
  const mark = student.mark === maxMark ? student.mark : exactMarkOf(student);
  if (mark === null) return '';
  const maximum = sheet.maximum?.value ?? 0;
  const scaled = roundMark(maximum > 0 && maxMark > 0 ? mark * (maximum / maxMark) : mark);
  return String(sheet.isCapped ? Math.min(scaled, maximum) : scaled).replace('.', usesDecimalComma(sheet) ? ',' : '.');
}

function scaleNotices({ maximum }: Sheet, { maxMark }: Results): string[] {
  if (!maximum?.value) return [`The sheet gives no maximum. The marks are out of ${maxMark}.`];
  if (maximum.value === maxMark || maxMark === 0) return [];
  return [`The marks were scaled, since they are out of ${maxMark} and the sheet is out of ${maximum.value}.`];
}

function usesDecimalComma({ maximum, table }: Sheet): boolean {
  const separator = /([.,])\d+$/.exec(maximum?.cell ?? '')?.[1];
  return separator ? separator === ',' : table.delimiter === ';';
}

interface Assigned {
  owners: Map<TableRow, StudentResult>;
  /** Why a student has no row. */
  mismatches: Map<StudentResult, string>;
  /** Whom each row names. */
  labels: Map<TableRow, string>;
}

/** Matches students to rows. Pass the whole class even to export one student, so that ambiguous rows are found. */
function assignRows({ table, rows, file, teamRows }: Sheet, students: StudentResult[]): Assigned {
  const owners = new Map<TableRow, StudentResult>();
  for (const student of students) for (const row of teamRows?.(student) ?? []) owners.set(row, student);
  const teams = new Set(owners.values());
  const singles = students.filter((student) => !teams.has(student));

  const roles = rolesOf({ ...table, rows });
  const people = rows.flatMap((row) => {
    const person = readPerson(row, roles);
    return person ? [{ ...person, row }] : [];
  });
  const unclaimed = people.filter(({ row }) => !owners.has(row));
  const matches = matchPeople(singles, unclaimed);
  const mismatches = new Map<StudentResult, string>();
  for (const [index, student] of singles.entries()) {
    const match = matches[index] ?? { kind: 'nobody' };
    if (match.kind === 'one') owners.set(match.person.row, student);
    else mismatches.set(student, `${describeMismatch(student, match, file)} Their mark is not in the sheet.`);
  }
  return { owners, mismatches, labels: new Map(people.map((person) => [person.row, describeStudent(person)])) };
}
