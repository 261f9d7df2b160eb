// The routes for marking by hand.
import { randomBytes } from 'node:crypto';
import { Hono } from 'hono';
import pLimit from 'p-limit';
import * as v from 'valibot';
import { readAssignment } from '../../assignment/read-assignment.js';
import { saveRubricItem } from '../../course/edit-spec.js';
import { type ManualQuestion, manualQuestions } from '../../kinds/manual/index.js';
import { groupBy } from '../../model/group-by.js';
import {
  handMark,
  type HandMarking,
  MOST_RUBRIC_ITEMS,
  type RubricItem,
  startingMark,
} from '../../model/hand-marking.js';
import type { StudentResult } from '../../model/results.js';
import type { SourceFile } from '../../model/submission.js';
import { SITE_LIMITS } from '../limits.js';
import { refusal } from '../refusal.js';
import { bodyOf, type SiteContext, type SiteEnv } from '../requests.js';
import type { Site } from '../site.js';
import type { Change, MarkingList, MarkingSheet, MarkingState } from './api.js';
import type { Subject } from './changes.js';
import type { StaffClass } from './classes.js';
import { OpenAnswers } from './open-answers.js';
import {
  asRefusal,
  checkMark,
  CLASS_PATH,
  classIn,
  FilledTextSchema,
  OptionalTextSchema,
  SeenSchema,
  studentIn,
  TextSchema,
} from './requests.js';

const MARKING_PATH = `${CLASS_PATH}/marking/:question`;
const SHEET_PATH = `${MARKING_PATH}/students/:student`;

const MOST_REMEMBERED = 200;

const LineCommentSchema = v.object({
  file: TextSchema,
  line: v.pipe(v.number(), v.integer(), v.minValue(1)),
  code: v.pipe(v.string(), v.maxLength(SITE_LIMITS.staffTextCharacters)),
  text: FilledTextSchema,
});
const SheetSchema = v.object({
  marking: v.object({
    ticked: v.optional(v.array(v.string())),
    mark: v.optional(v.number()),
    comment: OptionalTextSchema,
    lineComments: v.pipe(
      v.array(LineCommentSchema),
      v.maxLength(SITE_LIMITS.lineComments, `An answer can have ${SITE_LIMITS.lineComments} comments on its lines.`),
    ),
  }),
  work: TextSchema,
  seen: SeenSchema,
});
const itemFields = { text: FilledTextSchema, marks: v.pipe(v.number(), v.finite()) };
/** `before` is the item as the sender saw it. Without it, the item is new. */
const RubricSchema = v.object({
  ...itemFields,
  before: v.optional(v.object({ id: v.string(), text: v.string(), marks: v.number() })),
  why: FilledTextSchema,
});

interface AnswerToMark {
  student: StudentResult;
  last?: Change<'marking'>;
  state: MarkingState;
}

/** The students whose answer to the question needs a mark by hand, or has one. */
export function answersToMark(site: Site, found: StaffClass, { id, rubric, marks }: ManualQuestion): AnswerToMark[] {
  const markings = new Map(site.changes.markings(found.served.name, id).map((change) => [change.student, change]));
  return found.results.students.flatMap((student): AnswerToMark | [] => {
    const last = markings.get(student.id);
    if (last && handMark(last.marking, rubric, marks) !== undefined)
      return { student, last, state: last.work === found.workOf(student) ? 'marked' : 'changed' };
    // A question that was added after a download was marked has no result there.
    const result = student.questions.find((one) => one.id === id);
    if (!last && result?.status === 'missing') return [];
    const isMarkedInFile = typeof result?.mark === 'number' && !result.byHand;
    return { student, last, state: isMarkedInFile ? 'marked' : 'unmarked' };
  });
}

function listOf({ served }: StaffClass, question: ManualQuestion, answers: AnswerToMark[]): MarkingList {
  const markings = answers.flatMap(({ last }) => last?.marking ?? []);
  const comments = groupBy(
    markings.flatMap(({ lineComments }) => lineComments),
    ({ text }) => text,
  );
  return {
    title: served.assignment.title,
    prompt: question.prompt,
    maxMark: question.marks,
    rubric: question.rubric.map((item) => ({
      ...item,
      students: markings.filter(({ ticked }) => ticked?.includes(item.id)).length,
    })),
    students: answers.map(({ student: { id, name }, state }) => ({ id, name, state })),
    remembered: [...comments]
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, MOST_REMEMBERED)
      .map(([text]) => text),
  };
}

function partnersOf(found: StaffClass, student: StudentResult): string[] {
  return found.results.students
    .filter((other) => other !== student && other.group !== undefined && other.group === student.group)
    .filter((other) => found.workOf(other) === found.workOf(student))
    .map(({ id }) => id);
}

function checkMarking(marking: HandMarking, { rubric, marks }: ManualQuestion): void {
  checkMark(marking.mark, marks);
  if (marking.ticked && handMark({ ...marking, mark: undefined }, rubric, marks) === undefined)
    throw refusal(409, 'The rubric has changed while you had this open, so your change was not saved.');
}

/** Refuses an edit that rests on an old view of the rubric, or that would move the marks of those without the item. */
function checkRubricEdit(
  { rubric, marks }: ManualQuestion,
  before: RubricItem | undefined,
  after: RubricItem,
  isInUse: boolean,
): void {
  const current = rubric.find(({ id }) => id === after.id);
  if (current?.text !== before?.text || current?.marks !== before?.marks)
    throw refusal(409, 'Someone changed this item while you had it open, so your change was not saved.');
  const edited = [...rubric.filter((item) => item !== current), after];
  if (edited.length > MOST_RUBRIC_ITEMS) throw refusal(400, `A rubric can have ${MOST_RUBRIC_ITEMS} items.`);
  const [from, to] = [startingMark(rubric, marks), startingMark(edited, marks)];
  if (isInUse && from !== to) {
    throw refusal(
      400,
      `Every student who is marked would then start from ${to}, and not from ${from}. Only a rubric of deductions starts from full marks. If you mean this, edit the question's file.`,
    );
  }
}

export function markingRoutes(site: Site): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();
  const open = new OpenAnswers();

  async function questionIn(c: SiteContext): Promise<{ found: StaffClass; question: ManualQuestion }> {
    const found = await classIn(site, c);
    const question = manualQuestions(found.served.assignment).find(({ id }) => id === c.req.param('question'));
    if (!question) throw refusal(404, 'This assignment has no such question that is marked by hand.');
    return { found, question };
  }

  const subjectOf = ({ served }: StaffClass, { id }: ManualQuestion, student?: string): Subject => ({
    assignment: served.name,
    question: id,
    student,
  });

  routes.get(MARKING_PATH, async (c) => {
    const { found, question } = await questionIn(c);
    return c.json(listOf(found, question, answersToMark(site, found, question)));
  });

  // It gives the next answer that needs marking, and that no other marker has open.
  routes.post(`${MARKING_PATH}/next`, async (c) => {
    const { after } = await bodyOf(c, v.object({ after: v.optional(v.string()) }));
    const { found, question } = await questionIn(c);
    const answers = answersToMark(site, found, question);
    const at = answers.findIndex(({ student }) => student.id === after);
    const next = [...answers.slice(at + 1), ...answers.slice(0, Math.max(0, at))].find(
      ({ student, state }) =>
        state !== 'marked' && open.others(subjectOf(found, question, student.id), c.var.person).length === 0,
    );
    if (next) open.note(subjectOf(found, question, next.student.id), c.var.person);
    return c.json({ student: next?.student.id });
  });

  routes.get(SHEET_PATH, async (c) => {
    const { found, question } = await questionIn(c);
    const student = studentIn(found, c);
    const subject = subjectOf(found, question, student.id);
    const files = found.filesOf(student);
    const isGiven = ({ path, text }: SourceFile): boolean =>
      found.results.given.some((one) => one.path === path && one.text === text);
    open.note(subject, c.var.person);
    return c.json({
      id: student.id,
      name: student.name,
      files: Object.fromEntries(files.map(({ path, text }) => [path, text])),
      untouched: files.filter(isGiven).map(({ path }) => path),
      refusal: student.refusal,
      partners: partnersOf(found, student),
      work: found.workOf(student),
      last: site.changes.last(subject, 'marking'),
      alsoOpenBy: open.others(subject, c.var.person),
    } satisfies MarkingSheet);
  });

  routes.put(SHEET_PATH, async (c) => {
    const { marking, work, seen } = await bodyOf(c, SheetSchema);
    const { found, question } = await questionIn(c);
    const student = studentIn(found, c);
    checkMarking(marking, question);
    site.changes.checkSeen(subjectOf(found, question, student.id), 'marking', seen);
    const ids = [student.id, ...partnersOf(found, student)];
    const [change] = site.database.transaction(() =>
      ids.map((id) =>
        site.changes.add(subjectOf(found, question, id), { kind: 'marking', marking, work }, { by: c.var.person.id }),
      ),
    );
    for (const id of ids) site.marks.changed(found.served.name, id);
    return c.json(change);
  });

  // Edits are made one at a time, since each reads the question's file and writes it again.
  const inTurn = pLimit(1);
  routes.put(`${MARKING_PATH}/rubric`, async (c) => {
    const { before, why, ...fields } = await bodyOf(c, RubricSchema);
    const after = { id: before?.id ?? `item-${randomBytes(3).toString('hex')}`, ...fields };
    return inTurn(async () => {
      await site.catalog.reload(c.req.param('assignment'));
      const { found, question } = await questionIn(c);
      const { name, courseDir } = found.served.assignment;
      // While an edit by hand is broken, the site goes by an earlier version than the file holds.
      await readAssignment(courseDir, name).catch(asRefusal);
      const isInUse = site.changes.markings(name, question.id).some(({ marking }) => marking.ticked);
      checkRubricEdit(question, before, after, isInUse);
      await saveRubricItem(courseDir, question, after).catch(asRefusal);
      const change = site.changes.add(
        subjectOf(found, question),
        { kind: 'rubric', before, after },
        { by: c.var.person.id, why },
      );
      await site.catalog.reload(name);
      return c.json(change);
    });
  });

  return routes;
}
