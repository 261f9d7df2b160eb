import { isDeepStrictEqual } from 'node:util';
import { exactMarkOf, type QuestionResult, roundedMark, roundMark } from '../model/results.js';
import type { HandIn, SourceFile } from '../model/submission.js';
import { afterPenalty } from './late.js';

/** The percentage that is lost after so many earlier attempts. */
export type Regime = (earlierAttempts: number) => number;

/**
 * CodeRunner's penalty regime, such as "10, 20, ...", as the assignment's reader has normalised it. After the list ends,
 * its last entry repeats. If it ends with "...", the penalty goes on rising by the last difference.
 */
export function readRegime(text: string): Regime {
  const entries = text.split(', ');
  const listed = entries.filter((entry) => entry !== '...').map(Number);
  const [beforeLast, last] = [listed.at(-2) ?? 0, listed.at(-1) ?? 0];
  const step = entries.includes('...') ? last - beforeLast : 0;
  return (earlierAttempts) => {
    if (earlierAttempts === 0) return 0;
    return Math.min(100, listed[earlierAttempts - 1] ?? last + step * (earlierAttempts - listed.length));
  };
}

export interface Attempt {
  handedInAt?: string;
  files: SourceFile[];
  /** The questions that it was made at, where that is not all of them. The others keep their earlier results. */
  attempted?: string[];
}

/**
 * The attempts that count, oldest first. An attempt that changes nothing is left out, as intake left out empty ones.
 * Without a penalty regime only the last one counts.
 */
export function countedAttempts({ earlierAttempts = [], handedInAt, files }: HandIn, hasRegime: boolean): Attempt[] {
  const attempts = [...earlierAttempts, { handedInAt, files }].filter(
    (attempt, index, all) => !isDeepStrictEqual(attempt.files, all[index - 1]?.files),
  );
  return hasRegime ? attempts : attempts.slice(-1);
}

/** The attempt at one question that is worth most after its penalty. Its marks are not rounded. */
export interface BestAttempt {
  /** Counted from 1, among the attempts at this question. */
  number: number;
  rawMark: number;
  percent: number;
  mark: number;
}

/** A question that was left unanswered, or that could not be marked, was not attempted. */
export function isAttempt({ mark, status }: QuestionResult): boolean {
  return mark !== null && !(status === 'missing' && mark === 0);
}

/** Given one question's result in each attempt that was made at it, the best attempt up to and including each. */
export function bestSoFar(results: (QuestionResult | undefined)[], regime: Regime): (BestAttempt | undefined)[] {
  let best: BestAttempt | undefined;
  let number = 0;
  return results.map((result) => {
    if (!result || !isAttempt(result)) return best;
    const rawMark = exactMarkOf(result)!;
    const percent = roundMark(regime(number++));
    const mark = afterPenalty(rawMark, percent);
    if (best === undefined || roundMark(mark) > roundMark(best.mark)) best = { number, rawMark, percent, mark };
    return best;
  });
}

export function describeBest({ number, rawMark, percent }: BestAttempt, maxMark: number): string {
  const penalty = percent > 0 ? `, less ${percent}% for the attempts before it` : '';
  return `Attempt ${number} at this question counts. It earned ${roundedMark(rawMark, maxMark).mark} of ${maxMark}${penalty}.`;
}
