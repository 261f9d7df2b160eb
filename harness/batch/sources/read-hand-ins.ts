// Reads what a run is to mark. A student whom `--student` marked from another place keeps that work in later runs.
import { existsSync } from 'node:fs';
import type { Course } from '../../course/read-course.js';
import { type ClassIntake, readClass } from '../../intake/read-class.js';
import { applyRoster } from '../../intake/roster/apply-roster.js';
import { readRoster, type Roster } from '../../intake/roster/roster.js';
import { intakeOptions, type Plan } from '../../model/plan.js';
import { InputError, unlessBadInput } from '../../model/problem.js';
import type { Results, StudentResult, StudentSources } from '../../model/results.js';
import type { Assignment } from '../../model/spec.js';
import type { HandIn } from '../../model/submission.js';
import type { GradeOptions } from '../options.js';
import { workDigest } from '../stored-marks.js';
import { byId, StudentDirectory } from '../students.js';
import { readCourseRoster } from '../term/course-roster.js';
import { givenSources, pathFromHere, type Sources } from './class-sources.js';
import { checkNothingIsLost, checkNotEmpty } from './wrong-submissions.js';

export interface ReadHandIns extends ClassIntake {
  /** Those of `handIns` that are to be marked. */
  chosen: HandIn[];
  /** The sources of the chosen students who are marked alone, or from other sources than the class's. */
  alone: StudentSources[];
  /** Whether a place was read that holds only some of the class. */
  isPart?: boolean;
}

/** What the last run knew about the student is kept, and the time of hand-in too if the work is the same. */
function withKnownFacts(handIn: HandIn, known?: StudentResult): HandIn {
  const isSameWork = known !== undefined && workDigest(known.files) === workDigest(handIn.files);
  return {
    ...handIn,
    name: handIn.name ?? known?.name,
    otherIds: handIn.otherIds ?? known?.otherIds,
    handedInAt: handIn.handedInAt ?? (isSameWork ? known.handedInAt : undefined),
  };
}

/** What a student's result does not record of their hand-in. An extension in the class's roster is read again. */
function unstoredFacts(
  { earlierAttempts, extension }: HandIn,
  { roster }: Pick<Sources, 'roster'>,
): Partial<StudentSources> {
  return { earlierAttempts, extension: roster ? extension : undefined };
}

/** The hand-in that a stored result was made from. Marking replaces the fields that it added. */
function storedCopy(student: StudentResult, { earlierAttempts, extension }: StudentSources): HandIn {
  return { ...student, earlierAttempts, extension };
}

export class HandInReader {
  private readonly found = new Map<string, Promise<ClassIntake>>();

  /** `sources` are the class's. */
  constructor(
    private readonly course: Course,
    private readonly assignment: Assignment,
    private readonly plan: Plan,
    private readonly sources: Sources,
    private readonly options: GradeOptions,
    private readonly last?: Results,
  ) {}

  async wholeClass(records: StudentSources[] = this.last?.run.markedAlone ?? []): Promise<ReadHandIns> {
    const found = await this.read(this.sources.submissions);
    const work = new Map(found.handIns.map((handIn) => [handIn.id, handIn]));
    const inClass = records.length > 0 ? await this.classWork() : undefined;
    const alone = records.flatMap((record) => this.stillApart(record, inClass?.get(record.id)) ?? []);
    for (const own of alone) work.set(own.id, await this.workOf(own));
    const merged = { ...found, handIns: [...work.values()].sort(byId) };
    const intake = await this.withRoster(merged, this.sources.roster);
    const handIns = intake.handIns.map((handIn) =>
      alone.some(({ id }) => id === handIn.id) ? withKnownFacts(handIn, this.stored(handIn.id)) : handIn,
    );
    return {
      ...intake,
      handIns,
      chosen: handIns,
      alone: alone.map((own) => ({ ...own, ...unstoredFacts(work.get(own.id)!, own) })),
    };
  }

  async oneStudent(typedId: string): Promise<ReadHandIns> {
    const { assignment, options, sources, last } = this;
    const known = last && new StudentDirectory(last.students).find(typedId);
    const records = last?.run.markedAlone ?? [];
    const record = records.find(({ id }) => id === known?.id);
    const usual = { ...sources, ...record };
    const given = givenSources(assignment.courseDir, options, usual);
    const isGiven = options.submissions !== undefined || given.roster !== usual.roster;
    const isApart = given.submissions !== sources.submissions || given.roster !== sources.roster;
    const intake =
      isGiven && isApart
        ? await this.readApart(given)
        : await this.wholeClass(records.filter((each) => !isGiven || each !== record));

    const directory = new StudentDirectory(intake.handIns);
    const found = directory.find(typedId);
    if (!found) throw new InputError(directory.whyNot(typedId, isGiven ? given.submissions : sources.submissions));
    const chosen = [found, ...this.partnersOf(found, intake.handIns)].map((handIn) =>
      options.noRoster ? handIn : withKnownFacts(handIn, this.stored(handIn.id)),
    );
    const alone: StudentSources[] = [];
    for (const handIn of chosen)
      alone.push(
        intake.alone.find(({ id }) => id === handIn.id) ?? (await this.recordOf(handIn, isGiven ? given : sources)),
      );
    return { ...intake, chosen, alone };
  }

  /** Refuses submissions that are empty, or that lack work which the last run marked. */
  async check({ chosen, isPart }: ReadHandIns): Promise<void> {
    if (isPart) return;
    const found = await this.read(this.sources.submissions);
    const { roster = this.course.roster?.path } = this.sources;
    const run = {
      assignment: this.assignment,
      sources: { ...this.sources, roster },
      options: this.options,
      last: this.last,
    };
    if (found.handIns.length === 0) checkNotEmpty(run);
    if (!this.options.force) checkNothingIsLost(chosen, found, run);
  }

  /** Those who share the student's work are marked with them, unless they have handed in other work of their own. */
  private partnersOf(student: HandIn, handIns: HandIn[]): HandIn[] {
    const sameWork = (a?: Pick<HandIn, 'files'>, b?: Pick<HandIn, 'files'>): boolean =>
      workDigest(a?.files ?? []) === workDigest(b?.files ?? []);
    return handIns.filter((other) => {
      if (other === student || student.group === undefined || other.group !== student.group) return false;
      const before = this.stored(other.id);
      return sameWork(other, student) && (!before?.files.length || sameWork(before, this.stored(student.id)));
    });
  }

  private stored(id: string): StudentResult | undefined {
    return this.last?.students.find((student) => student.id === id);
  }

  private read(submissions: string): Promise<ClassIntake> {
    const { courseDir, due, timeZone } = this.assignment;
    const reading =
      this.found.get(submissions) ??
      readClass(pathFromHere(courseDir, submissions), { ...intakeOptions(this.plan), due, timeZone });
    this.found.set(submissions, reading);
    return reading;
  }

  /** Without a roster of its own, an assignment has the course's. */
  private async rosterOf(roster: Sources['roster']): Promise<Roster | undefined> {
    if (roster === null) return undefined;
    if (roster === undefined) return readCourseRoster(this.course);
    const path = pathFromHere(this.assignment.courseDir, roster);
    if (this.options.roster === undefined && !existsSync(path)) {
      throw new InputError(
        `The last run of ${this.assignment.name} used the roster ${roster}, which is no longer there. Name it with --roster, or give --no-roster.`,
      );
    }
    return readRoster(path);
  }

  private async withRoster(
    found: ClassIntake,
    source: Sources['roster'],
    groups = this.assignment.groups,
  ): Promise<ClassIntake> {
    const roster = await this.rosterOf(source);
    if (!roster) return found;
    const { handIns, notices } = applyRoster(found.handIns, roster, { ...this.assignment, groups });
    return { ...found, handIns, notices: [...found.notices, ...notices] };
  }

  /** Another place than the class's holds only some of it, so whoever is missing there has not failed to hand in. */
  private async readApart({ submissions, roster }: Sources): Promise<ReadHandIns> {
    const found = await this.read(submissions);
    // A few submissions cannot tell whether this is group work, but the class's results can.
    const groups = this.assignment.groups ?? this.last?.students.some(({ group }) => group !== undefined);
    const intake = await this.withRoster(found, roster, groups);
    if (submissions === this.sources.submissions) return { ...intake, chosen: [], alone: [] };
    const present = new Set(found.handIns.map(({ id }) => id));
    const handIns = intake.handIns.filter(({ id, files }) => present.has(id) || files.length > 0);
    return { ...found, handIns, chosen: [], alone: [], isPart: true };
  }

  /** What the class's own sources give each student, which may be their group's work. */
  private async classWork(): Promise<Map<string, HandIn>> {
    const { handIns } = await this.withRoster(await this.read(this.sources.submissions), this.sources.roster);
    return new Map(handIns.map((handIn) => [handIn.id, handIn]));
  }

  private async recordOf(handIn: HandIn, { submissions, roster }: Sources): Promise<StudentSources> {
    const { id } = handIn;
    if (submissions === this.sources.submissions && roster === this.sources.roster) return { id, submissions };
    // If the class's download is gone, the results still know what it held.
    const inClass = await unlessBadInput(this.classWork());
    const known = inClass ? undefined : this.last?.run.markedAlone?.find((record) => record.id === id)?.replaces;
    const replaces = known ?? workDigest((inClass ? inClass.get(id) : this.stored(id))?.files ?? []);
    const own = { id, submissions, ...(roster !== this.sources.roster && { roster }), replaces };
    return { ...own, ...unstoredFacts(handIn, own) };
  }

  /**
   * The student's own sources, as far as they still differ from the class's. New work in the class's submissions ends
   * them, and a new roster for the class replaces the student's own.
   */
  private stillApart(record: StudentSources, inClass?: HandIn): StudentSources | undefined {
    const { sources, last } = this;
    const held = workDigest(inClass?.files ?? []);
    const { id, earlierAttempts, extension, replaces = held } = record;
    if (inClass?.files.length && held !== replaces) return undefined;
    const submissions = record.submissions === last?.run.submissions ? sources.submissions : record.submissions;
    const roster = sources.roster === last?.run.roster ? record.roster : undefined;
    if (submissions === sources.submissions && roster === undefined) return undefined;
    return { id, submissions, ...(roster !== undefined && { roster, extension }), replaces, earlierAttempts };
  }

  /** A folder for late work is soon emptied or deleted. The copy in the results is then marked. */
  private async workOf(own: StudentSources): Promise<HandIn> {
    const intake = await unlessBadInput(this.readApart(own));
    const handIn = intake?.handIns.find(({ id, files }) => id === own.id && files.length > 0);
    return handIn ?? storedCopy(this.stored(own.id)!, own);
  }
}
