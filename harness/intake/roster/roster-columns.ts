// What each column of a roster holds.
import type { Table } from '../../files/table.js';
import { foldLetters } from './roster-names.js';

type HeaderRole =
  'id' | 'participant' | 'login' | 'name' | 'firstName' | 'lastName' | 'time' | 'due' | 'group' | 'repository';

/** `status` is the column of Moodle's worksheet that names a student's extension. */
export type Role = HeaderRole | 'status';

/** Headers by their letters alone, as the platforms and people write them. */
const HEADERS: Record<HeaderRole, RegExp> = {
  id: /^((student|user|sisuser|sis|orgdefined|canvas|canvasuser|integration)?id(number)?|sid|student(number|no)|matrikelnummer|idnummer)$/,
  participant: /^identifi(er|ant|cador)$/,
  login:
    /^((sis)?login(id)?|user(name)?|netid|(student)?e?mail(address|adresse)?|(github|gitlab)(username|login|id)?|benutzername|anmeldename)$/,
  name: /^(student|(student|full|display|sortable)?name|vollstandigername|nomcomplet|nombrecompleto)$/,
  firstName: /^(first(name)?|givennames?|forename|vorname|prenom|nombre)$/,
  lastName: /^(last(name)?|surname|familyname|nachname|nom(defamille)?|apellidos?)$/,
  time: /^((date|time|last|latest)(of)?)?(handedin|handin|turnedin|submitted|submit|submission)(at|on|date|time(stamp)?|date(and)?time)?$|^lastmodifiedsubmission$/,
  due: /^(extended|new|own)?(due(at|date|time)?|deadline)$|^exten(sion|ded)(date|duedate|to|until)?$/,
  group: /^(project|submission)?(group|team|pair)(name|number|no)?$|^(gruppe|groupe|grupo|groep|gruppo)$/,
  repository: /^(student|github|gitlab)?repo(sitory)?(url)?$/,
};

/** These give the time of hand-in only where no header says so more clearly. Forms and quizzes write them. */
const VAGUE_TIME = /^(time(stamp)?|completed(at|on)?|completiontime|(last)?attempt(date|time))$/;

/** Moodle's worksheet names each row so, in the site's language: `Participant 12`, `Teilnehmer/in12`. */
export function participantId(cell: string): string | undefined {
  return /^\p{L}\D*(\d+)$/u.exec(cell)?.[1];
}

export function roleOf(header: string): Role | undefined {
  const letters = foldLetters(header);
  return (Object.keys(HEADERS) as HeaderRole[]).find((role) => HEADERS[role].test(letters));
}

/** In every language, Moodle's worksheet has a header like "Last modified (grade)" that names its grade column. */
export function worksheetGradeColumn(header: string[]): number | undefined {
  const named = header.flatMap((cell) => /[(（](.+)[)）]$/.exec(cell)?.[1] ?? []).map(foldLetters);
  const column = header.findIndex((cell) => cell !== '' && named.includes(foldLetters(cell)));
  return column > 0 ? column : undefined;
}

export function namesPeople(cells: string[]): boolean {
  const personal: (Role | undefined)[] = ['id', 'participant', 'login', 'name', 'firstName', 'lastName'];
  return cells.some((cell) => personal.includes(roleOf(cell))) || worksheetGradeColumn(cells) !== undefined;
}

/** Whether the text holds a date in any language, even one that cannot be read. */
export function looksLikeDate(text: string): boolean {
  return /\b20\d\d\D{1,12}\d\d?\D{1,3}\d|\b\d\d?\D{1,20}20\d\d\b|\b\d\d?[/.-]\d\d?[/.-]\d\d\b|\b20\d{6}t\d/i.test(text);
}

function holdsDates({ rows }: Table, column: number): boolean {
  return rows.some(({ cells }) => looksLikeDate(cells[column] ?? ''));
}

/** The columns of Moodle's worksheet that are about times. They are found by their places, which hold in every language. */
function worksheetRoles(table: Table, gradeColumn: number): Map<number, Role> {
  const { header, rows } = table;
  const roles = new Map<number, Role>();
  // "Last modified (submission)" starts as "Last modified (grade)" does, and comes before it.
  const stems = header.map((cell) => /^(.+)[(（].+[)）]$/.exec(cell)?.[1]);
  const time = stems.findIndex((stem, column) => stem !== undefined && stems.includes(stem, column + 1));
  if (time > gradeColumn) roles.set(time, 'time');
  // After the status come the opening time, the due time and the cut-off, but only if somebody has an override.
  const isWords = (column: number): boolean => rows.every(({ cells }) => /\p{L}/u.test(cells[column] ?? ''));
  const columns = [...header.keys()]
    .slice(1, gradeColumn)
    .filter((column) => roleOf(header[column]!) !== 'group' && holdsDates(table, column));
  const hasLabel = (column: number): boolean => rows.some(({ cells }) => /( - |\n).*\d{4}/.test(cells[column] ?? ''));
  const firstDate = columns.find((column) => !hasLabel(column));
  const status = columns.find(hasLabel) ?? [...header.keys()].slice(0, firstDate ?? 0).findLast(isWords);
  if (status === undefined) return roles;
  roles.set(status, 'status');
  if (status + 3 < gradeColumn && columns.includes(status + 2) && !header.map(roleOf).includes('due'))
    roles.set(status + 2, 'due');
  return roles;
}

/** What each column holds. Some headers are only understood from their cells. */
export function rolesOf(table: Table): (Role | undefined)[] {
  const { header, rows } = table;
  const named = header.map(roleOf);
  const most = (column: number, test: (cell: string) => unknown): boolean =>
    rows.filter(({ cells }) => test(cells[column] ?? '')).length * 2 > rows.length;
  const gradeColumn = worksheetGradeColumn(header);
  const ofWorksheet = gradeColumn === undefined ? undefined : worksheetRoles(table, gradeColumn);
  const isParticipant = (cell: string): unknown =>
    ofWorksheet ? participantId(cell) : /^(participant|teilnehmer)\D*\d+$/i.test(cell);
  const roles = named.map((role, column): Role | undefined => {
    if ((column === 0 || role === 'participant') && most(column, isParticipant)) return 'participant';
    if (role === 'participant') return 'id';
    if (role === 'name' && named.includes('firstName') && !named.includes('lastName')) return 'lastName';
    // A column named "Student" holds ids where no other does.
    if (role === 'name' && !named.includes('id') && most(column, (cell) => /^\S*\d\S*$/.test(cell))) return 'id';
    // "Extension" may be a number of days, and "Submission" the name of a file.
    if ((role === 'due' || /^submi(t|ssion)$/i.test(header[column]!)) && !holdsDates(table, column)) return undefined;
    if (foldLetters(header[column]!) === 'status' && holdsDates(table, column) && named.includes('participant'))
      return 'status';
    return role ?? ofWorksheet?.get(column) ?? (most(column, isEmail) ? 'login' : undefined);
  });
  const vague = header.findIndex((cell, column) => VAGUE_TIME.test(foldLetters(cell)) && holdsDates(table, column));
  const time = roles.includes('time') ? roles.indexOf('time') : vague;
  return roles.map((role, column) => (column === time ? 'time' : role === 'time' ? undefined : role));
}

function isEmail(cell: string): boolean {
  return /^[^\s@]+@[^\s@]+$/.test(cell);
}

/** A header that may be meant to change a mark. */
const MAY_MATTER = /^(days)?late(days)?$|^(grace|slip)days|extension|deadline|^partners?$|^(group|team)(id|members)$/;

/** The headers of the columns that are not read, although they look as if they should change a mark. */
export function unusedColumns(table: Table, roles: (Role | undefined)[]): string[] {
  const { header, rows } = table;
  const isWorksheet = worksheetGradeColumn(header) !== undefined;
  return header.filter((name, column) => {
    if (roles[column] || rows.every(({ cells }) => !cells[column])) return false;
    if (roles.includes('group') && /group/i.test(name)) return false;
    if (MAY_MATTER.test(foldLetters(name)) || roleOf(name) === 'due') return true;
    return !isWorksheet && !roles.includes('time') && holdsDates(table, column);
  });
}
