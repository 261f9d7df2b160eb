// Turns the changes that are in force into the overrides that the policy applies, for the site and for `grade` alike.
import type { ReadOverrides } from '../../batch/overrides.js';
import { listOf } from '../../intake/notes.js';
import { manualQuestions } from '../../kinds/manual/index.js';
import { groupBy } from '../../model/group-by.js';
import { handFeedback, handMark } from '../../model/hand-marking.js';
import type { Assignment } from '../../model/spec.js';
import type { Override, Overrides } from '../../policy/overrides.js';
import type { CountingRules } from '../counting.js';
import type { Change, Release } from './api.js';
import type { Changes } from './changes.js';

/** A student sees no mark that was given by hand until it is released. */
export type Reader = 'student' | 'staff';

/** Whether a change sets a mark or a due time. The others are only a record, or take an earlier one back. */
function isDecision(change: Change): boolean {
  if (change.kind === 'marking') return change.marking.ticked !== undefined || change.marking.mark !== undefined;
  return (change.kind === 'override' && change.mark !== null) || (change.kind === 'extension' && change.due !== null);
}

/** Gives undefined for a decision that no longer fits its question. */
function overrideOf(change: Change, assignment: Assignment): Override | undefined {
  if (change.kind === 'extension') return { due: change.due! };
  if (change.kind === 'override') {
    const { question, mark, comment } = change;
    if (question === '') return { mark: mark!, comment };
    const fits = assignment.questions.some(({ id, marks }) => id === question && mark! <= marks);
    return fits ? { question, mark: mark!, comment } : undefined;
  }
  const question = manualQuestions(assignment).find(({ id }) => id === change.question);
  if (change.kind !== 'marking' || !question) return undefined;
  const mark = handMark(change.marking, question.rubric, question.marks);
  if (mark === undefined) return undefined;
  return { question: question.id, mark, byHand: handFeedback(change.marking, question.rubric) };
}

/** One notice for each question, which names the students. */
function noticesOn(changes: Change[], write: (students: string, question: string) => string): string[] {
  return [...groupBy(changes, ({ question }) => question)].map(([question, own]) =>
    write(listOf(own.map(({ student }) => student)), question),
  );
}

export class Decisions {
  constructor(private readonly changes: Changes) {}

  releaseOf(assignment: string): Release {
    const { handMarks = false, hiddenTests = false } = this.changes.last({ assignment }, 'release') ?? {};
    return { handMarks, hiddenTests };
  }

  /** What the last regrade chose stays in force. */
  rulesOf({ name, penalties }: Assignment): CountingRules {
    return { penalties, keepHigher: this.changes.last({ assignment: name }, 'regrade')?.keepHigher ?? false };
  }

  overridesOf(assignment: Assignment, student: string, reader: Reader): Override[] {
    const rows = this.about(assignment, student).flatMap((change) => overrideOf(change, assignment) ?? []);
    const seesAll = reader === 'staff' || rows.length === 0 || this.releaseOf(assignment.name).handMarks;
    return seesAll ? rows : rows.filter(({ byHand }) => !byHand);
  }

  /**
   * The overrides of a class, with a notice for each decision that is not applied or may be out of date. `workOf` gives a
   * digest of a student's present work.
   */
  ofClass(assignment: Assignment, ids: string[], workOf: (student: string) => string | undefined): ReadOverrides {
    const inClass = new Set(ids);
    const overrides: Overrides = new Map();
    const [strangers, unfitting, resubmitted]: [Set<string>, Change[], Change[]] = [new Set(), [], []];
    for (const change of this.changes.students(assignment.name).flatMap((id) => this.about(assignment, id))) {
      const { student } = change;
      const row = overrideOf(change, assignment);
      if (!inClass.has(student)) strangers.add(student);
      else if (!row) unfitting.push(change);
      else {
        overrides.set(student, [...(overrides.get(student) ?? []), row]);
        if (change.kind === 'marking' && change.work !== workOf(student)) resubmitted.push(change);
      }
    }
    const notices = [
      ...noticesOn(
        unfitting,
        (students, question) =>
          `The site's mark for ${question} is not applied to ${students}, because the question or a ticked item of its rubric is gone, or it is now worth less. Put that back, or mark them again.`,
      ),
      ...noticesOn(
        resubmitted,
        (students, question) =>
          `The work of ${students} has changed since ${question} was marked by hand. The mark stands until you change it on the site.`,
      ),
    ];
    if (strangers.size > 0)
      notices.push(`The site holds marks or extensions for ids that are not in this class: ${listOf([...strangers])}.`);
    return { overrides, notices };
  }

  private about({ name }: Assignment, student: string): Change[] {
    return this.changes.inForce(name, student).filter(isDecision);
  }
}
