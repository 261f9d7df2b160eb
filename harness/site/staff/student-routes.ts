// The staff's routes about one student: their marks and report, overrides, extensions and appeals.
import { Hono } from 'hono';
import * as v from 'valibot';
import { readWrittenTime, zonedTime } from '../../files/written-time.js';
import { manualQuestions } from '../../kinds/manual/index.js';
import { totalMark } from '../../model/results.js';
import type { Assignment } from '../../model/spec.js';
import { studentView } from '../../model/student-view.js';
import { studentPage } from '../../report/student-page.js';
import { refusal } from '../refusal.js';
import { bodyOf, type SiteContext, type SiteEnv } from '../requests.js';
import type { Site } from '../site.js';
import type { ChangeDetail, StudentSheet } from './api.js';
import {
  checkMark,
  CLASS_PATH,
  classIn,
  FilledTextSchema,
  OptionalTextSchema,
  SeenSchema,
  studentIn,
} from './requests.js';

const STUDENT_PATH = `${CLASS_PATH}/students/:student`;

const decision = { why: FilledTextSchema, seen: SeenSchema };
/** An empty `question` means the total. */
const OverrideSchema = v.object({
  ...decision,
  question: v.string(),
  mark: v.nullable(v.number()),
  comment: OptionalTextSchema,
});
const ExtensionSchema = v.object({ ...decision, due: v.nullable(FilledTextSchema) });

/** The report has a policy of its own, which allows its styles. This one keeps it off the site's origin. */
const REPORT_POLICY = "sandbox; frame-ancestors 'none'";

function isByHand(assignment: Assignment, question: string): boolean {
  return manualQuestions(assignment).some(({ id }) => id === question);
}

function mostFor(assignment: Assignment, id: string): number {
  if (id === '') return totalMark(assignment.questions.map(({ marks }) => marks))!;
  const question = assignment.questions.find((one) => one.id === id);
  if (!question) throw refusal(404, 'This assignment has no such question.');
  return question.marks;
}

/** A time without a zone is in that of the assignment. */
function readDue(text: string, assignment: Assignment): string {
  if (assignment.due === undefined)
    throw refusal(400, 'This assignment has no due time to extend. Give it a "due" in assignment.json.');
  const due = zonedTime(readWrittenTime(text), assignment);
  if (!due) throw refusal(400, `"${text}" is not a date with a time. Write it as in 2030-03-01T17:00.`);
  if (Date.parse(due) <= Date.parse(assignment.due))
    throw refusal(400, "An extension must end after the assignment's due time. Check the date.");
  return due;
}

export function studentRoutes(site: Site): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();

  /** Stores a decision about the student that the path names. `detailOf` checks it against the assignment. */
  async function decide(
    c: SiteContext,
    { question, why, seen }: { question?: string; why: string; seen: number },
    detailOf: (assignment: Assignment) => ChangeDetail,
  ): Promise<Response> {
    const found = await classIn(site, c);
    const subject = { assignment: found.served.name, student: studentIn(found, c).id, question };
    const detail = detailOf(found.served.assignment);
    site.changes.checkSeen(subject, detail.kind, seen);
    const change = site.changes.add(subject, detail, { by: c.var.person.id, why });
    site.marks.changed(subject.assignment, subject.student);
    return c.json(change);
  }

  routes.get(STUDENT_PATH, async (c) => {
    const found = await classIn(site, c);
    const student = studentIn(found, c);
    const { id, name, mark, handedInAt, adjustments } = student;
    const { assignment } = found.served;
    const questions = student.questions.map((one) => ({
      ...{ id: one.id, status: one.status, mark: one.mark, maxMark: one.maxMark },
      isMarkedByHand: isByHand(assignment, one.id),
    }));
    return c.json({
      ...{ id, name, mark, handedInAt, adjustments, questions },
      title: assignment.title,
      due: assignment.due,
      timeZone: assignment.timeZone,
      maxMark: found.results.maxMark,
      isOutdated: found.isOutdated(student),
      appeals: site.appeals.about(assignment.name).filter((appeal) => appeal.student === id),
      changes: site.changes.ofStudent(assignment.name, id),
    } satisfies StudentSheet);
  });

  routes.get(`${STUDENT_PATH}/report`, async (c) => {
    const found = await classIn(site, c);
    const view = studentView({ ...found.results, released: true }, studentIn(found, c));
    return c.html(await studentPage(view), 200, { 'Content-Security-Policy': REPORT_POLICY });
  });

  routes.put(`${STUDENT_PATH}/override`, async (c) => {
    const { mark, comment, ...body } = await bodyOf(c, OverrideSchema);
    return decide(c, body, (assignment) => {
      if (mark !== null && isByHand(assignment, body.question))
        throw refusal(400, `${body.question} is marked by hand. Change its mark on its marking page.`);
      if (mark !== null) checkMark(mark, mostFor(assignment, body.question));
      return { kind: 'override', mark, comment };
    });
  });

  routes.put(`${STUDENT_PATH}/extension`, async (c) => {
    const { due, ...body } = await bodyOf(c, ExtensionSchema);
    return decide(c, body, (assignment) => ({ kind: 'extension', due: due && readDue(due, assignment) }));
  });

  routes.put(`${STUDENT_PATH}/appeals/:id`, async (c) => {
    const { text } = await bodyOf(c, v.object({ text: FilledTextSchema }));
    const found = await classIn(site, c);
    const [assignment, student, by] = [found.served.name, studentIn(found, c).id, c.var.person.id];
    const appeal = site.appeals
      .about(assignment)
      .find((one) => one.student === student && `${one.id}` === c.req.param('id'));
    if (!appeal) throw refusal(404, 'This student has made no such request.');
    if (appeal.reply) throw refusal(409, 'Someone has replied while you had this open, so your reply was not sent.');
    const change = site.database.transaction(() => {
      site.appeals.reply(appeal.id, text, by);
      return site.changes.add({ assignment, student, question: appeal.question }, { kind: 'reply', text }, { by });
    });
    return c.json(change);
  });

  return routes;
}
