import { digestOf } from '../../files/digest.js';
import { exactMarkOf, type QuestionResult, roundedMark, roundMark, type StudentResult } from '../../model/results.js';
import { applyPolicy, type MarkedAttempt, type Policy } from '../../policy/apply-policy.js';
import type { Metadata, RecordedAttempt } from './metadata.js';

export function recordOf({ files, refusal, questions }: StudentResult, handedInAt: string): RecordedAttempt {
  return {
    handedInAt,
    digest: refusal === undefined ? digestOf(files) : undefined,
    questions: questions.map((question) => ({ id: question.id, status: question.status, mark: exactMarkOf(question) })),
  };
}

/** Applies the policy to a result that was marked as a first attempt on time, using Gradescope's earlier submissions. */
export function applyHistory(
  student: StudentResult,
  mostMarks: number,
  metadata: Metadata,
  policy: Policy,
): StudentResult {
  const { extension, unrecorded } = metadata;
  const isLater = Date.parse(extension ?? '') > Date.parse(policy.due ?? '');
  const attempts = countedAttempts(student, metadata);
  const hasRegime = policy.penalties !== undefined;
  const result = applyPolicy(
    student,
    hasRegime ? attempts : attempts.slice(-1),
    policy,
    isLater ? [{ due: extension }] : [],
  );

  // Under a regime the best attempt counts, and of an unrecorded one only the score is known.
  const earned = Math.min(mostMarks, Math.max(0, ...unrecorded.map(({ score }) => score)));
  if (!hasRegime || result.mark === null || earned <= result.mark) return result;
  const reason = `An earlier submission earned ${earned}, which stands.`;
  const rescue = { kind: 'attempts', change: roundMark(earned - result.mark), reason } as const;
  return { ...result, ...roundedMark(earned), adjustments: [...result.adjustments, rescue] };
}

/** As in a class's folder, a submission that is empty or unchanged is no attempt. */
function countedAttempts(student: StudentResult, { handedInAt, recorded, unrecorded }: Metadata): MarkedAttempt[] {
  const changed = [...recorded.filter(({ digest }) => digest), recordOf(student, handedInAt)].filter(
    ({ digest }, index, all) => index === 0 || digest !== all[index - 1]?.digest,
  );
  const attempt = (at: string, restate: (question: QuestionResult) => QuestionResult): MarkedAttempt => ({
    ...student,
    handedInAt: at,
    questions: student.questions.map(restate),
  });
  return [
    ...unrecorded.map((each) =>
      attempt(each.handedInAt, (question) => ({ ...question, status: 'wrong', ...roundedMark(0) })),
    ),
    ...changed.slice(0, -1).map((each) => attempt(each.handedInAt, (question) => asRecorded(question, each))),
    attempt(changed.at(-1)!.handedInAt, (question) => question),
  ];
}

/** The instructor may have added the question since, or lowered its marks. */
function asRecorded(question: QuestionResult, { questions }: RecordedAttempt): QuestionResult {
  const { status = 'missing', mark = 0 } = questions.find(({ id }) => id === question.id) ?? {};
  return { ...question, status, ...roundedMark(mark && Math.min(mark, question.maxMark), question.maxMark) };
}
