// Decides which of a student's Checks count, and puts them into the form that `applyPolicy` takes.
import { digestOf } from '../files/digest.js';
import { kindOf } from '../kinds/index.js';
import { settledResult } from '../kinds/results.js';
import { groupBy } from '../model/group-by.js';
import type { Plan, PlannedQuestion } from '../model/plan.js';
import { exactMarkOf, type QuestionResult, roundedMark, roundMark } from '../model/results.js';
import type { HandIn } from '../model/submission.js';
import { isAttempt, readRegime } from '../policy/attempts.js';
import { type IdentifiedAttempt, keptMarkText } from '../policy/keep-higher.js';
import { afterPenalty } from '../policy/late.js';
import type { AttemptSummary } from './api.js';
import { type Attempt, type MarkedAnswer, shareOf, type Work } from './attempts.js';
import { withPlaces } from './feedback.js';
import type { Member } from './people.js';

const WHY_FREE = {
  repeat: 'You have checked this answer before, so it cost no attempt.',
  missing: 'There was no answer to mark, so this cost no attempt.',
  fault: 'A fault that was not yours kept this from being marked, so it cost no attempt.',
};

const UNTOUCHED = 'These files are just as you were given them. Write your answer in them, and check it again.';

export interface CountingRules {
  penalties?: string;
  /** Whether an attempt keeps the mark that an earlier version of its question gave it. */
  keepHigher: boolean;
}

export interface CountedAttempt extends AttemptSummary {
  attempt: Attempt;
  /** It is absent while the attempt is pending. */
  result?: QuestionResult;
}

/** The question may be worth more or less than when the attempt was marked. */
function outOf(maxMark: number, result: QuestionResult): QuestionResult {
  if (maxMark === result.maxMark || result.mark === null) return { ...result, maxMark };
  return { ...result, maxMark, ...roundedMark(shareOf(result) * maxMark, maxMark) };
}

/** The result that counts. A starter that fails is no answer, even if it is more than a stub and passes some tests. */
function resultOf(marked: MarkedAnswer, marks: number, keepHigher: boolean): QuestionResult {
  const result = outOf(marks, marked.result);
  if (result.mark === null) return result;
  const kept = roundedMark((marked.earlierShare ?? 0) * marks, marks);
  const keeps = keepHigher && kept.mark! > result.mark;
  if (marked.isUntouched && isAttempt(result) && shareOf(keeps ? { ...result, ...kept } : result) < 1)
    return { ...result, ...roundedMark(0), status: 'missing', message: UNTOUCHED, place: undefined };
  return keeps ? { ...result, ...kept, message: keptMarkText(result, kept.mark!), place: undefined } : result;
}

/** Numbers one student's attempts at one question, and gives each its penalty. */
export function countAttempts(
  attempts: Attempt[],
  { marks }: PlannedQuestion,
  { penalties = '0', keepHigher }: CountingRules,
): CountedAttempt[] {
  const regime = readRegime(penalties);
  const firstWith = new Map<string | undefined, CountedAttempt>();
  return attempts.map((attempt): CountedAttempt => {
    const { id, arrivedAt, marked, workDigest, hadFault } = attempt;
    if (!marked) return { id, arrivedAt, attempt, status: 'pending', penalty: 0, mark: null };
    const result = resultOf(marked, marks, keepHigher);
    const free = { id, arrivedAt, attempt, result, status: result.status, penalty: 0, mark: result.mark };
    const first = firstWith.get(workDigest);
    if (first) return { ...free, penalty: first.penalty, mark: first.mark, whyFree: WHY_FREE.repeat };
    // Once it has been marked after all, such an attempt counts only where it can make no later one cost more.
    const isForgiven = hadFault && attempt !== attempts.at(-1) && result.mark !== marks;
    if (result.status === 'not-marked' || isForgiven) return { ...free, whyFree: WHY_FREE.fault };
    if (!isAttempt(result)) return { ...free, whyFree: result.status === 'missing' ? WHY_FREE.missing : undefined };
    const penalty = roundMark(regime(firstWith.size));
    const { mark } = roundedMark(afterPenalty(exactMarkOf(result)!, penalty), marks);
    const counted = { ...free, number: firstWith.size + 1, penalty, mark };
    firstWith.set(workDigest, counted);
    return counted;
  });
}

/** A student's marked attempts at all the questions, in the order of arrival. */
export function countAll(plan: Plan, attempts: Attempt[], rules: CountingRules): CountedAttempt[] {
  const byQuestion = groupBy(attempts, ({ question }) => question);
  return plan.questions
    .flatMap((question) =>
      countAttempts(byQuestion.get(question.id) ?? [], question, rules).filter(
        // An empty answer must not turn work that waits for a marker into a 0.
        ({ result }) => result && !(kindOf(question).isMarkedByHand && result.status === 'missing'),
      ),
    )
    .sort((a, b) => a.id - b.id);
}

/** An attempt that cost nothing does not make the work late. One that waits for a mark does. */
const setsTime = ({ number, mark }: CountedAttempt): boolean => number !== undefined || mark === null;

export function handedInAt(counted: CountedAttempt[]): string | undefined {
  return counted.findLast(setsTime)?.arrivedAt;
}

export function handInOf({ id, name, otherIds }: Member, counted: CountedAttempt[]): HandIn {
  return {
    id,
    name,
    files: [],
    handedInAt: handedInAt(counted),
    ...(otherIds.length > 0 && { otherIds }),
    ...(counted.length === 0 && { refusal: 'No answer was checked on the site.' }),
  };
}

/**
 * The state of the whole assignment after each attempt. Only the last state holds files and diagnostics. Where the last
 * answers have different files, each answer's files are put in a folder that is named after its question.
 */
export function wholeAttempts(
  plan: Plan,
  counted: CountedAttempt[],
  workOf: (id: number) => Work | undefined,
): IdentifiedAttempt[] {
  const unanswered = (question: PlannedQuestion): QuestionResult =>
    counted.length > 0 && kindOf(question).isMarkedByHand
      ? settledResult(question, 'manual')
      : settledResult(question, 'missing', { message: 'No answer to this question was checked.' });
  // A state without a time would be on time, and marks that are given by hand would escape the late penalty.
  const firstTime = counted.find(setsTime)?.arrivedAt;
  const blank = { work: '', files: [], diagnostics: [], questions: plan.questions.map(unanswered), attempted: [] };
  const states: IdentifiedAttempt[] = [];
  for (const one of counted) {
    const { question, id, workDigest } = one.attempt;
    const before: IdentifiedAttempt = states.at(-1) ?? blank;
    states.push({
      ...blank,
      work: digestOf(id, workDigest),
      handedInAt: setsTime(one) ? one.arrivedAt : (before.handedInAt ?? firstTime),
      questions: before.questions.map((result) => (result.id === question ? one.result! : result)),
      attempted: one.number === undefined ? [] : [question],
    });
  }
  return [...states.slice(0, -1), withFiles(states.at(-1) ?? blank, counted, workOf)];
}

function withFiles(
  state: IdentifiedAttempt,
  counted: CountedAttempt[],
  workOf: (id: number) => Work | undefined,
): IdentifiedAttempt {
  const lasts = state.questions.flatMap(({ id }) => counted.findLast(({ attempt }) => attempt.question === id) ?? []);
  const versions = [...groupBy(lasts, ({ attempt }) => attempt.workDigest).values()];
  const results = new Map<string, QuestionResult>();
  const parts = versions.map((sharing) => {
    const { id, question, marked } = sharing[0].attempt;
    const files = workOf(id)?.files ?? [];
    const moved = (path: string): string =>
      versions.length > 1 && files.some((file) => file.path === path) ? `${question}/${path}` : path;
    const inFolder = <Data>(data: Data): Data => withPlaces(data, (place) => ({ ...place, file: moved(place.file) }));
    for (const { result } of sharing)
      results.set(result!.id, { ...inFolder(result!), ...(versions.length > 1 && { folder: question }) });
    return {
      files: files.map((file) => ({ ...file, path: moved(file.path) })),
      diagnostics: inFolder(marked!.diagnostics),
    };
  });
  return {
    ...state,
    questions: state.questions.map((result) => results.get(result.id) ?? result),
    files: parts.flatMap(({ files }) => files),
    diagnostics: parts.flatMap(({ diagnostics }) => diagnostics),
  };
}
