import {
  type Adjustment,
  exactMarkOf,
  type MarkedSubmission,
  type QuestionResult,
  randomFailuresOf,
  roundedMark,
  roundMark,
  type StudentResult,
  sumOfMarks,
} from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import { type HandIn, withoutBytes } from '../model/submission.js';
import { adjustTotal, type AttemptTotal, ownDeadline } from './adjust-total.js';
import { type Attempt, type BestAttempt, bestSoFar, describeBest, readRegime } from './attempts.js';
import { lateness } from './late.js';
import { type Override, ownDue, withComment } from './overrides.js';

interface AdjustedQuestion {
  result: QuestionResult;
  /** The `change` of each is not rounded yet. */
  adjustments: Adjustment[];
}

function overridden(result: QuestionResult, mark: number): QuestionResult {
  const marked = roundedMark(mark, result.maxMark);
  if (result.mark !== null) return { ...result, ...marked };
  // What the tests could not mark has now been marked by hand, so nothing about it is pending.
  const { fault, message, ...settled } = result;
  return { ...settled, status: 'manual', ...marked };
}

/** The last attempt's result for one question. The best attempt's mark replaces its mark, and an override replaces both. */
function adjustQuestion(last: QuestionResult, best: BestAttempt | undefined, rows: Override[]): AdjustedQuestion {
  const override = rows.find(({ mark }) => mark !== undefined);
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
    result = { ...overridden(result, override.mark), ...(override.byHand && { byHand: override.byHand }) };
  }
  for (const { mark, comment } of rows) {
    if (mark === undefined && comment !== undefined)
      adjustments.push({ kind: 'override', question, change: 0, reason: comment });
  }

  return { result: result.mark === last.mark ? result : { ...result, rawMark: last.mark }, adjustments };
}

export type Policy = Pick<Assignment, 'due' | 'timeZone' | 'late' | 'penalties'>;

export type MarkedAttempt = Attempt & MarkedSubmission;

/** An unfair input may have cost an earlier attempt its mark, so a dispute needs to know of those failures too. */
function withEarlierFailures(result: QuestionResult, earlier: QuestionResult[]): QuestionResult {
  const earlierFailures = earlier
    .flatMap(randomFailuresOf)
    .map(({ test, failedCases, casesJudged }) => ({ test, failedCases, casesJudged }));
  return earlierFailures.length > 0 && result.mark !== result.maxMark ? { ...result, earlierFailures } : result;
}

/** Each change is the step between two rounded totals, so the raw mark and the changes add up to the mark that is shown. */
function withRoundedChanges(adjustments: Adjustment[], rawMark: number): Adjustment[] {
  let total = rawMark;
  return adjustments.map((adjustment) => {
    const before = roundMark(total);
    total += adjustment.change;
    return { ...adjustment, change: roundMark(roundMark(total) - before) };
  });
}

/** Turns the marked attempts into the student's result: best attempt, overrides and lateness. The last attempt is shown. */
export function applyPolicy(
  handIn: HandIn,
  attempts: MarkedAttempt[],
  policy: Policy,
  rows: Override[],
): StudentResult {
  const last = attempts.at(-1)!;
  const regime = readRegime(policy.penalties ?? '0');
  const adjusted = last.questions.map((question, index) => {
    const own = rows.filter((row) => row.question === question.id);
    const override = own.find(({ mark }) => mark !== undefined);
    const results = attempts.map(({ questions, attempted }) =>
      (attempted?.includes(question.id) ?? true) ? questions[index] : undefined,
    );
    const earlier = results.filter((result) => result !== undefined).slice(0, -1);
    const bests = bestSoFar(results, regime);
    const marks = bests.map((best) => override?.mark ?? best?.mark ?? 0);
    const { result, adjustments } = adjustQuestion(question, bests.at(-1), own);
    return { result: withEarlierFailures(result, earlier), adjustments, marks };
  });
  const totals = attempts.map(({ handedInAt }, index): AttemptTotal => {
    return { handedInAt, total: sumOfMarks(adjusted.map(({ marks }) => marks[index]!))! };
  });

  const questions = adjusted.map(({ result }) => result);
  const sum = sumOfMarks(questions.map(exactMarkOf));
  const adjustments = [
    ...adjusted.flatMap((each) => each.adjustments),
    ...adjustTotal(sum, totals, policy, rows, handIn),
  ];
  // A mark that was given by hand is an adjustment, so it adds nothing to the raw mark.
  const rawMark = sum === null ? null : sumOfMarks(last.questions.map((question) => exactMarkOf(question) ?? 0));

  return {
    id: handIn.id,
    name: handIn.name,
    ...roundedMark(sumOfMarks([rawMark, ...adjustments.map(({ change }) => change)])),
    rawMark: roundedMark(rawMark).mark,
    adjustments: withRoundedChanges(adjustments, rawMark ?? 0),
    refusal: handIn.refusal,
    handedInAt: last.handedInAt,
    due: ownDue(handIn, rows),
    extension: handIn.extension,
    lateDaysAvailable: handIn.lateDaysAvailable,
    lateDaysUsed: lateness(last.handedInAt, ownDeadline(policy, rows, handIn))?.lateDaysUsed || undefined,
    group: handIn.group,
    handedInAs: handIn.handedInAs,
    flaggedLate: handIn.flaggedLate,
    origin: handIn.origin,
    otherIds: handIn.otherIds,
    intakeNotes: handIn.intakeNotes,
    questions,
    diagnostics: last.diagnostics,
    files: withoutBytes(last.files),
  };
}
