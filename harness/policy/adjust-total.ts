import { type Adjustment, roundMark } from '../model/results.js';
import type { HandInFacts } from '../model/submission.js';
import { showTime } from '../model/time.js';
import { afterPenalty, type Deadline, lateness } from './late.js';
import { type Override, ownDue, withComment } from './overrides.js';

/** The sum of the questions' marks after one attempt. */
export interface AttemptTotal {
  handedInAt?: string;
  total: number;
}

/** The assignment's deadline as it is for one student. */
export function ownDeadline(deadline: Deadline, rows: Override[], student: HandInFacts): Deadline {
  const { due, timeZone, late } = deadline;
  return { due: ownDue(student, rows) ?? due, timeZone, late, lateDaysAvailable: student.lateDaysAvailable };
}

/** Handing in again after the due time never costs the marks that were already earned. */
function lateAdjustment(totals: AttemptTotal[], deadline: Deadline, pending: boolean): Adjustment | undefined {
  const last = totals.at(-1);
  const late = lateness(last?.handedInAt, deadline);
  if (!last || !late) return undefined;
  if (pending) return { kind: 'late', change: 0, reason: `${late.reason} This applies once every question is marked.` };

  const worth = ({ total, handedInAt }: AttemptTotal): number =>
    afterPenalty(total, lateness(handedInAt, deadline)?.percent ?? 0);
  const best = totals.reduce((highest, attempt) => Math.max(highest, worth(attempt)), 0);
  const rescued =
    roundMark(best) > roundMark(worth(last)) ? ' The mark that earlier attempts had earned is higher, and stands.' : '';
  return { kind: 'late', change: best - last.total, reason: late.reason + rescued };
}

function adjustmentsOf(row: Override, total: number | null): Adjustment[] {
  if (row.mark !== undefined) {
    const when = total === null ? ', which applies once every question is marked' : '';
    const reason = withComment(`The instructor set the total to ${roundMark(row.mark)}${when}.`, row);
    return [{ kind: 'override', change: total === null ? 0 : row.mark - total, reason }];
  }
  const onlyComment = row.due === undefined ? row.comment : undefined;
  return onlyComment === undefined ? [] : [{ kind: 'override', change: 0, reason: onlyComment }];
}

/**
 * What changes the sum of the questions' marks: an extension, then lateness, and last the instructor's own total.
 * `sum` is null while a question is not marked, and then nothing changes yet. The changes are not rounded.
 */
export function adjustTotal(
  sum: number | null,
  totals: AttemptTotal[],
  deadline: Deadline,
  rows: Override[],
  student: HandInFacts,
): Adjustment[] {
  const adjustments: Adjustment[] = [];
  const due = ownDue(student, rows);
  if (due !== undefined) {
    // A row that also has a mark gives its comment with the mark.
    const comments = rows.flatMap((row) => (row.due !== undefined && row.mark === undefined && row.comment) || []);
    const reason = [`The due time was moved to ${showTime(due, deadline)}.`, ...comments].join(' ');
    adjustments.push({ kind: 'extension', change: 0, reason });
  }
  const late = lateAdjustment(totals, ownDeadline(deadline, rows, student), sum === null);
  if (late) adjustments.push(late);

  const total = sum === null ? null : sum + (late?.change ?? 0);
  return [...adjustments, ...rows.flatMap((row) => (row.question === undefined ? adjustmentsOf(row, total) : []))];
}
