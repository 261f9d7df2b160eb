// Joins the stored results of all of a course's assignments.
import { join } from 'node:path';
import { listAssignments } from '../../assignment/read-assignment.js';
import { readCourse, readSchedule, type ScheduledAssignment } from '../../course/read-course.js';
import { listOf } from '../../intake/notes.js';
import { linkStudents } from '../../intake/roster/link-students.js';
import type { Identity } from '../../intake/roster/roster-match.js';
import type { Gradebook, GradebookRow } from '../../model/gradebook.js';
import { InputError } from '../../model/problem.js';
import { exactMarkOf, type Results, type StudentResult, totalMark } from '../../model/results.js';
import { lastResults } from '../last-run.js';
import { byId } from '../students.js';
import { readCourseRoster } from './course-roster.js';
import { availableInLast, outdatedStudents } from './late-day-budget.js';

type Graded = ScheduledAssignment & { results: Results };

/** A student of an assignment, or a row of the roster. */
type Entry = Identity & { result?: StudentResult };

/** The first entry is the roster's, and each of the others is an assignment's. */
function rowOf(entries: (Entry | undefined)[]): GradebookRow {
  const known = entries.filter((entry) => entry !== undefined);
  const results = known.flatMap(({ result }) => result ?? []);
  return {
    id: known[0]!.id,
    name: known.find(({ name }) => name)?.name,
    marks: entries.slice(1).map((entry) => entry?.result?.mark),
    total: totalMark(results.map(exactMarkOf)),
    lateDaysUsed: results.reduce((sum, { lateDaysUsed = 0 }) => sum + lateDaysUsed, 0),
  };
}

function lateDayNotices(budget: number, graded: Graded[]): string[] {
  const penalised = graded.filter(({ late }) => late);
  return penalised.flatMap(({ name, results }, at) => {
    const schedule = penalised.slice(0, at + 1);
    const classes = schedule.map((each) => each.results.students);
    const ids = outdatedStudents(results, availableInLast(budget, schedule, classes));
    if (ids.length === 0) return [];
    return `The late days of ${listOf(ids)} in ${name} do not follow from these results. Run "seedmark grade" to mark every assignment.`;
  });
}

/** `folder` holds a folder of reports for each assignment. Results that are `given` stand in place of those there. */
export async function readGradebook(courseDir: string, folder: string, given: Results[] = []): Promise<Gradebook> {
  const names = await listAssignments(courseDir);
  const course = await readCourse(courseDir);
  const roster = await readCourseRoster(course);
  const graded: Graded[] = [];
  for (const assignment of await readSchedule(course.dir, names)) {
    const results =
      given.find((one) => one.assignment === assignment.name) ??
      (await lastResults(join(folder, assignment.name), assignment.name));
    if (results) graded.push({ ...assignment, results });
  }
  if (graded.length === 0)
    throw new InputError(
      `${folder} holds no results. Run "seedmark grade" first, or name their folder with --results.`,
    );

  const listed = roster?.people.map(({ id, name, ids, logins }) => ({ id, name, otherIds: [...ids, ...logins] }));
  const classes = graded.map(({ results }) => results.students.map((result) => ({ ...result, result })));
  const ungraded = names.filter((name) => !graded.some((each) => each.name === name));
  return {
    title: course.title,
    assignments: graded.map(({ name, results }) => ({ name, maxMark: results.maxMark })),
    maxMark: totalMark(graded.map(({ results }) => results.maxMark))!,
    lateDays: course.lateDays,
    students: linkStudents<Entry>([listed ?? [], ...classes])
      .map(rowOf)
      .sort(byId),
    notices: [
      ...(ungraded.length > 0 ? [`Left out, having no results yet: ${ungraded.join(', ')}.`] : []),
      ...(course.lateDays === undefined ? [] : lateDayNotices(course.lateDays, graded)),
    ],
  };
}
