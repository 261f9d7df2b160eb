import { roundMark, type Results, type StudentResult } from '../../model/results.js';
import { describeMismatch, describeStudent, matchPeople } from '../../model/roster-match.js';
import { readPerson, rolesOf } from '../../model/roster.js';
import type { Row, Table } from '../../model/table.js';
import { csvText, startsFormula } from './csv-text.js';
import { listing, unmarkedNotice, type Exported } from './exported.js';

/** A platform's own gradebook sheet, and where the marks go in it. */
export interface Sheet {
  file: string;
  table: Table;
  /** The rows that stand for students. */
  rows: Row[];
  column: number;
  /** What the column is out of, and the cell that says so. */
  maximum?: { value: number; cell: string };
  /** The rows of a team, where this submission is a team's. */
  teamRows?: (student: StudentResult) => Row[] | undefined;
  /** Why a row's mark must stay as it is, such as "Excused". */
  keptBecause?: (row: Row) => string | undefined;
}

export interface SheetFile {
  file: string;
  bytes: Buffer;
  /** The header of the column to fill, where the user chose one. */
  column?: string;
}

/** Writes each student's mark into their row. Every other cell stays as it was. */
export function fillSheet(sheet: Sheet, results: Results, students: StudentResult[], bytes: Buffer): Exported {
  const { table, column, file, maximum, keptBecause } = sheet;
  const { owners, mismatches, labels } = assignRows(sheet, results.students);
  const chosen = new Set(students);
  const own = [...owners].filter(([, student]) => chosen.has(student));
  const filled = new Map(own.filter(([row]) => !keptBecause?.(row)));
  const scale = maximum && maximum.value > 0 && results.maxMark > 0 ? maximum.value / results.maxMark : 1;
  const point = usesDecimalComma(sheet) ? ',' : '.';
  const cellFor = ({ mark }: StudentResult): string =>
    mark === null ? '' : String(roundMark(mark * scale)).replace('.', point);
  const rows = table.rows.map((row) => {
    const student = filled.get(row);
    return student ? row.saved.with(column, cellFor(student)) : row.saved;
  });

  const marked = [...new Set(filled.values())];
  const label = (row: Row): string => labels.get(row) ?? `line ${row.line}`;
  const untouched = students.length < results.students.length ? [] : sheet.rows.filter((row) => !owners.has(row));
  const notices = [
    `Filled in "${table.header[column]}" for ${filled.size} of the ${sheet.rows.length} students in ${file}.`,
    ...(scale === 1
      ? []
      : [`The sheet is out of ${maximum?.value} and the marks of ${results.maxMark}, so they were scaled.`]),
    ...students.flatMap((student) => mismatches.get(student) ?? []),
    ...listing('Left as they were, because no submission is theirs', untouched.map(label)),
    ...own.flatMap(([row]) => (filled.has(row) ? [] : `${label(row)} was left as it was: ${keptBecause?.(row)}.`)),
    ...unmarkedNotice(marked),
    ...listing(
      'Above the maximum, which the platform may refuse',
      marked.filter(({ mark }) => (mark ?? 0) > results.maxMark).map(describeStudent),
    ),
    ...listing(
      'Upload the sheet without opening it, because a spreadsheet would take a cell for a formula in the row of',
      sheet.rows.filter(({ cells }) => cells.some(startsFormula)).map(label),
    ),
  ];
  // Whatever its encoding, a file that had a BOM keeps one.
  const bom = [0xef, 0xfe, 0xff].includes(bytes[0] ?? 0);
  return { content: csvText([table.header, ...rows], { delimiter: table.delimiter, bom }), notices };
}

interface Assigned {
  owners: Map<Row, StudentResult>;
  mismatches: Map<StudentResult, string>;
  labels: Map<Row, string>;
}

/** The whole class is matched even for one student's export, so that a doubt between two is still seen. */
function assignRows({ table, rows, file, teamRows }: Sheet, students: StudentResult[]): Assigned {
  const roles = rolesOf({ ...table, rows });
  const rowOf = new Map(
    rows.flatMap((row) => [readPerson(row, roles) ?? []].flat().map((person) => [person, row] as const)),
  );
  const labels = new Map([...rowOf].map(([person, row]) => [row, describeStudent(person)]));
  const owners = new Map(
    students.flatMap((student) => (teamRows?.(student) ?? []).map((row) => [row, student] as const)),
  );
  const teams = new Set(owners.values());
  const singles = students.filter((student) => !teams.has(student));
  const matches = matchPeople(
    singles,
    [...rowOf].filter(([, row]) => !owners.has(row)).map(([person]) => person),
  );
  const mismatches = new Map<StudentResult, string>();
  for (const [index, student] of singles.entries()) {
    const match = matches[index] ?? { kind: 'nobody' };
    if (match.kind === 'one') owners.set(rowOf.get(match.person) as Row, student);
    else mismatches.set(student, `${describeMismatch(student, match, file)} Their mark is not in the sheet.`);
  }
  return { owners, mismatches, labels };
}

function usesDecimalComma({ maximum, table }: Sheet): boolean {
  const separator = /([.,])\d+$/.exec(maximum?.cell ?? '')?.[1];
  return separator ? separator === ',' : table.delimiter === ';';
}
