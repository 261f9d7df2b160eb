// The marks that the site shows. They are worked out from the stored attempts by the policy that `grade` applies.
import { EventEmitter } from 'node:events';
import { type DisputedTest, findDisputes } from '../batch/disputes/find-disputes.js';
import { withHolds } from '../batch/disputes/hold.js';
import { LruMap } from '../model/lru-map.js';
import type { StudentResult } from '../model/results.js';
import { applyPolicy } from '../policy/apply-policy.js';
import { lateDaysAvailable, type Timing } from '../policy/late-days.js';
import { combineRows, type Override, ownDue } from '../policy/overrides.js';
import type { Attempts } from './attempts.js';
import type { Catalog } from './catalog.js';
import { countAll, type CountedAttempt, handedInAt, handInOf, wholeAttempts } from './counting.js';
import type { Member, People } from './people.js';
import type { ServedAssignment } from './served-assignment.js';
import type { Decisions, Reader } from './staff/decisions.js';

/** How many students' results are kept in memory. */
const MOST_RESULTS = 5_000;

const keyOf = (assignment: string, student = ''): string => `${assignment}/${student}`;

/** It emits `change` when marks may have changed. Without a student, that concerns the whole class. */
export class Marks extends EventEmitter<{ change: [assignment: string, student?: string] }> {
  /** By assignment and student, before any hold. */
  private readonly results = new LruMap<string, Partial<Record<Reader, StudentResult>>>(MOST_RESULTS);
  private readonly disputes = new Map<string, DisputedTest[]>();

  constructor(
    private readonly catalog: Catalog,
    private readonly people: People,
    private readonly attempts: Attempts,
    readonly decisions: Decisions,
  ) {
    super();
  }

  /** One person's result, which holds the hidden tests. For staff it is what `grade --site` would give. */
  resultOf(served: ServedAssignment, person: Member, reader: Reader = 'student'): StudentResult {
    const result = this.beforeHolds(served, person, reader);
    const mayBeHeld =
      served.assignment.disputes === 'hold' &&
      result.questions.some(
        ({ tests, earlierFailures }) => earlierFailures ?? tests.some(({ randomFailure }) => randomFailure),
      );
    if (!mayBeHeld) return result;
    const disputes = this.disputesIn(served).map(({ question, failures, earlier }) => ({
      question,
      students: [...failures.map(({ student }) => student), ...earlier].map(({ id }) => id),
    }));
    return withHolds(result, disputes, served.assignment, this.overridesOf(served, person.id, reader));
  }

  /** The result of every student as staff see it, sorted by id. Staff who try the questions are not among them. */
  classOf(served: ServedAssignment): StudentResult[] {
    return this.people.students().map((student) => this.resultOf(served, student, 'staff'));
  }

  disputesIn(served: ServedAssignment): DisputedTest[] {
    if (!this.disputes.has(served.name)) {
      const students = this.people.students().map((student) => this.beforeHolds(served, student, 'staff'));
      this.disputes.set(served.name, findDisputes(students, served.assignment));
    }
    return this.disputes.get(served.name)!;
  }

  overridesOf(served: ServedAssignment, student: string, reader: Reader = 'student'): Override[] {
    const decided = this.decisions.overridesOf(served.assignment, student, reader);
    return combineRows([...(served.overrides.get(student) ?? []), ...decided]);
  }

  /** How many of the term's late days the person would have for work that arrived at that time. */
  lateDaysFor(served: ServedAssignment, person: string, at: string | undefined): number | undefined {
    const budget = this.catalog.course.lateDays;
    if (budget === undefined || !served.assignment.late) return undefined;
    const schedule = this.catalog.loaded().filter(({ assignment }) => assignment.late);
    const upToThis = schedule.slice(0, schedule.findIndex(({ name }) => name === served.name) + 1);
    const now = { id: person, handedInAt: at, due: ownDue({}, this.overridesOf(served, person)) };
    const timings = [...upToThis.slice(0, -1).map((earlier) => this.timingIn(earlier, person)), now];
    const deadlines = upToThis.map(({ assignment }) => assignment);
    return lateDaysAvailable(budget, deadlines, timings).at(-1);
  }

  /** Forgets what was worked out, and tells the listeners. Late days carry a change on to the other assignments. */
  changed(assignment: string, student?: string): void {
    const others = this.catalog.course.lateDays === undefined ? [] : this.catalog.loaded().map(({ name }) => name);
    const names = [...new Set([assignment, ...others])];
    // One student's attempt can end a dispute, and with it the holds of others.
    const inDispute = names.filter((name) => this.disputes.get(name)?.length);
    for (const name of names) {
      const keys = student === undefined ? [...this.results.keys()] : [keyOf(name, student)];
      for (const key of keys) if (key.startsWith(keyOf(name))) this.results.delete(key);
      this.disputes.delete(name);
    }
    for (const name of names) this.emit('change', name, inDispute.includes(name) ? undefined : student);
  }

  /** When the person handed in. The site's attempts count if there are any, as they do for `grade --site`. */
  private timingIn(served: ServedAssignment, person: string): Timing | undefined {
    const { name, markedElsewhere } = served;
    if (markedElsewhere && this.attempts.studentsWhoAnswered(name) === 0) {
      const member = this.people.find(person)!;
      return [person, ...member.otherIds].map((id) => markedElsewhere.find(id)).find(Boolean);
    }
    const due = ownDue({}, this.overridesOf(served, person));
    return { id: person, handedInAt: handedInAt(this.counted(served, person)), due };
  }

  private counted({ name, plan, assignment }: ServedAssignment, person: string): CountedAttempt[] {
    return countAll(plan, this.attempts.ofStudent(name, person), this.decisions.rulesOf(assignment));
  }

  private beforeHolds(given: ServedAssignment, person: Member, reader: Reader): StudentResult {
    // A slow request may still hold the version before an edit, and its result must not be kept.
    const served = this.catalog.loaded().find(({ name }) => name === given.name) ?? given;
    const key = keyOf(served.name, person.id);
    const known = this.results.get(key) ?? {};
    this.results.set(key, known);
    return { ...(known[reader] ??= this.workOut(served, person, reader)), name: person.name };
  }

  private workOut(served: ServedAssignment, person: Member, reader: Reader): StudentResult {
    const counted = this.counted(served, person.id);
    const handIn = handInOf(person, counted);
    return applyPolicy(
      { ...handIn, lateDaysAvailable: this.lateDaysFor(served, person.id, handIn.handedInAt) },
      wholeAttempts(served.plan, counted, (id) => this.attempts.workOf(id)),
      served.assignment,
      this.overridesOf(served, person.id, reader),
    );
  }
}
