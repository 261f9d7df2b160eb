// Puts the routes together, behind the checks that they all share.
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { messageOf } from '../model/problem.js';
import { inMegabytes } from '../model/show.js';
import type { Refusal } from './api.js';
import { jobeRoutes } from './coderunner/jobe-routes.js';
import { editorRoutes } from './editor-routes.js';
import { SITE_LIMITS } from './limits.js';
import { ltiRoutes } from './lti/routes.js';
import { pageRoutes } from './page-routes.js';
import { refusal } from './refusal.js';
import type { SiteEnv } from './requests.js';
import { requirePerson, signInRoutes } from './sign-in.js';
import type { Site } from './site.js';
import { staffRoutes } from './staff/routes.js';
import { studentRoutes } from './student-routes.js';

/** Whatever these put below `/api` is reached only by someone who is signed in. Any other route checks for itself. */
const ROUTES: ((site: Site) => Hono<SiteEnv>)[] = [
  pageRoutes,
  signInRoutes,
  studentRoutes,
  editorRoutes,
  staffRoutes,
  jobeRoutes,
  ltiRoutes,
];

/** Every answer gets these, unless its route has set its own. */
const DEFAULT_HEADERS = {
  'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'; sandbox",
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const defaultHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(DEFAULT_HEADERS))
    if (!c.res.headers.has(name)) c.res.headers.set(name, value);
};

function limitBody(maxSize: number): MiddlewareHandler {
  const onError = (): never => {
    throw refusal(413, `This is larger than ${inMegabytes(maxSize)}, so nothing was stored. Send only your own files.`);
  };
  return bodyLimit({ maxSize, onError });
}

/** `isReady` says whether the site can mark yet. */
export function createApp(site: Site, isReady: () => boolean): Hono<SiteEnv> {
  const app = new Hono<SiteEnv>();
  const [limitAnswer, limitOther] = [limitBody(SITE_LIMITS.answerBytes), limitBody(SITE_LIMITS.bodyBytes)];
  app.use(defaultHeaders);
  app.use('/api/*', requirePerson(site));
  app.use((c, next) => {
    // A large body must state its length, by which the rate limit has counted it.
    const mayBeLarge = c.req.path.startsWith('/api/assignments/') && c.req.header('Content-Length') !== undefined;
    return (mayBeLarge ? limitAnswer : limitOther)(c, next);
  });

  app.get('/health', (c) => (isReady() ? c.json({ status: 'ready' }) : c.json({ status: 'starting' }, 503)));
  for (const routes of ROUTES) app.route('/', routes(site));

  app.notFound((c) => c.json({ error: 'There is nothing at this address.' } satisfies Refusal, 404));
  app.onError((error, c) => {
    const known = error instanceof HTTPException ? error : faultOf(site, error, c.req.raw);
    if (known.status === 429 || known.status === 503) c.header('Retry-After', '10');
    return c.json({ error: known.message } satisfies Refusal, known.status);
  });
  return app;
}

function faultOf({ stopping, log }: Site, error: Error, request: Request): HTTPException {
  if (stopping.aborted)
    return refusal(503, 'The site is stopping. A Check that has arrived is marked when it is back.');
  if (!request.signal.aborted) log(`${request.method} ${new URL(request.url).pathname} failed: ${messageOf(error)}`);
  return refusal(500, 'The site met a fault of its own. Try again, and tell your instructor if it goes on.');
}
