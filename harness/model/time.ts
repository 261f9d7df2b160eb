// Times in a named zone, and times as people read them. An instant is a number of milliseconds, as in `Date`.

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

/** Says which clocks an assignment goes by: those of `timeZone`, or else those at the offset of `due`. */
export interface Zoned {
  due?: string;
  /** An IANA name, such as `Europe/Berlin`. */
  timeZone?: string;
}

/** A formatter is slow to make, so each zone's is kept. */
const formatters = new Map<string, Intl.DateTimeFormat>();

function formatterOf(timeZone: string): Intl.DateTimeFormat {
  if (!formatters.has(timeZone))
    formatters.set(timeZone, new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }));
  return formatters.get(timeZone)!;
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(formatterOf(name));
  } catch {
    return false;
  }
}

/** The offset that ends an ISO time, such as `+02:00`. */
function offsetIn(time: string): string {
  return /[+-]\d\d:\d\d$/.exec(time)?.[0] ?? '+00:00';
}

function offsetAt(instant: number, timeZone: string): string {
  return offsetIn(formatterOf(timeZone).format(instant));
}

/** What clocks at that offset show, as `2030-03-01T17:00:00.000`. */
function clockAt(instant: number, offset: string): string {
  return new Date(instant - Date.parse(`1970-01-01T00:00${offset}`)).toISOString().slice(0, -1);
}

/**
 * The ISO time at which a zone's clocks show `clock`. If they show it twice, it is the first of the two. If they skip it,
 * it is read as if they had not changed yet.
 */
export function inTimeZone(clock: string, timeZone: string): string {
  const offsets = [-DAY, DAY].map((shift) => offsetAt(Date.parse(`${clock}Z`) + shift, timeZone));
  return clock + (offsets.find((offset) => offsetAt(Date.parse(clock + offset), timeZone) === offset) ?? offsets[0]);
}

/** The instant so many days later by the zone's clocks. Without a zone, every day has 24 hours. */
export function daysAfter(time: string, days: number, timeZone?: string): number {
  const start = Date.parse(time);
  if (timeZone === undefined || days === 0) return start + days * DAY;
  return Date.parse(inTimeZone(clockAt(start + days * DAY, offsetAt(start, timeZone)), timeZone));
}

/**
 * An ISO time for reading, such as `Fri 1 Mar 2030, 17:00 (Pacific/Auckland)` or `Fri 1 Mar 2030, 17:00 (UTC+13:00)`.
 * Pass the results or a student's view as the second argument, so that all of an assignment's times are in one zone.
 */
export function showTime(time: string, { timeZone, due = time }: Zoned = {}): string {
  const instant = Date.parse(time);
  if (Number.isNaN(instant)) return time;
  const offset = timeZone === undefined ? offsetIn(due) : offsetAt(instant, timeZone);
  const [weekday, day, month, year, clock = ''] = new Date(`${clockAt(instant, offset)}Z`).toUTCString().split(/,? /);
  const zone = timeZone ?? `UTC${offset}`.replace('+00:00', '');
  return `${weekday} ${Number(day)} ${month} ${year}, ${clock.replace(/:00$/, '')} (${zone})`;
}

/** The latest of the ISO times that are known. */
export function latestOf(times: (string | undefined)[]): string | undefined {
  return times
    .filter((time) => time !== undefined)
    .sort((a, b) => Date.parse(b) - Date.parse(a))
    .at(0);
}
