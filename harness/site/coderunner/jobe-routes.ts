// The routes of Jobe, the server to which CodeRunner sends its jobs. They mark answers, and run no program that they are sent.
// CodeRunner counts no try for an HTTP error or an overload. Any other outcome but success would give 0 and cost a try.
import { randomUUID } from 'node:crypto';
import { type Context, Hono } from 'hono';
import * as v from 'valibot';
import { digestOf } from '../../files/digest.js';
import { LruMap } from '../../model/lru-map.js';
import { exactMarkOf } from '../../model/results.js';
import type { Files } from '../api.js';
import { feedbackOf } from '../feedback.js';
import { SITE_LIMITS } from '../limits.js';
import { refusal } from '../refusal.js';
import { bodyOf, type SiteEnv } from '../requests.js';
import type { Site } from '../site.js';
import { type Sitting, tidied } from '../work.js';
import { graderResult, type GraderResult } from './grader-result.js';
import { fileInBox, type Job, JobSchema, versionOf } from './job.js';
import { assignmentOpenedBy } from './keys.js';

const ROOT = '/jobe/index.php/restapi';
const OUTCOME = { success: 15, overload: 21 };

const RunSchema = v.object({
  run_spec: v.object({ sourcecode: v.string(), file_list: v.nullish(v.array(v.tuple([v.string(), v.string()])), []) }),
});

const CHANGED = '<p>This question has changed in Seedmark since it was exported. It was marked as it is now.</p>';

const runResult = (outcome: number, stdout = ''): object => ({
  run_id: null,
  outcome,
  cmpinfo: '',
  stdout,
  stderr: '',
});

/** CodeRunner takes 401 to mean that a rate was exceeded, so a wrong key gets 403. */
function keyIn(site: Site, c: Context): { key: string; assignment: string } {
  const key = c.req.header('X-API-KEY') ?? '';
  const assignment = assignmentOpenedBy(site.database, key);
  if (assignment === undefined)
    throw refusal(403, 'This key is not known, or has been revoked. Export the assignment again.');
  return { key, assignment };
}

function jobIn(sourcecode: string): Job {
  const job = v.safeParse(JobSchema, sourcecode);
  if (!job.success)
    throw refusal(400, 'This server marks only the questions that Seedmark has exported. It runs no program.');
  return job.output;
}

async function sittingOf(site: Site, job: Job): Promise<Sitting> {
  const served = await site.catalog.get(job.assignment);
  const question = served?.questions.find(({ id }) => id === job.question);
  if (!served || !question || !fileInBox(served, question))
    throw refusal(400, 'The course no longer has this question as it was exported. Export the assignment again.');
  return { served, question, person: `${job.student ?? randomUUID()} in Moodle` };
}

async function markJob(
  site: Site,
  sitting: Sitting,
  job: Job,
  binaryFiles: Files,
  signal: AbortSignal,
): Promise<GraderResult> {
  const { served, question } = sitting;
  const work = await tidied(served, { files: { [fileInBox(served, question)!.path]: job.answer }, binaryFiles });
  const marked = await site.checks.mark(job.precheck === '1' ? served.examples : served.plan, sitting, work, signal);
  const { status, maxMark, fault } = marked.result;
  const mark = exactMarkOf(marked.result);
  if (fault || (mark === null && job.precheck === '0'))
    throw refusal(500, 'Your answer could not be marked, by a fault that is not yours. Tell your instructor.');
  const fraction = status === 'correct' ? 1 : maxMark > 0 ? (mark ?? 0) / maxMark : 0;
  return graderResult(feedbackOf(question, marked, work), fraction);
}

export function jobeRoutes(site: Site): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>().basePath(ROOT);

  routes.get('/languages', (c) => c.json([['nodejs', process.versions.node]]));

  /** Attachments in base64. CodeRunner sends one again if a run is told that it is not here. */
  const attachments = new LruMap<string, string>(SITE_LIMITS.jobeFiles);
  const nameOf = (c: Context, id = c.req.param('id')): string => digestOf(keyIn(site, c).assignment, id);

  routes.put('/files/:id', async (c) => {
    attachments.set(nameOf(c), (await bodyOf(c, v.object({ file_contents: v.string() }))).file_contents);
    return c.body(null, 204);
  });

  // Hono answers HEAD with the route for GET.
  routes.get('/files/:id', (c) => c.body(null, attachments.has(nameOf(c)) ? 204 : 404));

  routes.post('/runs', async (c) => {
    const { key, assignment } = keyIn(site, c);
    const { sourcecode, file_list } = (await bodyOf(c, RunSchema)).run_spec;
    const job = jobIn(sourcecode);
    if (job.assignment !== assignment) throw refusal(403, 'This key is for another assignment.');
    const sitting = await sittingOf(site, job);
    const files = file_list.map(([id, name]): [string, string] => {
      const content = attachments.get(nameOf(c, id));
      if (content === undefined) throw refusal(404, `The file ${name} has not been sent.`);
      return [name, content];
    });
    if (!site.queue.hasRoomFor(sitting.person)) return c.json(runResult(OUTCOME.overload));
    const { signal } = c.req.raw;
    // CodeRunner cannot ask again for a result, and a proxy ends a request that waits for too long.
    const waitEnds = AbortSignal.timeout(SITE_LIMITS.jobeWaitMs);
    try {
      const result = await site.queue.run(
        sitting.person,
        () => markJob(site, sitting, job, Object.fromEntries(files), signal),
        waitEnds,
      );
      const instructorhtml = job.version === versionOf(sitting.question, key) ? undefined : CHANGED;
      return c.json(runResult(OUTCOME.success, JSON.stringify({ ...result, instructorhtml })));
    } catch (error) {
      if (error === waitEnds.reason) return c.json(runResult(OUTCOME.overload));
      throw error;
    }
  });

  return routes;
}
