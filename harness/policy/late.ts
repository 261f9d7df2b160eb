import { roundMark, type StudentResult } from '../model/results.js';
import { counted } from '../model/show.js';
import type { LatePolicy } from '../model/spec.js';
import { DAY, daysAfter, MINUTE, type Zoned } from '../model/time.js';

export interface Deadline extends Zoned {
  late?: LatePolicy;
  /** How many of the term's late days the student may spend. It is absent if the course has none. */
  lateDaysAvailable?: number;
}

export interface Lateness {
  /** How much of the mark is lost. */
  percent: number;
  /** How many of the term's late days were spent. */
  lateDaysUsed: number;
  reason: string;
}

/** The penalty for handing in at that time. There is none if the time is unknown. */
export function lateness(handedInAt: string | undefined, deadline: Deadline): Lateness | undefined {
  const { due, late, timeZone, lateDaysAvailable = 0 } = deadline;
  if (handedInAt === undefined || due === undefined || late === undefined) return undefined;
  // Days are counted from the end of the grace period, and a day that has begun counts in full.
  const instant = Date.parse(handedInAt) - late.graceMinutes * MINUTE;
  const isLaterThan = (days: number): boolean => instant > daysAfter(due, days, timeZone);
  if (!isLaterThan(0)) return undefined;
  // A change of clocks puts the count of 24-hour days out by one at most.
  let days = Math.floor((instant - Date.parse(due)) / DAY);
  while (isLaterThan(days)) days++;

  const isTooLate = (used: number): boolean => late.maxDays !== undefined && isLaterThan(used + late.maxDays);
  const percentWith = (used: number): number =>
    isTooLate(used) ? 100 : Math.min(100, roundMark((days - used) * late.percentPerDay));
  // A late day moves the due time by a day. One that would not lower the penalty is not spent.
  let used = Math.min(days, lateDaysAvailable);
  const percent = percentWith(used);
  while (used > 0 && percentWith(used - 1) === percent) used--;

  const fact = `Handed in ${counted(days, 'day')} late`;
  const reason = (): string => {
    if (isTooLate(used)) {
      const refused = late.maxDays ? `Work that is more than ${counted(late.maxDays, 'day')} late` : 'Late work';
      return `${fact}. ${refused} earns no marks.`;
    }
    if (used === 0) return `${fact}, which costs ${percent}% of the mark.`;
    const spent = `${fact}. That used ${used} of your late days, and leaves ${lateDaysAvailable - used}.`;
    return percent === 0 ? spent : `${spent} The rest costs ${percent}% of the mark.`;
  };
  const noneLeft = deadline.lateDaysAvailable === 0 && percent > 0 ? ' You have no late days left.' : '';
  return { percent, lateDaysUsed: used, reason: reason() + noneLeft };
}

export function afterPenalty(mark: number, percent: number): number {
  return mark * (1 - percent / 100);
}

const NO_PENALTY = { percentPerDay: 0, graceMinutes: 0 };

/** Whether the penalty would be lower if one of the late days had 25 hours. The due time itself does not move. */
function losesDayToClocks(handedInAt: string | undefined, deadline: Deadline): boolean {
  const actual = lateness(handedInAt, deadline);
  const hourEarlier = actual && lateness(new Date(Date.parse(handedInAt!) - 60 * MINUTE).toISOString(), deadline);
  return hourEarlier !== undefined && hourEarlier.percent < actual!.percent;
}

/** What staff should know about the students whom the late policy could not judge. */
export function lateNotices(students: StudentResult[], { due, late, timeZone }: Deadline): string[] {
  const subject = students.filter((student) => student.refusal === undefined && (student.due ?? due) !== undefined);
  const notice = (text: string, applies: (student: StudentResult) => boolean): string[] => {
    const ids = subject.filter(applies).map(({ id }) => id);
    return ids.length > 0 ? [`${text}: ${ids.join(', ')}.`] : [];
  };
  const unknown = 'so no late penalty applies (a roster can give the times)';
  return [
    ...notice('The roster gives a later due time to', (each) => each.extension !== undefined),
    ...notice(`The time of hand-in is unknown, ${unknown}`, (each) => !each.handedInAt && !each.flaggedLate),
    ...notice(
      `Flagged as late, but the time of hand-in is unknown, ${unknown}`,
      (each) => !each.handedInAt && !!each.flaggedLate,
    ),
    ...notice(
      'Handed in late, but assignment.json has no "late" policy, so no penalty applies',
      (each) => !late && !!lateness(each.handedInAt, { due: each.due ?? due, late: NO_PENALTY }),
    ),
    ...notice(
      'If the clocks have gone back since the due time, set "timeZone" in assignment.json, or these students lose a day too many',
      (each) => timeZone === undefined && losesDayToClocks(each.handedInAt, { due: each.due ?? due, late }),
    ),
  ];
}
