import type { StudentResult } from '../../model/results.js';
import { describeStudent } from '../../intake/roster/roster-match.js';

/** A file's contents, and what its user should know before passing it on. */
export interface Exported {
  content: string | Buffer;
  notices: string[];
}

/** Returns one notice that lists the items, or none if there are no items. */
export function listing(lead: string, items: string[]): string[] {
  return items.length > 0 ? [`${lead}: ${items.join('; ')}.`] : [];
}

export function unmarkedNotice(students: StudentResult[]): string[] {
  const unmarked = students.filter(({ mark }) => mark === null).map(describeStudent);
  return listing('Left empty, because a question has no mark yet', unmarked);
}
