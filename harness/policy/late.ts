import { roundMark, type StudentResult } from '../model/results.js';
import { counted } from '../model/show.js';
import type { LatePolicy } from '../model/spec.js';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

export interface Deadline {
  due?: string;
  late?: LatePolicy;
}

export interface Lateness {
  /** How much of the mark is lost. */
  percent: number;
  reason: string;
}

/** The penalty for handing in at that time. There is none if the time is unknown. */
export function lateness(handedInAt: string | undefined, { due, late }: Deadline): Lateness | undefined {
  if (handedInAt === undefined || due === undefined || late === undefined) return undefined;
  // Days are counted from the end of the grace period, and a day that has begun counts in full.
  const overdue = (Date.parse(handedInAt) - Date.parse(due) - late.graceMinutes * MINUTE) / DAY;
  const days = Math.ceil(overdue);
  if (days <= 0) return undefined;

  const fact = `Handed in ${counted(days, 'day')} late`;
  if (late.maxDays !== undefined && overdue > late.maxDays) {
    const accepted = late.maxDays === 0 ? 'Late work' : `Work that is more than ${counted(late.maxDays, 'day')} late`;
    return { percent: 100, reason: `${fact}. ${accepted} earns no marks.` };
  }
  const percent = Math.min(100, roundMark(days * late.percentPerDay));
  return { percent, reason: `${fact}, which costs ${percent}% of the mark.` };
}

export function afterPenalty(mark: number, percent: number): number {
  return mark * (1 - percent / 100);
}

const NO_PENALTY = { percentPerDay: 0, graceMinutes: 0 };

/** What staff should know about the students whom the late policy could not judge. */
export function lateNotices(students: StudentResult[], { due, late }: Deadline): string[] {
  const subject = students.filter((student) => student.refusal === undefined && (student.due ?? due) !== undefined);
  const notice = (text: string, applies: (student: StudentResult) => boolean): string[] => {
    const ids = subject.filter(applies).map(({ id }) => id);
    return ids.length > 0 ? [`${text}: ${ids.join(', ')}.`] : [];
  };
  const unknown = 'so no late penalty applies (a roster can give the times)';
  return [
    ...notice(`The time of hand-in is unknown, ${unknown}`, (each) => !each.handedInAt && !each.flaggedLate),
    ...notice(
      `Flagged as late, but the time of hand-in is unknown, ${unknown}`,
      (each) => !each.handedInAt && !!each.flaggedLate,
    ),
    ...notice(
      'Handed in late, but assignment.json has no "late" policy, so no penalty applies',
      (each) => !late && !!lateness(each.handedInAt, { due: each.due ?? due, late: NO_PENALTY }),
    ),
  ];
}
