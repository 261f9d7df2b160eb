import {
  exactMarkOf,
  roundedMark,
  roundMark,
  sumOfMarks,
  type Adjustment,
  type MarkedSubmission,
  type QuestionResult,
  type StudentResult,
} from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { HandIn } from '../model/submission.js';
import { randomFailuresOf } from '../batch/disputes/find-disputes.js';
import { adjustQuestion } from './adjust-question.js';
import { adjustTotal, type Standing } from './adjust-total.js';
import { bestSoFar, type Attempt } from './attempts.js';
import type { Override } from './overrides.js';
import { readRegime } from './regime.js';

export type Policy = Pick<Assignment, 'due' | 'late' | 'penalties'>;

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

/** Applies the policy and the student's overrides to the attempts that count, of which the last is shown. */
export function studentResult(
  handIn: HandIn,
  attempts: MarkedAttempt[],
  policy: Policy,
  rows: Override[],
): StudentResult {
  const last = attempts.at(-1)!;
  const regime = readRegime(policy.penalties ?? '0');
  const adjusted = last.questions.map((question, index) => {
    const override = rows.find((row) => row.question === question.id);
    const results = attempts.map((attempt) => attempt.questions[index]!);
    const bests = bestSoFar(results, regime);
    const marks = bests.map((best) => override?.mark ?? best?.mark ?? 0);
    const { result, adjustments } = adjustQuestion(question, bests.at(-1), override);
    return { result: withEarlierFailures(result, results.slice(0, -1)), adjustments, marks };
  });
  const standings = attempts.map(({ handedInAt }, index): Standing => {
    return { handedInAt, total: sumOfMarks(adjusted.map(({ marks }) => marks[index]!))! };
  });

  const questions = adjusted.map(({ result }) => result);
  const sum = sumOfMarks(questions.map(exactMarkOf));
  const adjustments = [...adjusted.flatMap((each) => each.adjustments), ...adjustTotal(sum, standings, policy, rows)];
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
    due: rows.find((row) => row.due !== undefined)?.due,
    flaggedLate: handIn.flaggedLate,
    origin: handIn.origin,
    otherIds: handIn.otherIds,
    intakeNotes: handIn.intakeNotes,
    questions,
    diagnostics: last.diagnostics,
    files: last.files,
  };
}
