// Works out the late days that each student has left, from the times at which they handed in the earlier assignments.
import { listAssignments } from '../../assignment/read-assignment.js';
import { type Course, readSchedule, type ScheduledAssignment } from '../../course/read-course.js';
import { listOf } from '../../intake/notes.js';
import { linkStudents } from '../../intake/roster/link-students.js';
import { unlessBadInput } from '../../model/problem.js';
import type { Results } from '../../model/results.js';
import { countedAttempts } from '../../policy/attempts.js';
import { isPenalised, lateDaysAvailable, type Timing } from '../../policy/late-days.js';
import { ownDue } from '../../policy/overrides.js';
import { lastResults } from '../last-run.js';
import { reportsFolder } from '../locations.js';
import type { GradingTask } from '../task.js';

function timingsOf({ handIns, overrides }: GradingTask): Timing[] {
  return handIns.map((handIn) => {
    const { id, name, otherIds, refusal } = handIn;
    const { handedInAt } = countedAttempts(handIn, false)[0]!;
    return { id, name, otherIds, refusal, handedInAt, due: ownDue(handIn, overrides.get(id) ?? []) };
  });
}

/** The late days that each student of the last class has for it, by id. There is a class for each assignment. */
export function availableInLast(
  budget: number,
  schedule: ScheduledAssignment[],
  classes: Timing[][],
): Map<string, number | undefined> {
  const present = linkStudents(classes).filter((timings) => timings.at(-1));
  return new Map(present.map((timings) => [timings.at(-1)!.id, lateDaysAvailable(budget, schedule, timings).at(-1)]));
}

/** The students whose stored result counted on other late days than they have. */
export function outdatedStudents({ students }: Results, available: Map<string, number | undefined>): string[] {
  return students.filter(({ id, lateDaysAvailable: stored }) => stored !== available.get(id)).map(({ id }) => id);
}

/** One run's view of the term. It reads each earlier assignment once, and only if somebody is late. */
export class LateDayBudget {
  private schedule?: Promise<ScheduledAssignment[]>;
  /** Undefined for an assignment of which nothing could be read. */
  private readonly classes = new Map<string, Timing[] | undefined>();

  /** `readTask` reads an assignment as a run without options would. */
  constructor(
    private readonly course: Course,
    private readonly readTask: (name: string) => Promise<GradingTask | undefined>,
  ) {}

  /** Takes an assignment's times from this run, whose options may name other submissions or another roster. */
  note(task: GradingTask): void {
    if (this.course.lateDays === undefined) return;
    const fresh = timingsOf(task);
    const kept = task.kept?.students.filter(({ id }) => !fresh.some((timing) => timing.id === id)) ?? [];
    this.classes.set(task.assignment.name, [...kept, ...fresh]);
  }

  /** The task, with the late days that each of its late students has. */
  async applyTo(task: GradingTask): Promise<GradingTask> {
    const { name } = task.assignment;
    this.note(task);
    const isNeeded = this.classes.get(name)?.some((timing) => isPenalised(timing, task.assignment));
    const available = isNeeded ? await this.availableIn(name) : undefined;
    const handIns = task.handIns.map((handIn) => ({ ...handIn, lateDaysAvailable: available?.get(handIn.id) }));
    const unread = isNeeded ? (await this.upTo(name)).filter((each) => !this.classes.get(each.name)) : [];
    const notices = unread.map(
      (earlier) =>
        `${earlier.name} is due earlier, but its submissions could not be read, so it has taken no late days yet. Grading it will correct these marks.`,
    );
    return { ...task, handIns, notices: [...task.notices, ...notices] };
  }

  /** The assignments that are due after this one, and whose stored results no longer have the right late days. */
  async outdatedBy(name: string): Promise<{ results: Results; cause: string }[]> {
    if (this.course.lateDays === undefined) return [];
    const schedule = (await unlessBadInput(this.withPenalties())) ?? [];
    const at = schedule.findIndex((each) => each.name === name);
    const outdated = [];
    for (const later of at < 0 ? [] : schedule.slice(at + 1)) {
      const results = await this.storedResults(later.name);
      if (!results?.students.some((student) => isPenalised(student, later))) continue;
      const ids = outdatedStudents(results, await this.availableIn(later.name, results.students));
      if (ids.length > 0) outdated.push({ results, cause: `the late days of ${listOf(ids)} have changed` });
    }
    return outdated;
  }

  private async availableIn(name: string, students?: Timing[]): Promise<Map<string, number | undefined>> {
    const schedule = await this.upTo(name);
    const classes: Timing[][] = [];
    for (const earlier of schedule.slice(0, -1)) classes.push(await this.classOf(earlier.name));
    return availableInLast(this.course.lateDays!, schedule, [...classes, students ?? (await this.classOf(name))]);
  }

  private async upTo(name: string): Promise<ScheduledAssignment[]> {
    const schedule = await this.withPenalties();
    return schedule.slice(0, schedule.findIndex((each) => each.name === name) + 1);
  }

  private async withPenalties(): Promise<ScheduledAssignment[]> {
    const { dir } = this.course;
    this.schedule ??= readSchedule(dir, await listAssignments(dir));
    return (await this.schedule).filter(({ late }) => late);
  }

  /** The submissions are the source, whether or not they have been marked. If they are gone, the results know their times. */
  private async classOf(name: string): Promise<Timing[]> {
    if (!this.classes.has(name)) {
      const task = await unlessBadInput(this.readTask(name));
      this.classes.set(name, task ? timingsOf(task) : (await this.storedResults(name))?.students);
    }
    return this.classes.get(name) ?? [];
  }

  private storedResults(name: string): Promise<Results | undefined> {
    return unlessBadInput(lastResults(reportsFolder(this.course.dir, name), name));
  }
}
