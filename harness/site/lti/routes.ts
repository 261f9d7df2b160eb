// The site as an LTI 1.3 tool. Platforms and their frames use `/lti`, and the staff's page uses `/api/lti`.
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as v from 'valibot';
import { sitePage } from '../page-routes.js';
import { refusal } from '../refusal.js';
import { bodyOf, type SiteEnv } from '../requests.js';
import { staffOnly } from '../sign-in.js';
import type { Site } from '../site.js';
import { Accounts } from './accounts.js';
import type { CourseOverview, LtiOverview, LtiStep } from './api.js';
import { AddressSchema, IdSchema } from './claims.js';
import { Launches } from './launches.js';
import { Logins } from './logins.js';
import { type ConnectedCourse, Platforms } from './platforms.js';
import { DynamicRegistration, toolSettings } from './registration.js';
import { Scores } from './scores.js';
import { Services } from './services.js';
import { ToolKey } from './tool-key.js';

interface Tool {
  key: ToolKey;
  platforms: Platforms;
  accounts: Accounts;
  scores: Scores;
  logins: Logins;
  launches: Launches;
  registration: DynamicRegistration;
}

const RegistrationSchema = v.object({
  issuer: IdSchema,
  clientId: IdSchema,
  authUrl: AddressSchema,
  tokenUrl: AddressSchema,
  keysUrl: AddressSchema,
});

/** A platform may send its fields in the address or as a form. */
async function fieldsOf(c: Context): Promise<Record<string, string>> {
  return { ...c.req.query(), ...Object.fromEntries(new URLSearchParams(await c.req.text())) };
}

/** A person sees these answers in a frame, so a refusal is a page too. */
function page(stepFor: (c: Context) => LtiStep | Promise<LtiStep>): (c: Context) => Promise<Response> {
  return async (c) => {
    try {
      return sitePage(c, await stepFor(c));
    } catch (error) {
      if (!(error instanceof HTTPException)) throw error;
      c.status(error.status);
      return sitePage(c, { step: 'problem', message: error.message });
    }
  };
}

function platformRoutes({ key, logins, launches, registration }: Tool): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();

  routes.get('/keys', async (c) => c.json(await key.publicKeys()));

  routes.get(
    '/register/:key',
    page(async (c) => {
      await registration.register(c.req.param('key')!, c.req.query());
      return { step: 'registered' };
    }),
  );

  routes.on(
    ['GET', 'POST'],
    '/login',
    page(async (c) => logins.begin(await fieldsOf(c))),
  );

  // The page adds the browser's secret to these fields, and sends them on to `/session`.
  routes.on(
    ['GET', 'POST'],
    '/launch',
    page(async (c) => {
      const { id_token: idToken, state, error, error_description: cause = error } = await fieldsOf(c);
      if (cause) throw refusal(403, `The platform did not sign you in (${cause}). Open this again from your course.`);
      if (!idToken || !state)
        throw refusal(400, 'This address is for LTI 1.3 launches. Open Seedmark from your course.');
      return { step: 'launch', state, idToken, storage: logins.storageOf(state) };
    }),
  );

  routes.post('/session', async (c) => {
    const body = await bodyOf(c, v.object({ state: v.string(), secret: v.string(), idToken: v.string() }));
    const { platform, launch } = await logins.finish(body.state, body.secret, body.idToken);
    return c.json(await launches.outcomeOf(platform, launch));
  });

  routes.post('/choice', async (c) => {
    const { ticket, assignment } = await bodyOf(c, v.object({ ticket: v.string(), assignment: v.string() }));
    return c.json(await launches.choose(ticket, assignment));
  });

  routes.get(
    '/app',
    page(() => ({ step: 'app' })),
  );

  return routes;
}

function managingRoutes(site: Site, { platforms, accounts, scores, launches, registration }: Tool): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();
  /** Otherwise an instructor could connect a course of their own, and stay staff after they have left this one. */
  const invitedOnly: MiddlewareHandler<SiteEnv> = async (c, next) => {
    if (accounts.isFromPlatform(c.var.person.id))
      throw refusal(403, "Only staff who signed in with one of the site's own links may do this.");
    await next();
  };
  const overviewOf = async ({ id, title }: ConnectedCourse): Promise<CourseOverview> => ({
    id,
    title,
    students: accounts.studentsOf(id).length,
    rosterProblem: launches.rosterProblems.get(id),
    ...(await scores.overviewOf(id)),
  });
  routes.use(staffOnly);

  routes.get('/', async (c) => {
    const withCourses = platforms.all().map(async (platform) => {
      const own = platforms.courses().filter((course) => course.platform === platform.id);
      return { ...platform, courses: await Promise.all(own.map(overviewOf)) };
    });
    return c.json({
      mayManage: !accounts.isFromPlatform(c.var.person.id),
      toolSettings: toolSettings(site.url),
      platforms: await Promise.all(withCourses),
      ...accounts.overview(),
    } satisfies LtiOverview);
  });

  routes.get('/failures', (c) => c.json(scores.failures()));

  routes.post('/retry', (c) => {
    scores.retryNow();
    return c.json({});
  });

  routes.post('/registration', invitedOnly, (c) => c.json({ address: registration.newAddress() }));

  routes.post('/platforms', invitedOnly, async (c) => {
    platforms.add(await bodyOf(c, RegistrationSchema));
    return c.json({});
  });

  routes.delete('/platforms/:id{\\d+}', invitedOnly, (c) => {
    const id = Number(c.req.param('id'));
    accounts.signOutStaffOf(id);
    platforms.remove(id);
    return c.json({});
  });

  routes.post('/courses', invitedOnly, async (c) => {
    platforms.connect((await bodyOf(c, v.object({ code: v.string() }))).code);
    return c.json({});
  });

  routes.delete('/courses/:id', invitedOnly, (c) => {
    const course = platforms.courses().find(({ id }) => String(id) === c.req.param('id'));
    if (!course) throw refusal(404, 'No such course is connected.');
    accounts.signOutStaffOf(course.platform);
    platforms.disconnect(course.id);
    return c.json({});
  });

  routes.post('/joins', invitedOnly, async (c) => {
    const { invited, launched } = await bodyOf(c, v.object({ invited: v.string(), launched: v.string() }));
    accounts.join(invited, launched, c.var.person.id);
    return c.json({});
  });

  return routes;
}

/** It also starts the sending of scores. */
export function ltiRoutes(site: Site): Hono<SiteEnv> {
  const key = new ToolKey(site.database);
  const services = new Services(key, site.stopping);
  const platforms = new Platforms(site.database);
  const accounts = new Accounts(site);
  const scores = new Scores(site, platforms, accounts, services);
  const tool: Tool = {
    key,
    platforms,
    accounts,
    scores,
    logins: new Logins(platforms, site.url),
    launches: new Launches(site, { platforms, accounts, scores, services, key }),
    registration: new DynamicRegistration(site, platforms, services),
  };
  void scores.keepSending();
  return new Hono<SiteEnv>().route('/lti', platformRoutes(tool)).route('/api/lti', managingRoutes(site, tool));
}
