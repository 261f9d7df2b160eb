// What a student is told of their own standing. Every field is copied by name, so nothing hidden can slip through.
import { kindOf } from '../kinds/index.js';
import { intakeOptions } from '../model/plan.js';
import { maxMarkOf, type QuestionResult, roundMark } from '../model/results.js';
import { readRegime } from '../policy/attempts.js';
import { lateness } from '../policy/late.js';
import { textsOf } from './answer.js';
import type {
  AssignmentDetail,
  AssignmentSummary,
  AttemptDetail,
  AttemptSummary,
  QuestionDetail,
  QuestionState,
  QuestionSummary,
  Standing,
} from './api.js';
import type { QuestionKey } from './attempts.js';
import { countAttempts, type CountedAttempt } from './counting.js';
import { feedbackOf } from './feedback.js';
import type { Member } from './people.js';
import type { ServedAssignment, ServedQuestion } from './served-assignment.js';
import type { Site } from './site.js';

/** The state follows the last attempt that counts, as in a Moodle quiz. A mark that staff gave comes first. */
function stateOf(result: QuestionResult, history: CountedAttempt[], isOverridden: boolean): QuestionState {
  const last = history.findLast(({ result: own }) => own && own.status !== 'missing');
  if (!last && !isOverridden) return 'not-complete';
  const { mark, maxMark, status } = isOverridden || result.mark === null ? result : last!.result!;
  if (mark === null) return 'awaiting-mark';
  if (maxMark === 0 ? status === 'correct' : mark >= maxMark) return 'correct';
  return mark > 0 ? 'partly-correct' : 'incorrect';
}

export function attemptSummary({
  id,
  arrivedAt,
  status,
  number,
  penalty,
  mark,
  whyFree,
}: CountedAttempt): AttemptSummary {
  return { id, arrivedAt, status, number, penalty, mark, whyFree };
}

/** One person's view of one assignment. */
export class StudentViews {
  constructor(
    private readonly site: Site,
    private readonly served: ServedAssignment,
    private readonly person: Member,
  ) {}

  summary(): AssignmentSummary {
    const { name, title, due, timeZone, opens, questions } = this.served.assignment;
    const result = this.site.marks.resultOf(this.served, this.person);
    return {
      id: name,
      title,
      due: result.due ?? due,
      timeZone,
      opens,
      mark: result.mark,
      maxMark: maxMarkOf(questions),
      questionCount: questions.length,
      answeredCount: this.site.attempts.questionsTried(name, this.person.id),
    };
  }

  detail(): AssignmentDetail {
    const { served, person } = this;
    const summary = this.summary();
    const now = new Date().toISOString();
    const lateDaysAvailable = this.site.marks.lateDaysFor(served, person.id, now);
    const late = lateness(now, { ...served.assignment, due: summary.due, lateDaysAvailable });
    return {
      ...summary,
      penalties: served.assignment.penalties,
      lateWarning: late && `The due time has passed. If you check an answer now, your report will say: ${late.reason}`,
      intake: intakeOptions(served.plan),
      sharesFiles: served.sharesFiles,
      givenFiles: textsOf(served.givenFiles),
      adjustments: this.site.marks.resultOf(served, person).adjustments,
      questions: served.questions.map((question) => this.questionSummary(question, this.historyOf(question))),
    };
  }

  question(question: ServedQuestion): QuestionDetail {
    const history = this.historyOf(question);
    const { questions } = this.site.marks.resultOf(this.served, this.person);
    return {
      ...this.questionSummary(question, history),
      instructions: question.instructions,
      starter: textsOf(question.starter),
      startAt: question.startAt,
      customInput: question.customInput,
      draft: this.site.drafts.find(this.served, this.person.id, question.id),
      history: history.map(attemptSummary),
      byHand: questions.find(({ id }) => id === question.id)?.byHand,
      appeals: this.site.appeals.at(this.keyOf(question)),
    };
  }

  historyOf(question: ServedQuestion): CountedAttempt[] {
    const attempts = this.site.attempts.at(this.keyOf(question));
    return countAttempts(attempts, question.planned, this.site.marks.decisions.rulesOf(this.served.assignment));
  }

  standing({ id, planned }: ServedQuestion, history: CountedAttempt[]): Standing {
    const { marks } = this.site;
    const result = marks.resultOf(this.served, this.person).questions.find((one) => one.id === id);
    const rows = marks.overridesOf(this.served, this.person.id);
    const isOverridden = rows.some(({ question, mark }) => question === id && mark !== undefined);
    const counting = history.filter(({ number }) => number !== undefined);
    // After a fault the question has no mark, but what the earlier attempts earned is safe.
    const earned = result?.status === 'not-marked' && counting.length > 0;
    return {
      state: result ? stateOf(result, history, isOverridden) : 'not-complete',
      bestMark: earned ? Math.max(...counting.map(({ mark }) => mark!)) : (result?.mark ?? null),
      maxMark: planned.marks,
      holdNote: result?.status === 'held' ? result.message : undefined,
      attempts: counting.length,
      nextPenalty: roundMark(readRegime(this.served.assignment.penalties ?? '0')(counting.length)),
    };
  }

  attempt(question: ServedQuestion, counted: CountedAttempt): AttemptDetail {
    const { attempts, marks } = this.site;
    const { id, result, attempt } = counted;
    const marked = result && { result, diagnostics: attempt.marked!.diagnostics };
    return {
      ...attemptSummary(counted),
      ...attempts.answerOf(id),
      feedback:
        marked &&
        feedbackOf(question, marked, attempts.workOf(id), marks.decisions.releaseOf(this.served.name).hiddenTests),
    };
  }

  keyOf({ id }: ServedQuestion): QuestionKey {
    return { assignment: this.served.name, person: this.person.id, question: id };
  }

  private questionSummary(question: ServedQuestion, history: CountedAttempt[]): QuestionSummary {
    const { id, prompt, bonus } = this.served.assignment.questions.find((one) => one.id === question.id)!;
    return {
      id,
      prompt,
      bonus,
      isMarkedByHand: kindOf(question.planned).isMarkedByHand ?? false,
      flagged: this.site.drafts.isFlagged(this.keyOf(question)),
      ...this.standing(question, history),
    };
  }
}
