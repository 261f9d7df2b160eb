// With `--keep-higher`, work keeps the mark that it has earned for a question, however the question changes.
import {
  type Adjustment,
  type AttemptMarks,
  type EarlierMark,
  exactMarkOf,
  type QuestionResult,
  roundedMark,
  roundMark,
  type StudentResult,
} from '../model/results.js';
import type { MarkedAttempt } from './apply-policy.js';

/** `work` is a digest of the attempt's files. */
export type IdentifiedAttempt = MarkedAttempt & { work: string };

/** If the question is now worth less, the earlier mark shrinks in proportion. */
function worthNow({ mark, maxMark }: EarlierMark, result: QuestionResult): number {
  return result.maxMark < maxMark ? (mark / maxMark) * result.maxMark : mark;
}

/** The highest mark that this work has had for the question, if that is more than it has now. */
function higherMark(work: string, result: QuestionResult, earlier: EarlierMark[]): EarlierMark[] {
  const own = earlier.filter((one) => one.work === work && one.question === result.id);
  const mark = Math.max(0, ...own.map((one) => worthNow(one, result)));
  const isHigher = roundMark(mark) > roundMark(result.mark ?? 0);
  return isHigher ? [{ work, question: result.id, mark, maxMark: result.maxMark }] : [];
}

/** A question that could not be marked in the last attempt stays without a mark, since it may earn more. */
function raised(attempt: IdentifiedAttempt, kept: EarlierMark[], isLast: boolean): IdentifiedAttempt {
  const questions = attempt.questions.map((result) => {
    const higher = kept.find(({ work, question }) => work === attempt.work && question === result.id);
    return higher && !(isLast && result.mark === null)
      ? { ...result, ...roundedMark(higher.mark, result.maxMark) }
      : result;
  });
  return { ...attempt, questions };
}

export function keptMarkText({ mark, maxMark }: QuestionResult, kept: number): string {
  return `The tests of this question have changed, and now give ${mark} of ${maxMark}. You keep the ${kept} that you had earned.`;
}

function reasonFor(own: QuestionResult, counted: QuestionResult): string {
  return own === counted
    ? 'The tests of this question have changed. Your earlier attempts keep the marks that they had earned.'
    : keptMarkText(own, counted.mark!);
}

/** `student` was worked out from raised marks. This gives the raw marks back to the tests, and lists the difference. */
function withKeptAdjustments(
  student: StudentResult,
  own: QuestionResult[],
  counted: QuestionResult[],
  kept: EarlierMark[],
): StudentResult {
  const rawMark = own.reduce((sum, result) => sum + (exactMarkOf(result) ?? 0), 0);
  let total = rawMark;
  const adjustments = own.flatMap((result, at): Adjustment[] => {
    if (result.mark === null || !kept.some(({ question }) => question === result.id)) return [];
    const before = roundMark(total);
    total += exactMarkOf(counted[at]!)! - exactMarkOf(result)!;
    const change = roundMark(roundMark(total) - before);
    return [{ kind: 'override', question: result.id, change, reason: reasonFor(result, counted[at]!) }];
  });
  return {
    ...student,
    rawMark: student.rawMark === null ? null : roundMark(rawMark),
    adjustments: [...adjustments, ...student.adjustments],
    questions: student.questions.map((result, at) =>
      own[at] === counted[at] ? result : { ...result, rawMark: own[at]!.mark },
    ),
  };
}

function marksOf({ work, questions }: IdentifiedAttempt): AttemptMarks {
  return {
    work,
    questions: questions.map((result) => ({ id: result.id, status: result.status, mark: exactMarkOf(result) })),
  };
}

/**
 * The student's result, where `resultOf` applies the rest of the policy. Whether or not `isInForce`, the result records
 * what a later run needs in order to keep its marks: those of each attempt, and those that a fault has left unknown.
 */
export function keepHigher(
  attempts: IdentifiedAttempt[],
  earlier: EarlierMark[],
  isInForce: boolean,
  resultOf: (attempts: MarkedAttempt[]) => StudentResult,
): StudentResult {
  const kept = attempts.flatMap(({ work, questions }) =>
    questions
      .filter(({ status }) => isInForce || status === 'not-marked')
      .flatMap((result) => higherMark(work, result, earlier)),
  );
  const record = {
    ...(attempts.length > 1 && { attemptMarks: attempts.map(marksOf) }),
    ...(isInForce && { keepHigher: true as const }),
    ...(kept.length > 0 && { earlierMarks: kept }),
  };
  if (!isInForce || kept.length === 0) return { ...resultOf(attempts), ...record };
  const counted = attempts.map((attempt, at) => raised(attempt, kept, at === attempts.length - 1));
  const [own, last] = [attempts.at(-1)!.questions, counted.at(-1)!.questions];
  return { ...withKeptAdjustments(resultOf(counted), own, last, kept), ...record };
}
