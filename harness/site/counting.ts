// Decides which of a student's Checks count, and puts them into the form that `applyPolicy` takes.
import { digestOf } from '../files/digest.js';
import { kindOf } from '../kinds/index.js';
import { settledResult } from '../kinds/results.js';
import { groupBy } from '../model/group-by.js';
import type { Plan, PlannedQuestion } from '../model/plan.js';
import { exactMarkOf, type QuestionResult, roundedMark, roundMark } from '../model/results.js';
import type { HandIn } from '../model/submission.js';
import { isAttempt, readRegime } from '../policy/attempts.js';
import type { IdentifiedAttempt } from '../policy/keep-higher.js';
import { afterPenalty } from '../policy/late.js';
import type { AttemptSummary } from './api.js';
import type { Attempt, Work } from './attempts.js';
import { withPlaces } from './feedback.js';
import type { Member } from './people.js';

const WHY_FREE = {
  repeat: 'You have checked this answer before, so it cost no attempt.',
  missing: 'There was no answer to mark, so this cost no attempt.',
  fault: 'A fault that was not yours kept this from being marked, so it cost no attempt.',
};

export interface CountedAttempt extends AttemptSummary {
  attempt: Attempt;
  /** It is absent while the attempt is pending. */
  result?: QuestionResult;
}

/** The question may be worth more or less than when the attempt was marked. */
function outOf(maxMark: number, result: QuestionResult): QuestionResult {
  const mark = exactMarkOf(result);
  if (maxMark === result.maxMark || mark === null) return { ...result, maxMark };
  const share = result.maxMark === 0 ? Number(result.status === 'correct') : mark / result.maxMark;
  return { ...result, maxMark, ...roundedMark(share * maxMark, maxMark) };
}

/** Numbers one student's attempts at one question, and gives each its penalty. */
export function countAttempts(attempts: Attempt[], { marks }: PlannedQuestion, penalties = '0'): CountedAttempt[] {
  const regime = readRegime(penalties);
  const firstWith = new Map<string, CountedAttempt>();
  return attempts.map((attempt): CountedAttempt => {
    const { id, arrivedAt, marked, workDigest, hadFault } = attempt;
    if (!marked) return { id, arrivedAt, attempt, status: 'pending', penalty: 0, mark: null };
    const result = outOf(marks, marked.result);
    const free = { id, arrivedAt, attempt, result, status: result.status, penalty: 0, mark: result.mark };
    // The same files may earn another mark once the question has been mended.
    const key = `${workDigest} ${result.mark}`;
    const first = firstWith.get(key);
    if (first) return { ...free, penalty: first.penalty, mark: first.mark, whyFree: WHY_FREE.repeat };
    // Once it has been marked after all, such an attempt counts only where it can make no later one cost more.
    const isForgiven = hadFault && attempt !== attempts.at(-1) && result.mark !== marks;
    if (result.status === 'not-marked' || isForgiven) return { ...free, whyFree: WHY_FREE.fault };
    if (!isAttempt(result)) return { ...free, whyFree: result.status === 'missing' ? WHY_FREE.missing : undefined };
    const penalty = roundMark(regime(firstWith.size));
    const { mark } = roundedMark(afterPenalty(exactMarkOf(result)!, penalty), marks);
    const counted = { ...free, number: firstWith.size + 1, penalty, mark };
    firstWith.set(key, counted);
    return counted;
  });
}

/** A student's marked attempts at all the questions, in the order of arrival. */
export function countAll(plan: Plan, attempts: Attempt[], penalties?: string): CountedAttempt[] {
  const byQuestion = groupBy(attempts, ({ question }) => question);
  return plan.questions
    .flatMap((question) => countAttempts(byQuestion.get(question.id) ?? [], question, penalties))
    .filter(({ result }) => result)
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
  const blank = { work: '', files: [], diagnostics: [], questions: plan.questions.map(unanswered), attempted: [] };
  const states: IdentifiedAttempt[] = [];
  for (const one of counted) {
    const { question, id, workDigest } = one.attempt;
    const before: IdentifiedAttempt = states.at(-1) ?? blank;
    states.push({
      ...blank,
      work: digestOf(id, workDigest),
      handedInAt: setsTime(one) ? one.arrivedAt : before.handedInAt,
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
