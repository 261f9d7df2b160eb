// The site's data as `grade` reads it. Nothing is written, so the site may be running.
import type { ReadOverrides } from '../batch/overrides.js';
import type { AttemptMarker, MarkedAttempts, SiteRecords } from '../batch/sources/site-records.js';
import { workDigest } from '../batch/stored-marks.js';
import { openCompiler } from '../compile/compiler.js';
import { commonWalls } from '../engine/engine.js';
import type { Plan, PlannedQuestion } from '../model/plan.js';
import type { Assignment } from '../model/spec.js';
import type { HandIn, SourceFile } from '../model/submission.js';
import { type Attempt, Attempts, isOutdated, markedAgain, type Work } from './attempts.js';
import { countAll, handInOf, wholeAttempts } from './counting.js';
import { Database } from './database.js';
import { Drafts } from './drafts.js';
import { People } from './people.js';
import { Changes } from './staff/changes.js';
import { Decisions } from './staff/decisions.js';
import { digestOfWork, WorkBuilder } from './work.js';

export class StoredRecords implements SiteRecords {
  private readonly database: Database;
  private readonly attempts: Attempts;
  private readonly works: WorkBuilder;
  private readonly decided: Decisions;
  /** It starts only if an attempt was still pending when the site stopped. */
  private readonly compiler = openCompiler(1);

  constructor(course: string) {
    this.database = Database.open(course);
    this.attempts = new Attempts(this.database);
    this.decided = new Decisions(new Changes(this.database));
    this.works = new WorkBuilder(this.compiler, this.attempts, new Drafts(this.database));
  }

  hasAttempts(assignment: string): boolean {
    return this.attempts.studentsWhoAnswered(assignment) > 0;
  }

  handIns(assignment: Assignment, plan: Plan): HandIn[] {
    const rules = this.decided.rulesOf(assignment);
    return new People(this.database)
      .students()
      .map((student) => handInOf(student, countAll(plan, this.attempts.ofStudent(assignment.name, student.id), rules)));
  }

  async markAttempts(
    assignment: Assignment,
    plan: Plan,
    student: string,
    marker: AttemptMarker,
  ): Promise<MarkedAttempts> {
    const built = new Map<number, Work>();
    const marked: Attempt[] = [];
    const outdated = new Set<string>();
    for (const attempt of this.attempts.ofStudent(assignment.name, student)) {
      const planned = plan.questions.find(({ id }) => id === attempt.question);
      if (!planned) continue;
      if (!isOutdated(attempt, planned) && marker.trusts(attempt.marked!.walls)) {
        marked.push(attempt);
        continue;
      }
      const work = await this.workOf(attempt, plan, planned);
      built.set(attempt.id, work);
      const { questions, diagnostics, walls } = await marker.mark(
        { id: student, files: work.files, refusal: work.refusal },
        planned.id,
      );
      const result = questions[0]!;
      const fresh = { result, diagnostics, walls };
      // The result of an earlier version of the question cannot stand in for one that a fault has spoilt.
      const isUnknown = result.status === 'not-marked' && attempt.questionDigest !== planned.digest;
      const again = isUnknown ? { ...attempt, marked: fresh } : markedAgain(attempt, fresh, planned);
      marked.push({ ...again, workDigest: digestOfWork(work) });
      if (attempt.marked && attempt.marked.result.mark !== again.marked!.result.mark) outdated.add(planned.id);
    }
    const workOf = (id: number): Work | undefined => built.get(id) ?? this.attempts.workOf(id);
    return {
      attempts: wholeAttempts(plan, countAll(plan, marked, this.decided.rulesOf(assignment)), workOf),
      walls: commonWalls(marked.map((attempt) => attempt.marked!.walls)),
      outdated: [...outdated],
    };
  }

  decisions(assignment: Assignment, students: { id: string; files?: SourceFile[] }[]): ReadOverrides {
    const given = new Map(students.map(({ id, files }) => [id, files]));
    const workOf = (id: string): string | undefined => {
      const files = given.get(id);
      return files ? workDigest(files) : this.attempts.lastWork(assignment.name, id)?.digest;
    };
    return this.decided.ofClass(assignment, [...given.keys()], workOf);
  }

  async close(): Promise<void> {
    await this.compiler.close();
    this.database.close();
  }

  private async workOf({ id, assignment, person }: Attempt, plan: Plan, planned: PlannedQuestion): Promise<Work> {
    const sitting = { served: { name: assignment, plan }, question: { planned }, person };
    return this.attempts.workOf(id) ?? this.works.build(sitting, this.attempts.answerOf(id), id);
  }
}
