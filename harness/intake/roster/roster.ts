import { InputError, type Problem } from '../../model/problem.js';
import { namesPeople, participantId, roleOf, worksheetGradeColumn, type Role } from './roster-columns.js';
import { readGivenFile } from '../../files/read-given-file.js';
import { readTable, type TableRow, type Table } from '../../files/table.js';
import { readWrittenTime, type WrittenTime } from '../../files/written-time.js';

/** One row of a roster or a gradebook sheet. */
export interface RosterEntry {
  line: number;
  /** The first of their ids, logins and name. */
  id: string;
  ids: string[];
  /** User names and email addresses. */
  logins: string[];
  name?: string;
  handedIn?: WrittenTime;
  /** Where their report is posted, as the roster gives it. */
  repository?: string;
}

export interface Roster {
  file: string;
  people: RosterEntry[];
}

const WANTED = 'A roster needs a column named id, username, email or name (or first name and last name).';

export async function readRoster(path: string): Promise<Roster> {
  return parseRoster(await readGivenFile(path, 'roster'), path);
}

export function parseRoster(bytes: Uint8Array, file: string): Roster {
  const table = readTable(bytes, file, namesPeople, WANTED);
  const roles = rolesOf(table);
  const people = withoutRepeats(table.rows.flatMap((row) => readPerson(row, roles) ?? []));
  const problems = [...table.rows.flatMap((row) => timeProblems(row, roles, file)), ...repeatedIds(people, file)];
  if (people.length === 0) problems.push({ place: { file }, message: 'This roster lists nobody below its header.' });
  if (problems.length > 0) throw new InputError(problems);
  return { file, people };
}

/** What each column holds. Some headers are only understood from their cells. */
export function rolesOf({ header, rows }: Table): (Role | undefined)[] {
  const roles = header.map(roleOf);
  const most = (column: number, test: (cell: string) => unknown): boolean =>
    rows.filter(({ cells }) => test(cells[column] ?? '')).length * 2 > rows.length;
  const isWorksheet = worksheetGradeColumn(header) !== undefined;
  const isParticipant = (cell: string): unknown =>
    isWorksheet ? participantId(cell) : /^(participant|teilnehmer)\D*\d+$/i.test(cell);
  return roles.map((role, column) => {
    if ((column === 0 || role === 'participant') && most(column, isParticipant)) return 'participant';
    if (role === 'participant') return 'id';
    if (role === 'name' && roles.includes('firstName') && !roles.includes('lastName')) return 'lastName';
    // A column named "Student" holds ids where no other does.
    if (role === 'name' && !roles.includes('id') && most(column, (cell) => /^\S*\d\S*$/.test(cell))) return 'id';
    return role ?? (most(column, (cell) => /^[^\s@]+@[^\s@]+$/.test(cell)) ? 'login' : undefined);
  });
}

/** Undefined for a row that names nobody, such as Canvas's "Points Possible". */
export function readPerson({ line, cells }: TableRow, roles: (Role | undefined)[]): RosterEntry | undefined {
  const all = (role: Role): string[] => cells.filter((cell, column) => cell && roles[column] === role);
  // Brightspace puts # before an id, so that a spreadsheet keeps it as text. Others turn 12 into 12.0.
  const unmarked = (role: Role): string[] => all(role).map((cell) => cell.replace(/^[#']|(?<=^\d+)[.,]00?$/g, ''));
  const ids = [...all('participant').map((cell) => participantId(cell) ?? cell), ...unmarked('id')].filter(Boolean);
  const logins = unmarked('login').filter(Boolean);
  const fullName = all('name')[0] ?? [...all('firstName'), ...all('lastName')].join(' ');
  const name = fullName.replace(/[\s\0]+/g, ' ').trim() || undefined;
  const id = ids[0] ?? logins[0] ?? name;
  if (id === undefined || /^(points ?possible|total|average|[^\p{L}\p{N}]*)$/iu.test(id)) return undefined;
  const handedIn = readWrittenTime(all('time')[0] ?? '');
  return { line, id, ids, logins, name, handedIn, repository: all('repository')[0] };
}

function timeProblems({ line, cells }: TableRow, roles: (Role | undefined)[], file: string): Problem[] {
  const time = cells[roles.indexOf('time')] ?? '';
  if (!/\d/.test(time) || readWrittenTime(time)) return [];
  const message = `"${time}" is not a date and time with one meaning. Write it like 2025-03-14T17:00:00+01:00.`;
  return [{ place: { file, line }, message }];
}

/** One person may have a row in each section. Rows with a name alone may be two people, and so stay. */
function withoutRepeats(people: RosterEntry[]): RosterEntry[] {
  const seen = new Set<string>();
  return people.filter(({ line: _line, ...details }) => {
    const key = JSON.stringify(details);
    return details.id === details.name || (!seen.has(key) && seen.add(key));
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
