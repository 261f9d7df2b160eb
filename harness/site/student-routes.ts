// The routes by which anyone who is signed in answers the questions. Each reads and writes only the asker's own work.
import { Hono } from 'hono';
import * as v from 'valibot';
import { answerOf } from './answer.js';
import type { CheckReply, Me, PrecheckReply, Upload } from './api.js';
import { feedbackOf } from './feedback.js';
import { SITE_LIMITS } from './limits.js';
import { refusal } from './refusal.js';
import {
  answerIn,
  ASSIGNMENT_PATH,
  assignmentIn,
  bodyOf,
  maySee,
  QUESTION_PATH,
  type SiteContext,
  type SiteEnv,
  sittingIn,
} from './requests.js';
import type { Site } from './site.js';
import { attemptSummary, StudentViews } from './student-views.js';
import { type Sitting, tidied } from './work.js';

const AppealSchema = v.object({
  text: v.pipe(
    v.string(),
    v.trim(),
    v.nonEmpty('Say why the mark should be looked at again.'),
    v.maxLength(SITE_LIMITS.appealCharacters, `Write ${SITE_LIMITS.appealCharacters} characters at most.`),
  ),
});

export function studentRoutes(site: Site): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();
  const withViews = async (c: SiteContext): Promise<Sitting & { views: StudentViews }> => {
    const sitting = await sittingIn(site, c);
    return { ...sitting, views: new StudentViews(site, sitting.served, c.var.person) };
  };

  routes.get('/api/me', (c) => {
    const { id, name, role } = c.var.person;
    return c.json({ id, name, role, course: site.catalog.course.title } satisfies Me);
  });

  routes.get('/api/progress', (c) => c.json(site.queue.progressOf(c.var.person.id)));

  routes.get('/api/assignments', async (c) => {
    const visible = (await site.catalog.all()).filter((served) => maySee(c.var.person, served));
    return c.json(visible.map((served) => new StudentViews(site, served, c.var.person).summary()));
  });

  routes.get(ASSIGNMENT_PATH, async (c) =>
    c.json(new StudentViews(site, await assignmentIn(site, c), c.var.person).detail()),
  );

  routes.get(QUESTION_PATH, async (c) => {
    const { views, question } = await withViews(c);
    return c.json(views.question(question));
  });

  routes.put(`${QUESTION_PATH}/draft`, async (c) => {
    const { served, person, question } = await sittingIn(site, c);
    const { savedAt } = site.drafts.save(served, person, question.id, await answerIn(c));
    return c.json({ savedAt });
  });

  routes.put(`${QUESTION_PATH}/flag`, async (c) => {
    const { views, question } = await withViews(c);
    const { flagged } = await bodyOf(c, v.object({ flagged: v.boolean() }));
    site.drafts.setFlag(views.keyOf(question), flagged);
    return c.json({ flagged });
  });

  routes.post(`${QUESTION_PATH}/upload`, async (c) => {
    const { served, person } = await sittingIn(site, c);
    const answer = await answerIn(c);
    site.queue.admit(person);
    const work = await site.queue.run(person, () => tidied(served, answer), c.req.raw.signal);
    if (work.refusal !== undefined) throw refusal(422, work.refusal);
    return c.json({ ...answerOf(work.files), notes: work.notes } satisfies Upload);
  });

  routes.post(`${QUESTION_PATH}/precheck`, async (c) => {
    const sitting = await sittingIn(site, c);
    const answer = await answerIn(c);
    site.drafts.save(sitting.served, sitting.person, sitting.question.id, answer);
    const { marked, work } = await site.checks.precheck(sitting, answer, c.req.raw.signal);
    const { status, decidedAtMarking = false } = marked.result;
    const passed = status === 'correct' || status === 'manual' || decidedAtMarking;
    return c.json({ passed, status, feedback: feedbackOf(sitting.question, marked, work) } satisfies PrecheckReply);
  });

  routes.post(`${QUESTION_PATH}/check`, async (c) => {
    // An answer has arrived when its last byte has. Otherwise one could open a request in time, and finish it later.
    const answer = await answerIn(c);
    const arrivedAt = new Date().toISOString();
    const { views, ...sitting } = await withViews(c);
    const { served, person, question } = sitting;
    const { id } = await site.database.transaction(() => {
      site.drafts.save(served, person, question.id, answer);
      return site.checks.check(sitting, answer, arrivedAt);
    });
    const history = views.historyOf(question);
    const counted = history.find((one) => one.id === id)!;
    const { feedback } = views.attempt(question, counted);
    return c.json({
      ...attemptSummary(counted),
      ...views.standing(question, history),
      feedback: feedback!,
    } satisfies CheckReply);
  });

  routes.get(`${QUESTION_PATH}/attempts/:id`, async (c) => {
    const { views, question } = await withViews(c);
    const counted = views.historyOf(question).find(({ id }) => String(id) === c.req.param('id'));
    if (!counted) throw refusal(404, 'You have made no such attempt.');
    return c.json(views.attempt(question, counted));
  });

  routes.post(`${QUESTION_PATH}/appeals`, async (c) => {
    const { views, question } = await withViews(c);
    const { text } = await bodyOf(c, AppealSchema);
    const key = views.keyOf(question);
    const earlier = site.appeals.at(key);
    if (earlier.some(({ reply }) => !reply)) throw refusal(409, 'You have asked already. Wait for the reply.');
    if (earlier.length >= SITE_LIMITS.appealsPerQuestion)
      throw refusal(429, `You have asked ${earlier.length} times about this question. Talk to your instructor.`);
    return c.json(site.appeals.add(key, text), 201);
  });

  return routes;
}
