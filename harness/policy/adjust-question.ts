import { exactMarkOf, roundedMark, roundMark, type Adjustment, type QuestionResult } from '../model/results.js';
import { describeBest, type BestAttempt } from './attempts.js';
import { withComment, type Override } from './overrides.js';

export interface AdjustedQuestion {
  result: QuestionResult;
  /** Their changes are not rounded. */
  adjustments: Adjustment[];
}

function overridden(result: QuestionResult, mark: number): QuestionResult {
  const marked = roundedMark(mark, result.maxMark);
  if (result.mark !== null) return { ...result, ...marked };
  // What the tests could not mark has now been marked by hand, so nothing about it is pending.
  const { fault, message, ...settled } = result;
  return { ...settled, status: 'manual', ...marked };
}

/** The last attempt's result for one question, with the best attempt's mark and then the instructor's. */
export function adjustQuestion(last: QuestionResult, best?: BestAttempt, override?: Override): AdjustedQuestion {
  const { id: question, maxMark } = last;
  const adjustments: Adjustment[] = [];
  let result = last;

  const lastMark = exactMarkOf(last);
  if (best && lastMark !== null && roundMark(best.mark) !== roundMark(lastMark)) {
    const change = best.mark - lastMark;
    adjustments.push({ kind: 'attempts', question, change, reason: describeBest(best, maxMark) });
    result = { ...result, ...roundedMark(best.mark, maxMark) };
  }
  if (override?.mark !== undefined) {
    const change = override.mark - (exactMarkOf(result) ?? 0);
    const what = result.mark === null ? 'Marked by hand:' : 'The instructor set this mark to';
    const reason = withComment(`${what} ${roundedMark(override.mark, maxMark).mark} of ${maxMark}.`, override);
    adjustments.push({ kind: 'override', question, change, reason });
    result = overridden(result, override.mark);
  } else if (override?.comment !== undefined) {
    adjustments.push({ kind: 'override', question, change: 0, reason: override.comment });
  }

  return { result: result.mark === last.mark ? result : { ...result, rawMark: last.mark }, adjustments };
}
