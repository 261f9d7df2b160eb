// Runs Precheck and Check. A Check is stored when it arrives, and is marked in its sender's turn.
import type { Engine } from '../engine/engine.js';
import { faultResult } from '../kinds/results.js';
import type { Plan } from '../model/plan.js';
import { inMegabytes } from '../model/show.js';
import type { Answer } from './api.js';
import { type Attempt, type Attempts, isOutdated, markedAgain, type MarkedAnswer, type Work } from './attempts.js';
import type { Catalog } from './catalog.js';
import type { FairQueue } from './fair-queue.js';
import { SITE_LIMITS } from './limits.js';
import type { Marks } from './marks.js';
import { refusal } from './refusal.js';
import type { ServedAssignment } from './served-assignment.js';
import { digestOfWork, isUntouched, type Sitting, type WorkBuilder } from './work.js';

interface CheckParts {
  engine: Engine;
  queue: FairQueue;
  catalog: Catalog;
  attempts: Attempts;
  works: WorkBuilder;
  marks: Marks;
  /** It is aborted when the site stops. What is unfinished then stays pending, and is marked at the next start. */
  stopping: AbortSignal;
  log(text: string): void;
}

export class Checks {
  constructor(private readonly parts: CheckParts) {}

  /** Runs the examples. Nothing is stored, so it ends if the asker leaves. */
  precheck(sitting: Sitting, answer: Answer, signal: AbortSignal): Promise<{ marked: MarkedAnswer; work: Work }> {
    const { queue, works } = this.parts;
    queue.admit(sitting.person);
    const run = async (): Promise<{ marked: MarkedAnswer; work: Work }> => {
      const work = await works.build(sitting, answer);
      return { marked: await this.mark(sitting.served.examples, sitting, work, signal), work };
    };
    return queue.run(sitting.person, run, signal);
  }

  /** Gives the marked attempt. For an answer that is the same as the one before, that is the earlier attempt. */
  check(sitting: Sitting, answer: Answer, arrivedAt: string): Promise<Attempt> {
    const { attempts, queue, stopping } = this.parts;
    const { served, question, person } = sitting;
    const key = { assignment: served.name, person, question: question.id };
    queue.admit(person);
    const usage = attempts.usage(key);
    if (usage.attempts >= SITE_LIMITS.attemptsPerQuestion || usage.bytes >= SITE_LIMITS.storedBytes) {
      throw refusal(
        429,
        `The site keeps ${SITE_LIMITS.attemptsPerQuestion} attempts at a question, and ${inMegabytes(SITE_LIMITS.storedBytes)} for an assignment. You have reached that. Ask your instructor for help.`,
      );
    }
    const attempt = attempts.add(key, arrivedAt, answer);
    return queue.run(person, () => this.finish(sitting, attempt), stopping);
  }

  /** Marks the attempts that were pending when the site last stopped. They join the queue before any new ones. */
  async resume(): Promise<void> {
    const { attempts, catalog, queue, stopping } = this.parts;
    const finish = async (attempt: Attempt): Promise<void> => {
      const sitting = sittingOf(await catalog.get(attempt.assignment), attempt);
      if (sitting) await this.finish(sitting, attempt);
    };
    await Promise.all(attempts.pending().map((attempt) => queue.run(attempt.person, () => finish(attempt), stopping)));
  }

  /** Marks a person's attempts again where the question has changed since, or a fault spoilt them. Gives how many. */
  async regrade(served: ServedAssignment, person: string, question?: string): Promise<number> {
    const { attempts, queue, stopping } = this.parts;
    const outdated = attempts.ofStudent(served.name, person).flatMap((attempt) => {
      const sitting = sittingOf(served, attempt);
      const isWanted = sitting && attempt.marked && (question ?? attempt.question) === attempt.question;
      return isWanted && isOutdated(attempt, sitting.question.planned) ? { sitting, attempt } : [];
    });
    for (const { sitting, attempt } of outdated) {
      const markAgain = async (): Promise<void> => {
        const { marked, work } = await this.markAttempt(sitting, attempt, attempts.workOf(attempt.id));
        this.save(markedAgain(attempts.find(attempt.id)!, marked, sitting.question.planned), work);
      };
      await queue.run(person, markAgain, stopping);
    }
    return outdated.length;
  }

  /** All attempts with the same files have one result, so that a repeated answer never counts as a new one. */
  private async finish(sitting: Sitting, attempt: Attempt): Promise<Attempt> {
    const { attempts, works } = this.parts;
    const { planned } = sitting.question;
    const built = await works.build(sitting, attempts.answerOf(attempt.id), attempt.id).catch(() => undefined);
    const digest = built && digestOfWork(built);
    const earlier = attempts.at(attempt).filter(({ id }) => id < attempt.id);
    let same = earlier.filter(({ workDigest }) => built && workDigest === digest);
    if (same.length === 0) {
      const { marked, work } = await this.markAttempt(sitting, attempt, built);
      return this.save(markedAgain(attempt, marked, planned), work);
    }
    const isLastAgain = same.at(-1) === earlier.at(-1);
    if (isLastAgain) attempts.remove(attempt.id);
    // A limit of time or memory may have been reached only because the machine was busy.
    if (same.some((one) => isOutdated(one, planned) || one.marked!.result.unrepeatable)) {
      const { marked } = await this.markAttempt(sitting, attempt, built);
      same = same.map((one) => this.save(markedAgain(one, marked, planned), built));
    }
    const known = same.at(-1)!;
    return isLastAgain
      ? known
      : this.save({ ...attempt, marked: known.marked, questionDigest: known.questionDigest }, built);
  }

  /** Any failure is given as a fault. Without `known`, the work is built from the answer. */
  private async markAttempt(
    sitting: Sitting,
    { id }: Attempt,
    known?: Work,
  ): Promise<{ marked: MarkedAnswer; work?: Work }> {
    const { attempts, works, stopping } = this.parts;
    let work = known;
    let marked: MarkedAnswer;
    try {
      work ??= await works.build(sitting, attempts.answerOf(id), id);
      marked = await this.mark(sitting.served.plan, sitting, work, stopping);
    } catch (error) {
      marked = { result: faultResult(sitting.question.planned, error), diagnostics: [], walls: [] };
    }
    stopping.throwIfAborted();
    return { marked: { ...marked, isUntouched: work && isUntouched(sitting, work) }, work };
  }

  private save(attempt: Attempt, work?: Work): Attempt {
    const { attempts, marks } = this.parts;
    const isFault = attempt.marked!.result.status === 'not-marked';
    const saved = {
      ...(attempt as Required<Attempt>),
      workDigest: work ? digestOfWork(work) : `unread ${attempt.id}`,
      hadFault: isFault || (attempt.hadFault && attempts.at(attempt).at(-1)?.id !== attempt.id),
    };
    attempts.saveMarked(saved, work);
    marks.changed(attempt.assignment, attempt.person);
    return saved;
  }

  /** Marks work at once and stores nothing. The caller must be in the person's turn. */
  async mark(plan: Plan, { question, person }: Sitting, work: Work, signal: AbortSignal): Promise<MarkedAnswer> {
    const submission = { id: person, files: work.files, refusal: work.refusal };
    const { questions, diagnostics, walls } = await this.parts.engine.mark(plan, submission, {
      questions: [question.id],
      signal,
    });
    const result = questions[0]!;
    if (result.fault && !signal.aborted)
      this.parts.log(`${plan.assignment}/${question.id} could not be marked for ${person}: ${result.fault.detail}`);
    return { result, diagnostics, walls };
  }
}

/** Gives undefined if the assignment or the question has been removed. */
function sittingOf(served: ServedAssignment | undefined, { question: id, person }: Attempt): Sitting | undefined {
  const question = served?.questions.find((one) => one.id === id);
  return served && question && { served, question, person };
}
