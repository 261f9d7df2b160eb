// The routes about a whole class: its live view, release and regrade.
import { Hono } from 'hono';
import * as v from 'valibot';
import { findChanges } from '../../batch/last-run.js';
import { listOf } from '../../intake/notes.js';
import { manualQuestions } from '../../kinds/manual/index.js';
import { groupBy } from '../../model/group-by.js';
import { messageOf } from '../../model/problem.js';
import type { StudentResult } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { questionFigures } from '../../report/class-figures.js';
import { disputeHtml, faultsHtml } from '../../report/html/class-html.js';
import { markup } from '../../report/html/markup.js';
import { mistakesHtml } from '../../report/html/mistakes-html.js';
import type { PageOf } from '../../report/html/student-links.js';
import { refusal } from '../refusal.js';
import { bodyOf, type SiteEnv } from '../requests.js';
import type { Site } from '../site.js';
import type { ClassOverview, Source, StudentRow } from './api.js';
import type { StaffClass } from './classes.js';
import { answersToMark } from './marking-routes.js';
import { CLASS_PATH, classIn, FilledTextSchema } from './requests.js';

/** A student is stuck on a question if their code still fails after this many Checks. */
const STUCK_AFTER = 3;

const ReleaseSchema = v.object({ handMarks: v.boolean(), hiddenTests: v.boolean(), why: FilledTextSchema });
const RegradeSchema = v.object({ keepHigher: v.optional(v.boolean()), why: FilledTextSchema });

/** A person's Checks at one question, or with no Checks their last draft. */
interface Activity {
  person: string;
  question: string;
  checks: number;
  at: string;
}

function activityIn({ database }: Site, assignment: string): Activity[] {
  return database.all(
    `SELECT person, question, count(*) AS checks, max(arrived_at) AS at FROM attempts WHERE assignment = ?
     GROUP BY person, question
     UNION ALL SELECT person, question, 0, saved_at FROM drafts WHERE assignment = ?
     ORDER BY at`,
    assignment,
    assignment,
  );
}

function rowOf({ id, name, mark, questions, refusal: noWork }: StudentResult, activity: Activity[] = []): StudentRow {
  const stillFails = (question: string): boolean =>
    questions.some(
      (one) =>
        one.id === question &&
        one.status !== 'correct' &&
        one.status !== 'manual' &&
        one.mark !== null &&
        one.mark < one.maxMark,
    );
  return {
    id,
    name,
    mark,
    questions: questions.map((one) => ({ id: one.id, status: one.status, mark: one.mark, maxMark: one.maxMark })),
    hasBegun: activity.length > 0 || noWork === undefined,
    lastActive: activity.at(-1)?.at,
    stuckOn: activity
      .filter(({ question, checks }) => checks >= STUCK_AFTER && stillFails(question))
      .map(({ question, checks }) => ({ question, checks })),
  };
}

async function overviewOf(site: Site, found: StaffClass, source: Source): Promise<Omit<ClassOverview, 'isRegrading'>> {
  const { results, served } = found;
  const { name, assignment } = served;
  const isLive = source === 'site';
  const activity = groupBy(isLive ? activityIn(site, name) : [], ({ person }) => person);
  // A link may end in the anchor of a question, which the last slash keeps apart from the student's id.
  const pageOf: PageOf = ({ id }) => `#/${['staff', name, source, 'students', id].map(encodeURIComponent).join('/')}/`;
  // While the class works, a question that has not been reached is no mistake.
  const figures = questionFigures(results).map((question) => ({
    ...question,
    answers: question.answers.filter(({ result }) => !isLive || result.status !== 'missing'),
  }));
  const disputes = (await found.disputes()).map((dispute) => disputeHtml(dispute, results, pageOf));
  const beforeReview =
    isLive &&
    disputes.length > 0 &&
    markup`<p>Run <code>seedmark grade ${name} --site</code> before <code>review</code>, and regrade here afterwards.</p>`;
  return {
    title: assignment.title,
    due: assignment.due,
    timeZone: assignment.timeZone,
    maxMark: results.maxMark,
    questions: results.questions.map(({ id }) => id),
    students: results.students.map((student) => rowOf(student, activity.get(student.id))),
    byHand: manualQuestions(assignment).map((question) => {
      const answers = answersToMark(site, found, question);
      const marked = answers.filter(({ state }) => state === 'marked').length;
      return { question: question.id, marked, total: answers.length };
    }),
    openAppeals: isLive ? site.appeals.about(name).filter(({ reply }) => !reply) : [],
    release: site.marks.decisions.releaseOf(name),
    outdated: results.students.filter(found.isOutdated).length,
    keepsHigher: found.keepsHigher,
    notices: found.notices(),
    warningsHtml: markup`${[disputes, beforeReview, figures.map(faultsHtml)]}`.html,
    mistakesHtml: markup`${mistakesHtml(figures, pageOf)}`.html,
    changes: site.changes.recent(name),
  };
}

async function regradeOutcome(found: StaffClass, keepHigher: boolean): Promise<string> {
  const { changed } = findChanges(found.results.students, await found.regrade(keepHigher));
  if (changed.length === 0) return 'No mark changed.';
  const moves = changed.map(({ id, from, to }) => `${id} (${from ?? 'no total'} to ${to ?? 'no total'})`);
  return `The marks of ${counted(changed.length, 'student')} changed: ${listOf(moves)}.`;
}

export function classRoutes(site: Site): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();
  /** The assignments whose regrade is running. */
  const regrading = new Set<string>();

  routes.get(CLASS_PATH, async (c) => {
    const isRegrading = regrading.has(c.req.param('assignment'));
    const overview = await overviewOf(site, await classIn(site, c), c.req.param('source') as Source);
    return c.json({ ...overview, isRegrading } satisfies ClassOverview);
  });

  routes.put(`${CLASS_PATH}/release`, async (c) => {
    const { why, ...release } = await bodyOf(c, ReleaseSchema);
    const assignment = (await classIn(site, c)).served.name;
    const change = site.changes.add({ assignment }, { kind: 'release', ...release }, { by: c.var.person.id, why });
    site.marks.changed(assignment);
    return c.json(change);
  });

  // A regrade can take minutes, so it goes on after the answer, and its outcome is recorded as a change.
  routes.post(`${CLASS_PATH}/regrade`, async (c) => {
    const body = await bodyOf(c, RegradeSchema);
    await site.catalog.reload(c.req.param('assignment'));
    const found = await classIn(site, c);
    const [assignment, by] = [found.served.name, c.var.person.id];
    if (regrading.has(assignment)) throw refusal(409, 'A regrade of this assignment is running. Wait until it ends.');
    const { why, keepHigher = found.keepsHigher } = body;
    const change = site.changes.add({ assignment }, { kind: 'regrade', keepHigher }, { by, why });
    site.marks.changed(assignment);
    regrading.add(assignment);
    regradeOutcome(found, keepHigher)
      .catch((error: unknown) => `It failed. ${messageOf(error)}`)
      .then(
        (outcome) => site.stopping.aborted || site.changes.add({ assignment }, { kind: 'regraded', outcome }, { by }),
      )
      .catch((error: unknown) => site.log(messageOf(error)))
      .finally(() => regrading.delete(assignment));
    return c.json(change, 202);
  });

  return routes;
}
