import { listOf } from '../intake/notes.js';
import { groupBy } from '../model/group-by.js';
import type { Results } from '../model/results.js';

function keepHigherNotices({ students }: Results): string[] {
  const covered = students.filter(({ keepHigher }) => keepHigher);
  if (covered.length === 0) return [];
  const whom = covered.length === students.length ? '' : ` for ${listOf(covered.map(({ id }) => id))}`;
  const keeping = covered.filter(({ earlierMarks }) => earlierMarks).map(({ id }) => id);
  const effect = keeping.length > 0 ? ` These students keep an earlier mark: ${listOf(keeping)}.` : '';
  return [`--keep-higher is in force${whom}, until a run has --no-keep-higher.${effect}`];
}

function otherSourceNotices({ run }: Results): string[] {
  const elsewhere = run.markedAlone?.filter(({ submissions }) => submissions !== run.submissions) ?? [];
  return [...groupBy(elsewhere, ({ submissions }) => submissions)].map(
    ([path, records]) =>
      `The work of ${listOf(records.map(({ id }) => id))} comes from ${path}, until ${run.submissions} holds new work of theirs.`,
  );
}

function unmarkedAttemptNotices({ students }: Results): string[] {
  const affected = students.filter(({ attemptMarks = [] }) =>
    attemptMarks.slice(0, -1).some(({ questions }) => questions.some(({ status }) => status === 'not-marked')),
  );
  if (affected.length === 0) return [];
  const ids = listOf(affected.map(({ id }) => id));
  return [`A fault left an earlier attempt unmarked, so these marks may be too low until you mark again: ${ids}.`];
}

/** Tells staff of the decisions of earlier runs that still hold, and of marks that another run may raise. */
export function regradeNotices(results: Results): string[] {
  return [...keepHigherNotices(results), ...otherSourceNotices(results), ...unmarkedAttemptNotices(results)];
}
