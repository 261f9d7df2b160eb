import type { StudentResult } from '../model/results.js';
import { lateness, type Deadline } from './late.js';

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
