// The routes for staff. Any that is not below `/api/staff` must have `staffOnly`.
import { Hono } from 'hono';
import { reportsFolder } from '../../batch/locations.js';
import { readGradebook } from '../../batch/term/read-gradebook.js';
import { maxMarkOf, type Results } from '../../model/results.js';
import { gradebookCsv } from '../../report/write-gradebook.js';
import type { StudentMarks } from '../api.js';
import { refusal } from '../refusal.js';
import { ASSIGNMENT_PATH, assignmentIn, type SiteEnv } from '../requests.js';
import type { ServedAssignment } from '../served-assignment.js';
import { staffOnly } from '../sign-in.js';
import type { Site } from '../site.js';
import type { Source, StaffAssignment } from './api.js';
import { classRoutes } from './class-routes.js';
import { downloadClass, lacksDecisions, siteClass } from './classes.js';
import { markingRoutes } from './marking-routes.js';
import { asRefusal } from './requests.js';
import { studentRoutes } from './student-routes.js';

async function summaryOf(site: Site, served: ServedAssignment): Promise<StaffAssignment> {
  const { name, title } = served.assignment;
  return {
    id: name,
    title,
    answered: site.attempts.studentsWhoAnswered(name),
    // The class's own page says why its results cannot be read.
    hasDownload: await downloadClass(site, served).then(Boolean, () => true),
    openAppeals: site.appeals.about(name).filter(({ reply }) => !reply).length,
  };
}

/** An assignment's results for the gradebook. `preferred` decides where it has a class of each kind. */
async function resultsFor(site: Site, served: ServedAssignment, preferred: Source): Promise<Results[]> {
  const own = site.attempts.studentsWhoAnswered(served.name) > 0 ? siteClass(site, served) : undefined;
  const download = own && preferred === 'site' ? undefined : await downloadClass(site, served);
  if (download?.results.students.some((student) => lacksDecisions(site, served, student)))
    throw refusal(409, `The reports of ${served.name} lack changes that staff made here. Regrade its download first.`);
  const found = download ?? own;
  return found ? [found.results] : [];
}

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

  routes.use('/api/staff/*', staffOnly);

  routes.get('/api/staff', async (c) => {
    const all = await site.catalog.all();
    return c.json(await Promise.all(all.map((served) => summaryOf(site, served))));
  });

  routes.get('/api/staff/gradebook.csv', async (c) => {
    const preferred = c.req.query('prefer') === 'download' ? 'download' : 'site';
    const { dir } = site.catalog.course;
    const all = await site.catalog.all();
    const results = await Promise.all(all.map((served) => resultsFor(site, served, preferred))).catch(asRefusal);
    if (results.flat().length === 0) throw refusal(409, 'There are no marks yet.');
    const book = await readGradebook(dir, reportsFolder(dir, ''), results.flat()).catch(asRefusal);
    return c.body(gradebookCsv(book), 200, { 'Content-Type': 'text/csv; charset=utf-8' });
  });

  for (const more of [classRoutes, studentRoutes, markingRoutes]) routes.route('/', more(site));
  return routes;
}
