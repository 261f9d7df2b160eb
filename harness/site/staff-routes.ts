// The routes for staff. Each must have `staffOnly`.
import { Hono } from 'hono';
import { maxMarkOf } from '../model/results.js';
import type { StudentMarks } from './api.js';
import { ASSIGNMENT_PATH, assignmentIn, type SiteEnv } from './requests.js';
import { staffOnly } from './sign-in.js';
import type { Site } from './site.js';

export function staffRoutes(site: Site): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();

  routes.get('/api/problems', staffOnly, async (c) => c.json(await site.catalog.problems()));

  routes.get(`${ASSIGNMENT_PATH}/marks`, staffOnly, async (c) => {
    const served = await assignmentIn(site, c);
    const maxMark = maxMarkOf(served.assignment.questions);
    const marks = site.marks.classOf(served).map(({ id, name, mark, questions }): StudentMarks => ({
      id,
      name,
      mark,
      maxMark,
      questions: questions.map((question) => ({ id: question.id, status: question.status, mark: question.mark })),
    }));
    return c.json(marks);
  });

  return routes;
}
