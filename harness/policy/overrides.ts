import type { HandFeedback } from '../model/hand-marking.js';
import type { HandInFacts } from '../model/submission.js';
import { latestOf } from '../model/time.js';

/** One row of the overrides file, checked, or one decision that staff made on the site. */
export interface Override {
  /** Absent where the row is about the student's total. */
  question?: string;
  mark?: number;
  /** An extension: the student's own due time. */
  due?: string;
  comment?: string;
  byHand?: HandFeedback;
}

/** Each student's rows, by id. No two of a student's rows set the same mark. */
export type Overrides = Map<string, Override[]>;

export function withComment(sentence: string, { comment }: Override): string {
  return comment === undefined ? sentence : `${sentence} ${comment}`;
}

/**
 * The rows that apply to a student, given the class's rows, then the group's, then the student's own. Of two marks for
 * the same thing, the later replaces the earlier, together with its comment.
 */
export function combineRows(rows: Override[]): Override[] {
  return rows.flatMap((row, index) => {
    const setsSame = ({ question, mark }: Override): boolean => mark !== undefined && question === row.question;
    if (row.mark === undefined || !rows.slice(index + 1).some(setsSame)) return row;
    return row.due === undefined ? [] : { due: row.due };
  });
}

/** The student's own due time, if they have one. Where the overrides and the roster give several, the latest counts. */
export function ownDue({ extension }: Pick<HandInFacts, 'extension'>, rows: Override[]): string | undefined {
  return latestOf([...rows.map(({ due }) => due), extension]);
}
