// A term's budget of late days.
import type { StudentResult } from '../model/results.js';
import { type Deadline, lateness } from './late.js';

/** What late days depend on. A mark is not part of it, so they are known before any work is marked. */
export type Timing = Pick<StudentResult, 'id' | 'name' | 'otherIds' | 'handedInAt' | 'due' | 'refusal'>;

/** Whether there is a late penalty that late days could lower. */
export function isPenalised({ handedInAt, due, refusal }: Timing, deadline: Deadline): boolean {
  return refusal === undefined && (lateness(handedInAt, { ...deadline, due: due ?? deadline.due })?.percent ?? 0) > 0;
}

/**
 * How many late days one student has before each assignment, given in the order of the due times. It is undefined where
 * they have no use for any.
 */
export function lateDaysAvailable(
  budget: number,
  deadlines: Deadline[],
  timings: (Timing | undefined)[],
): (number | undefined)[] {
  let left = budget;
  return deadlines.map((deadline, at) => {
    const timing = timings[at];
    if (!timing || !isPenalised(timing, deadline)) return undefined;
    const available = left;
    const own = { ...deadline, due: timing.due ?? deadline.due, lateDaysAvailable: available };
    left -= lateness(timing.handedInAt, own)!.lateDaysUsed;
    return available;
  });
}
