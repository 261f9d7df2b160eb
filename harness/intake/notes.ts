import { groupBy } from '../model/group-by.js';

/** An entry that is not marked. */
export interface LeftOut {
  path: string;
  /** Follows the path in a sentence: "is a PDF, not source code". */
  reason: string;
  /** Whether it could have been the student's answer, and so explains a refusal. */
  matters?: boolean;
}

const MOST_NAMED = 10;

export function listOf(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** One note for each reason. */
export function leftOutNotes(leftOut: LeftOut[]): string[] {
  return [...groupBy(leftOut, ({ reason }) => reason)].map(([reason, group]) => {
    const paths = listOf(group.map(({ path }) => path));
    return `Left out ${paths} because ${group.length > 1 ? 'each' : 'it'} ${reason}.`;
  });
}

export function refusalFor(leftOut: LeftOut[], wanted = 'your code as a plain .ts file'): string {
  const causes = leftOut.filter(({ matters }) => matters).map(({ path, reason }) => `${path} ${reason}.`);
  const found =
    leftOut.length > 0 ? `It holds no code, only ${listOf(leftOut.map(({ path }) => path))}.` : 'It is empty.';
  const cause = causes.length > 0 ? causes.slice(0, 3).join(' ') : found.replace('It', 'The submission');
  return `${cause} Hand in ${wanted}.`;
}
