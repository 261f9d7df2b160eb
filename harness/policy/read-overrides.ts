import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { didYouMean, quoteAll } from '../course/wording.js';
import { decodeText } from '../files/decode-text.js';
import { InputError, type Problem } from '../model/problem.js';
import { readGivenFile } from '../files/read-given-file.js';
import type { Assignment } from '../model/spec.js';
import { readTable, type Table } from '../files/table.js';
import { Directory, type Person } from '../batch/students.js';
import { readOverrideRow, type Cells } from './override-row.js';
import type { Override, Overrides } from './overrides.js';

const MOST_PROBLEMS = 20;

/** Each column's headers, by their letters alone. */
const HEADERS: Record<keyof Cells, RegExp> = {
  student: /^(student(id)?|id)$/,
  question: /^question(id)?$/,
  mark: /^(marks?|score|grade)$/,
  due: /^(due(date|time)?|extension)$/,
  comment: /^comments?$/,
};
const COLUMNS = Object.keys(HEADERS) as (keyof Cells)[];
const WANTED = `Start the file with the row ${COLUMNS.join(',')}.`;

function columnOf(header: string): keyof Cells | undefined {
  return COLUMNS.find((column) => HEADERS[column].test(header.toLowerCase().replace(/[^a-z]/g, '')));
}

function isHeader(cells: string[]): boolean {
  const columns = new Set(cells.flatMap((cell) => columnOf(cell) ?? []));
  return columns.has('student') && columns.size > 1;
}

/** Other columns are the instructor's own. While one of ours is missing, though, they may be meant for it. */
function headerProblems({ header, rows }: Table): string[] {
  const columns = header.map(columnOf);
  const missing = COLUMNS.filter((column) => !columns.includes(column));
  return header.flatMap((name, index) => {
    const column = columns[index];
    const first = columns.indexOf(column);
    if (column)
      return first === index ? [] : [`The columns "${header[first]}" and "${name}" both give the ${column}. Keep one.`];
    if (missing.length === 0 || /name|mail/i.test(name) || rows.every(({ cells }) => !cells[index])) return [];
    const advice =
      didYouMean(name, missing) ?? `Call it ${quoteAll(missing, 'or')}, or add the missing columns to have it ignored.`;
    return [`"${name}" is not a known column. ${advice}`];
  });
}

/** What a row settles. No other row may settle the same for that student. */
function claimsOf({ question, mark, due, comment }: Override): string[] {
  const isAboutMark = question !== undefined || mark !== undefined;
  const settlesMark = isAboutMark && (mark !== undefined || comment !== undefined);
  return [...(settlesMark ? [`a row for ${question ?? 'the total'}`] : []), ...(due ? ['a due time'] : [])];
}

/** Checks an overrides file against the assignment and its class. One InputError holds all problems. */
export function parseOverrides(bytes: Uint8Array, file: string, assignment: Assignment, students: Person[]): Overrides {
  const overrides: Overrides = new Map();
  const decoded = decodeText(bytes);
  if (decoded.kind === 'text' && decoded.text.trim() === '') return overrides;
  const table = readTable(bytes, file, isHeader, WANTED);
  const problems = headerProblems(table).map((message): Problem => ({
    place: { file, line: table.headerLine },
    message,
  }));
  if (problems.length > 0) throw new InputError(problems);

  const columns = table.header.map(columnOf);
  const directory = new Directory(students);
  const claimedAt = new Map<string, number>();
  for (const { line, cells: row } of table.rows) {
    if (problems.length >= MOST_PROBLEMS) {
      problems.push({
        place: { file, line },
        message: 'The rows from here on are checked once those above are mended.',
      });
      break;
    }
    const complain = (message: string): undefined => void problems.push({ place: { file, line }, message });
    const cells = Object.fromEntries(COLUMNS.map((column) => [column, row[columns.indexOf(column)] ?? ''])) as Cells;
    // A row that is yet to be filled in, or a note.
    if (!cells.mark && !cells.due && !cells.comment) continue;

    const student = directory.find(cells.student) ?? complain(whyNoStudent(cells.student, directory));
    const override = readOverrideRow(cells, assignment, complain);
    if (!student || !override) continue;
    for (const claim of claimsOf(override)) {
      const key = `${student.id} already has ${claim}`;
      if (claimedAt.has(key)) complain(`${key}, on line ${claimedAt.get(key)}. Keep one of the two.`);
      else claimedAt.set(key, line);
    }
    if (!overrides.has(student.id)) overrides.set(student.id, []);
    overrides.get(student.id)!.push(override);
  }
  if (problems.length > 0) throw new InputError(problems);
  return overrides;
}

function whyNoStudent(id: string, directory: Directory<Person>): string {
  if (id === '') return "This row names no student. Put the student's id in it.";
  return `${directory.whyNot(id, 'the submissions')} A student who has handed in nothing is known only from a --roster.`;
}

/** The course's overrides for an assignment, if it has any. The file's name may be in any letter case. */
export async function readOverrides(assignment: Assignment, students: Person[]): Promise<Overrides> {
  const folder = join(assignment.courseDir, 'submissions');
  const wanted = `${assignment.name}.overrides.csv`;
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const name = names.includes(wanted) ? wanted : names.find((each) => each.toLowerCase() === wanted.toLowerCase());
  if (name === undefined) return new Map();
  const bytes = await readGivenFile(join(folder, name), 'overrides file');
  return parseOverrides(bytes, posix.join('submissions', name), assignment, students);
}
