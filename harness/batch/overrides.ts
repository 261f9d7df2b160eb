import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { didYouMean, joinWords, quoteAll } from '../course/wording.js';
import { decodeText } from '../files/decode-text.js';
import { readGivenFile } from '../files/read-given-file.js';
import { readDecimal, readTable, type Table } from '../files/table.js';
import { readWrittenTime, zonedTime } from '../files/written-time.js';
import { groupKey } from '../intake/roster/roster-names.js';
import { groupBy } from '../model/group-by.js';
import { InputError, type Problem } from '../model/problem.js';
import { totalMark } from '../model/results.js';
import type { Assignment, QuestionHeading } from '../model/spec.js';
import type { HandInFacts } from '../model/submission.js';
import { combineRows, type Override, type Overrides } from '../policy/overrides.js';
import { misplacedOverrides } from './misplaced-overrides.js';
import { type Person, StudentDirectory } from './students.js';
import { unknownQuestion } from './unknown-question.js';

type Cells = Record<'student' | 'question' | 'mark' | 'due' | 'comment', string>;

type Student = Person & Pick<HandInFacts, 'group' | 'handedInAs'>;

type Complain = (message: string) => undefined;

const TIME_EXAMPLE = '2030-03-01T17:00:00+13:00';

function findQuestion(text: string, { questions }: Assignment): QuestionHeading | undefined {
  return questions.find(({ id }) => id === text) ?? questions.find(({ id }) => id.toLowerCase() === text.toLowerCase());
}

/** What all the questions are worth, bonus questions included. */
function allMarks({ questions }: Assignment): number {
  return totalMark(questions.map(({ marks }) => marks))!;
}

const TOTAL = 'the total';

function readMark({ mark: text, comment }: Cells, most: number, what: string, complain: Complain): number | undefined {
  const mark = readDecimal(text);
  if (mark === undefined) return complain(`The mark "${text}" is not a plain number. Write one such as 2 or 0.5.`);
  // "+1" reads as a bonus, and would set the mark to 1.
  if (text.startsWith('+'))
    return complain(`The mark "${text}" has a sign. Write the new mark itself, not a change to it.`);
  // A total with a comment may hold extra marks. One that is far too high has most likely lost its decimal point.
  const mayBeExtra = what === TOTAL && mark > most && mark <= 2 * most;
  if ((mark >= 0 && mark <= most) || (mayBeExtra && comment)) return mark;
  const extra = mayBeExtra ? ' To give extra marks, say why in the comment.' : '';
  return complain(`The mark ${text} is out of range. Give one from 0 to ${most} for ${what}.${extra}`);
}

function whyNoTime(text: string): string {
  if (readWrittenTime(text)) return 'has no time zone, and the assignment has no "timeZone" or "due" to take one from';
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
  const most = question?.marks ?? allMarks(assignment);
  const what = question?.id ?? TOTAL;
  return {
    question: question?.id,
    mark: cells.mark ? readMark(cells, most, what, complain) : undefined,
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

/** The headers of the columns that hold something and are not read. */
function unusedColumns({ header, rows }: Table): string[] {
  return header.filter((name, index) => !columnOf(name) && rows.some(({ cells }) => cells[index]));
}

/** What a row sets. No other row may set the same thing for the same student, group or class. */
function claimsOf({ question, mark, due }: Override): string[] {
  return [...(mark === undefined ? [] : [`a mark for ${question ?? TOTAL}`]), ...(due ? ['a due time'] : [])];
}

/** Whom a row is for. A row with a higher rank replaces the mark of one with a lower rank. */
interface Target {
  label: string;
  rank: number;
  students: Student[];
}

/** A student's id comes before a group's name, so that a student can always be named. */
function targetFinder(all: Student[]): (cell: string, complain: Complain) => Target | undefined {
  const directory = new StudentDirectory(all);
  const students = [...new Map(all.map((student) => [student.id, student])).values()];
  const groups = [...new Set(students.flatMap(({ group }) => group ?? []))];
  return (cell, complain) => {
    if (cell === '')
      return complain("This row names no student. Put the student's id in it, or * for the whole class.");
    if (cell === '*') return { label: 'The whole class', rank: 0, students };
    const student = directory.find(cell);
    if (student) return { label: student.id, rank: 2, students: [student] };
    const members = students.filter(
      ({ group, handedInAs }) => (group !== undefined && groupKey(group) === groupKey(cell)) || handedInAs === cell,
    );
    if (members[0]) return { label: `The group ${members[0].group}`, rank: 1, students: members };
    const group = didYouMean(cell, groups);
    if (group) return complain(`There is no student or group "${cell}". ${group}`);
    const advice = /^(all|every(one|body)|class)$/i.test(cell)
      ? 'Write * for the whole class.'
      : 'A student who has handed in nothing is known only from a roster.';
    return complain(`${directory.whyNot(cell, 'the submissions')} ${advice}`);
  };
}

function byStudent(rows: { target: Target; override: Override }[]): Overrides {
  const pairs = rows
    .toSorted((a, b) => a.target.rank - b.target.rank)
    .flatMap(({ target, override }) => target.students.map(({ id }) => ({ id, override })));
  const grouped = [...groupBy(pairs, ({ id }) => id)];
  return new Map(grouped.map(([id, own]) => [id, combineRows(own.map(({ override }) => override))]));
}

export interface ReadOverrides {
  overrides: Overrides;
  notices: string[];
}

/** Checks an overrides file against the assignment and its class. One InputError holds all problems. */
export function parseOverrides(
  bytes: Uint8Array,
  file: string,
  assignment: Assignment,
  students: Student[],
): ReadOverrides {
  const decoded = decodeText(bytes);
  if (decoded.kind === 'text' && decoded.text.trim() === '') return { overrides: new Map(), notices: [] };
  const table = readTable(bytes, file, isHeader, WANTED);
  const problems = headerProblems(table).map((message): Problem => ({
    place: { file, line: table.headerLine },
    message,
  }));
  if (problems.length > 0) throw new InputError(problems);

  const columns = table.header.map(columnOf);
  const findTarget = targetFinder(students);
  const claimedAt = new Map<string, number>();
  const rows: { target: Target; override: Override }[] = [];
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

    const target = findTarget(cells.student, complain);
    const override = readOverrideRow(cells, assignment, complain);
    if (!target || !override) continue;
    for (const claim of claimsOf(override)) {
      const key = `${target.label} already has ${claim}`;
      if (claimedAt.has(key)) complain(`${key}, on line ${claimedAt.get(key)}. Keep one of the two.`);
      else claimedAt.set(key, line);
    }
    rows.push({ target, override });
  }
  if (problems.length > 0) throw new InputError(problems);

  const most = allMarks(assignment);
  const extra = rows.filter(({ override }) => (override.mark ?? 0) > most && override.question === undefined);
  const notices = [
    ...unusedColumns(table).map(
      (name) =>
        `${name ? `The column "${name}"` : 'A column without a header'} of ${file} is not used. Only ${joinWords(COLUMNS, 'and')} are read.`,
    ),
    ...extra.map(
      ({ target, override }) =>
        `${target.label} gets a total of ${override.mark} from ${file}, although the questions are worth ${most}.`,
    ),
  ];
  return { overrides: byStudent(rows), notices };
}

/** Whether a sheet has columns that only overrides have. A roster or a gradebook has no column for the question. */
function startsAsOverrides(bytes: Uint8Array): boolean {
  const isOurs = (cells: string[]): boolean => isHeader(cells) && cells.some((cell) => columnOf(cell) === 'question');
  try {
    return readTable(bytes, '', isOurs).rows.length > 0;
  } catch {
    return false;
  }
}

/** The course's overrides for an assignment, if it has any. The file's name may be in any letter case. */
export async function readOverrides(assignment: Assignment, students: Student[]): Promise<ReadOverrides> {
  const folder = join(assignment.courseDir, 'submissions');
  const wanted = `${assignment.name}.overrides.csv`;
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const name = names.includes(wanted) ? wanted : names.find((each) => each.toLowerCase() === wanted.toLowerCase());
  const file = name && posix.join('submissions', name);
  const misplaced = misplacedOverrides(assignment, file, startsAsOverrides);
  if (!file) return { overrides: new Map(), notices: misplaced };
  const bytes = await readGivenFile(join(assignment.courseDir, file), 'overrides file');
  const { overrides, notices } = parseOverrides(bytes, file, assignment, students);
  return { overrides, notices: [...notices, ...misplaced] };
}
