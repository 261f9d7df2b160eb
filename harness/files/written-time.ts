import { inTimeZone, type Zoned } from '../model/time.js';

/** A time as someone wrote it down. */
export interface WrittenTime {
  /** What the clock showed, as `2024-09-24T21:26:00`. */
  clock: string;
  /** `Z` or such as `+02:00`. Platforms often leave it out. */
  zone?: string;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** Moodle writes the names of months in the site's language. No name means two different months in these. */
const LANGUAGES = 'de de-AT fr es it pt nl ca sv da nb fi pl cs ru uk tr el id'.split(' ');
let foreignMonths: Map<string, number> | undefined;

function monthsOf(language: string): [name: string, month: number][] {
  // Some languages have one form for a month alone, and another for a month in a date.
  return [undefined, 'numeric' as const].flatMap((day) => {
    const format = new Intl.DateTimeFormat(language, { day, month: 'long', timeZone: 'UTC' });
    return MONTHS.map((_, index): [string, number] => {
      const words = format
        .format(Date.UTC(2030, index, 15))
        .toLowerCase()
        .match(/\p{L}{3,}/gu);
      return [words?.at(-1) ?? '', index + 1];
    });
  });
}

/** The month's number, or 0 if the text names none. */
function monthOf(text: string): number {
  if (/^\d/.test(text)) return Number(text);
  const english = MONTHS.findIndex((name) => name.startsWith(text));
  if (english >= 0) return english + 1;
  foreignMonths ??= new Map(LANGUAGES.flatMap(monthsOf));
  return foreignMonths.get(text) ?? 0;
}

const DATES = [
  /^(?<year>\d{4})[-/.]?(?<month>\d\d)[-/.]?(?<day>\d\d)/,
  /^(?:[\p{L}.-]+,? )?(?<day>\d\d?)\.?[ -](?:de |d['’])?(?<month>\p{L}{3,})\.?,?[ -](?:del? )?(?<year>\d{4})/u,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})/,
  /^(?<first>\d\d?)[/-](?<second>\d\d?)[/-](?<year>\d{4})/,
];

/** A file's name cannot hold `:`, so there the parts are joined by `-`, `_`, `.` or nothing. */
const CLOCK =
  /^(?:[t_, -]| (?:at|à|às|um|om|kl\.) )+(?<hour>\d\d?)[-:_.]?(?<minute>\d\d)(?:[-:_.]?(?<second>\d\d)(?<part>[.,]\d+|-\d{3}(?=z))?)? ?(?<half>[ap]m)? ?(?<zone>z|utc|gmt|(?:utc|gmt)[+-]\d\d?(?::?\d\d)?|[+-]\d\d(?:[-:_]?\d\d)?)?$/;

/** Reads ISO times and the forms that platforms write. Undefined for other text, and for a date such as 01/02/2024. */
export function readWrittenTime(text: string): WrittenTime | undefined {
  const plain = text
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/\b([ap])\. ?m\./, '$1m');
  const dated = plain.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, '');
  const date = DATES.map((form) => form.exec(dated)).find(Boolean);
  const time = date && CLOCK.exec(dated.slice(date[0].length))?.groups;
  if (!date?.groups || !time) return undefined;
  const hour = time.half ? (Number(time.hour) % 12) + (time.half === 'pm' ? 12 : 0) : Number(time.hour);
  const clock = `${isoDate(date.groups)}T${twoDigits(hour)}:${time.minute}:${time.second ?? '00'}`;
  // The round trip refuses 30 February, which Date would take for 1 March.
  if (!new Date(`${clock}Z`).toJSON()?.startsWith(clock)) return undefined;
  const part = time.part?.slice(1, 4).padEnd(3, '0') ?? '000';
  const written = { clock: part === '000' ? clock : `${clock}.${part}`, zone: time.zone && isoZone(time.zone) };
  return Number.isNaN(instantOf(written)) ? undefined : written;
}

function isoDate({ year, month = '', day, first, second }: Record<string, string>): string | undefined {
  if (first === undefined) {
    return `${year}-${twoDigits(monthOf(month))}-${twoDigits(Number(day))}`;
  }
  const [low, high] = [Math.min(Number(first), Number(second)), Math.max(Number(first), Number(second))];
  return high > 12 || low === high ? `${year}-${twoDigits(low)}-${twoDigits(high)}` : undefined;
}

function isoZone(zone: string): string {
  const [, sign, hours, minutes = '00'] = /([+-])(\d\d?)[-:_]?(\d\d)?$/.exec(zone) ?? [];
  return sign ? `${sign}${twoDigits(Number(hours))}:${minutes}` : 'Z';
}

function twoDigits(number: number): string {
  return String(number).padStart(2, '0');
}

/** An ISO time with its zone. One written without a zone is in the assignment's, or else stays unknown. */
export function zonedTime(time: WrittenTime | undefined, { due, timeZone }: Zoned): string | undefined {
  if (time && !time.zone && timeZone) return inTimeZone(time.clock, timeZone);
  const zone = time?.zone ?? readWrittenTime(due ?? '')?.zone;
  return time && zone ? time.clock + zone : undefined;
}

/** Milliseconds, for putting times in order. */
export function instantOf(time: WrittenTime, zone: Zoned = {}): number {
  return Date.parse(zonedTime(time, zone) ?? `${time.clock}Z`);
}
