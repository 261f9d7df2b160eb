import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { didYouMean, quoteAll } from '../course/wording.js';
import { decodeText } from '../files/decode-text.js';
import { readGivenFile } from '../files/read-given-file.js';
import { readDecimal, readTable, type Table } from '../files/table.js';
import { readWrittenTime, zonedTime } from '../files/written-time.js';
import { InputError, type Problem } from '../model/problem.js';
import { totalMark } from '../model/results.js';
import type { Assignment, QuestionHeading } from '../model/spec.js';
import type { Override, Overrides } from '../policy/overrides.js';
import { type Person, StudentDirectory } from './students.js';
import { unknownQuestion } from './unknown-question.js';

type Cells = Record<'student' | 'question' | 'mark' | 'due' | 'comment', string>;

type Complain = (message: string) => undefined;

const TIME_EXAMPLE = '2030-03-01T17:00:00+13:00';

function findQuestion(text: string, { questions }: Assignment): QuestionHeading | undefined {
  return questions.find(({ id }) => id === text) ?? questions.find(({ id }) => id.toLowerCase() === text.toLowerCase());
}

function readMark(text: string, most: number, what: string, complain: Complain): number | undefined {
  const mark = readDecimal(text);
  if (mark === undefined) return complain(`The mark "${text}" is not a plain number. Write one such as 2 or 0.5.`);
  // "+1" reads as a bonus, and would set the mark to 1.
  if (text.startsWith('+'))
    return complain(`The mark "${text}" has a sign. Write the new mark itself, not a change to it.`);
  if (mark < 0 || mark > most)
    return complain(`The mark ${text} is out of range. Give one from 0 to ${most} for ${what}.`);
  return mark;
}

function whyNoTime(text: string): string {
  if (readWrittenTime(text)) return 'has no time zone, and the assignment has no "due" to take one from';
  if (readWrittenTime(`${text} 12:00`)) return 'has no time of day';
  if (/^\d\d?[-/.]\d\d?[-/.]\d/.test(text)) return 'does not make clear which number is the day and which the month';
  return 'is not a date with a time';
}

/** A time without a zone is in that of the assignment's due time. */
function readDue(text: string, assignment: Assignment, complain: Complain): string | undefined {
  const time = zonedTime(readWrittenTime(text), assignment);
  return time ?? complain(`The due time "${text}" ${whyNoTime(text)}. Write it as in ${TIME_EXAMPLE}.`);
}

/** What one row asks for. Everything that is wrong with it is told to `complain`. */
function readOverrideRow(cells: Cells, assignment: Assignment, complain: Complain): Override | undefined {
  const question = findQuestion(cells.question, assignment);
  if (!question && !/^(total)?$/i.test(cells.question)) {
    return complain(`${unknownQuestion(cells.question, assignment)} Leave the cell empty for the total.`);
  }
  if (question && cells.due && !cells.mark) {
    return complain('A due time applies to all of a submission, not to one question. Leave the question empty.');
  }
  const most = question?.marks ?? totalMark(assignment.questions.map(({ marks }) => marks))!;
  return {
    question: question?.id,
    mark: cells.mark ? readMark(cells.mark, most, question?.id ?? 'the total', complain) : undefined,
    due: cells.due ? readDue(cells.due, assignment, complain) : undefined,
    comment: cells.comment || undefined,
  };
}

const MOST_PROBLEMS = 20;

/** The headers that each column may have. Only their letters are compared. */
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

/** An unknown column is ignored, unless one of our columns is missing: then its header may be a misspelling. */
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

/** What a row sets. No other row may set the same thing for that student. */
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
  const directory = new StudentDirectory(students);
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
    // Such a row is a note, or has not been filled in yet.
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

function whyNoStudent(id: string, directory: StudentDirectory<Person>): string {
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
