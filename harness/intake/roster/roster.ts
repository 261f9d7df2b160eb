import { groupBy } from '../../model/group-by.js';
import { InputError, type Problem } from '../../model/problem.js';
import { namesPeople, participantId, type Role, rolesOf, unusedColumns } from './roster-columns.js';
import { foldLetters, isTestStudentName } from './roster-names.js';
import { checkTimes, type RosterTimes, timesOf } from './roster-times.js';
import { readGivenFile } from '../../files/read-given-file.js';
import { readTable, type TableRow, type Table } from '../../files/table.js';

/** One row of a roster or a gradebook sheet. */
export interface RosterEntry extends RosterTimes {
  line: number;
  /** The first of their ids, logins and name. */
  id: string;
  ids: string[];
  /** User names and email addresses. */
  logins: string[];
  name?: string;
  group?: string;
  /** Where their report is posted, as the roster gives it. */
  repository?: string;
}

export interface Roster {
  file: string;
  people: RosterEntry[];
  /** What was left out of the file. */
  notices: string[];
}

const WANTED = 'A roster needs a column named id, username, email or name (or first name and last name).';

export async function readRoster(path: string): Promise<Roster> {
  return parseRoster(await readGivenFile(path, 'roster'), path);
}

export function parseRoster(bytes: Uint8Array, file: string): Roster {
  const table = readTable(bytes, file, namesPeople, WANTED);
  const roles = rolesOf(table);
  const rows = table.rows.filter((row) => !isTestStudent(row, table));
  const people = withoutRepeats(rows.flatMap((row) => readPerson(row, roles) ?? []));
  const { problems, notices } = checkTimes(table, roles, file);
  problems.push(...repeatedIds(people, file));
  if (people.length === 0) problems.push({ place: { file }, message: 'This roster lists nobody below its header.' });
  if (problems.length > 0) throw new InputError(problems);
  const unused = unusedColumns(table, roles).map(
    (name) =>
      `The column "${name}" of ${file} is not used. A roster gives times as dates under "handed in" and "due", and groups under "group".`,
  );
  return { file, people, notices: [...notices, ...unused] };
}

/** Canvas's gradebook lists the account behind its Student View, which has no id in the school's own system. */
export function isTestStudent({ cells }: TableRow, { header }: Table): boolean {
  const names = header.map(foldLetters);
  const under = (...wanted: string[]): string => wanted.map((name) => cells[names.indexOf(name)] ?? '').join('');
  const isFromCanvas = names.includes('id') && (names.includes('section') || names.includes('sisloginid'));
  return isFromCanvas && !under('sisuserid') && isTestStudentName(under('student', 'lastname', 'firstname'));
}

/** Undefined for a row that names nobody, such as Canvas's "Points Possible". */
export function readPerson(row: TableRow, roles: (Role | undefined)[]): RosterEntry | undefined {
  const { line, cells } = row;
  const all = (role: Role): string[] => cells.filter((cell, column) => cell && roles[column] === role);
  // Brightspace puts # before an id, so that a spreadsheet keeps it as text. Others turn 12 into 12.0.
  const unmarked = (role: Role): string[] => all(role).map((cell) => cell.replace(/^[#']|(?<=^\d+)[.,]00?$/g, ''));
  const ids = [...all('participant').map((cell) => participantId(cell) ?? cell), ...unmarked('id')].filter(Boolean);
  const logins = unmarked('login').filter(Boolean);
  const fullName = all('name')[0] ?? [...all('firstName'), ...all('lastName')].join(' ');
  const name = fullName.replace(/[\s\0]+/g, ' ').trim() || undefined;
  const id = ids[0] ?? logins[0] ?? name;
  if (id === undefined || /^(points ?possible|total|average|[^\p{L}\p{N}]*)$/iu.test(id)) return undefined;
  const group = all('group').find((cell) => !/^(na|no(ne|group|team)?|)$/.test(foldLetters(cell)));
  return { line, id, ids, logins, name, group, ...timesOf(row, roles), repository: all('repository')[0] };
}

/** One person may have a row in each section. Rows with a name alone may be two people, and so stay. */
function withoutRepeats(people: RosterEntry[]): RosterEntry[] {
  const rowsOfEach = groupBy(people, ({ line, group: _group, ...details }) =>
    details.id === details.name ? line : JSON.stringify(details),
  );
  // Someone who is in several groups shares work only with those who are in the same ones.
  return [...rowsOfEach.values()].map((rows) => {
    const groups = new Set(rows.flatMap(({ group }) => group ?? []));
    return { ...rows[0], group: [...groups].sort().join(', ') || undefined };
  });
}

function repeatedIds(people: RosterEntry[], file: string): Problem[] {
  const first = new Map<string, RosterEntry>();
  return people.flatMap((person) => {
    const earlier = first.get(person.id);
    if (!earlier) first.set(person.id, person);
    if (!earlier || person.id === person.name) return [];
    const message = `"${person.id}" is also on line ${earlier.line}, with other details. Keep one row for each student.`;
    return [{ place: { file, line: person.line }, message }];
  });
}
