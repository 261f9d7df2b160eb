// The times in a roster: when each student handed in, and the extensions that they were given.
import type { Table, TableRow } from '../../files/table.js';
import { readWrittenTime, type WrittenTime } from '../../files/written-time.js';
import type { Problem } from '../../model/problem.js';
import { looksLikeDate, type Role, roleOf } from './roster-columns.js';

export interface RosterTimes {
  handedIn?: WrittenTime;
  /** Their own due times. Moodle's worksheet can give two: that of an override, and that of an extension. */
  dueTimes?: WrittenTime[];
}

const MOST_WORDS_BEFORE_A_TIME = 20;

/** Moodle ends a status with the extension, as in `Submitted - Extension granted until: Thursday, 5 March 2026, 5:00 PM`. */
function timeAtEnd(text: string): WrittenTime | undefined {
  const words = text.split(' ');
  const endings = words.slice(0, MOST_WORDS_BEFORE_A_TIME).map((_, start) => words.slice(start).join(' '));
  return endings.map(readWrittenTime).find(Boolean);
}

interface TimeCell {
  role: Role;
  column: number;
  text: string;
  /** It is absent if the text cannot be read. */
  time?: WrittenTime;
}

/** The cells of a row that are meant as times. */
function timeCells({ cells }: TableRow, roles: (Role | undefined)[]): TimeCell[] {
  return roles.flatMap((role, column) => {
    const text = cells[column] ?? '';
    if (role === 'status') {
      const extension = text.split(/ - |\n/).findLast(looksLikeDate);
      return extension ? { role, column, text: extension, time: timeAtEnd(extension) } : [];
    }
    const isTime = (role === 'time' || role === 'due') && /\d/.test(text);
    return isTime ? { role, column, text, time: readWrittenTime(text) } : [];
  });
}

/** If one of a row's times cannot be read, it gives none, so that an unread extension never leads to a penalty. */
export function timesOf(row: TableRow, roles: (Role | undefined)[]): RosterTimes {
  const found = timeCells(row, roles);
  if (found.some(({ time }) => !time)) return {};
  const dueTimes = found.filter(({ role }) => role !== 'time').map(({ time }) => time!);
  return { handedIn: found.find(({ role }) => role === 'time')?.time, ...(dueTimes.length > 0 && { dueTimes }) };
}

/**
 * Refuses the times that cannot be read. Moodle writes a worksheet in the site's language and calendar, which the
 * instructor cannot help, so there such a time only gets a notice.
 */
export function checkTimes(
  { header, rows }: Table,
  roles: (Role | undefined)[],
  file: string,
): { problems: Problem[]; notices: string[] } {
  const unread = rows.flatMap((row) => timeCells(row, roles).flatMap((cell) => (cell.time ? [] : { ...cell, row })));
  const isMoodles = ({ column }: TimeCell): boolean => roles.includes('participant') && !roleOf(header[column]!);
  const problems = unread
    .filter((cell) => !isMoodles(cell))
    .map(({ text, row }) => ({
      place: { file, line: row.line },
      message: `"${text}" is not a date and time with one meaning. Write it like 2025-03-14T17:00:00+01:00.`,
    }));
  const excused = unread.filter(isMoodles);
  const lines = [...new Set(excused.map(({ row }) => row.line))].join(', ');
  const notice = `${file} has times that cannot be read, such as "${excused[0]?.text}". Download it with Moodle set to English. Until then, these lines give no time of hand-in: ${lines}.`;
  return { problems, notices: excused.length > 0 ? [notice] : [] };
}
