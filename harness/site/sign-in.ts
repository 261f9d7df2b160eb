// Signing in, and the checks that stand before every route of the API.
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import * as v from 'valibot';
import { DAY } from '../model/time.js';
import { refusal } from './refusal.js';
import { bodyOf, type SiteEnv } from './requests.js';
import type { Site } from './site.js';

const SESSION_MS = 30 * DAY;
const NOT_SIGNED_IN = 'You are not signed in. Open the link that your instructor gave you.';

/** The token follows a `#`, so that a browser sends it to no server in an address, and no proxy logs it. */
export const signInLink = (url: string, token: string): string => `${url}/#/sign-in/${token}`;

/** Browsers share cookies among the ports of a host, so the name holds the port. */
function cookieOf({ url }: Site): { name: string; secure: boolean } {
  const { protocol, port } = new URL(url);
  const secure = protocol === 'https:';
  return { name: `${secure ? '__Host-' : ''}seedmark${port}`, secure };
}

/** A browser sends its cookie with a request that another site makes too. It names that site in `Origin`. */
function refuseOtherOrigins(site: Site, c: Context): void {
  const origin = c.req.header('Origin');
  if (origin !== site.url && origin !== new URL(c.req.url).origin)
    throw refusal(403, `This request did not come from the site's own pages. The site's address is ${site.url}.`);
}

/** Knows the asker by a bearer token, or else by the session's cookie. */
export function requirePerson(site: Site): MiddlewareHandler<SiteEnv> {
  return async (c, next) => {
    const header = c.req.header('Authorization');
    const token = header === undefined ? getCookie(c, cookieOf(site).name) : /^Bearer +(\S+)$/i.exec(header)?.[1];
    const person = token && site.people.holderOf(token);
    if (!person) {
      c.header('WWW-Authenticate', 'Bearer');
      throw refusal(401, NOT_SIGNED_IN);
    }
    if (header === undefined && !['GET', 'HEAD'].includes(c.req.method)) refuseOtherOrigins(site, c);
    const shown = c.req.header('X-Person');
    if (shown !== undefined && shown !== encodeURIComponent(person.id))
      throw refusal(401, 'Someone else has signed in with this browser. Open your own link again.');
    site.rateLimit.take(person.id, Number(c.req.header('Content-Length') ?? 0));
    c.set('person', person);
    await next();
  };
}

export const staffOnly: MiddlewareHandler<SiteEnv> = async (c, next) => {
  if (c.var.person.role !== 'staff') throw refusal(403, 'Only staff may do this.');
  await next();
};

/** A link's token is exchanged for a session, which a page's scripts cannot read. */
export function signInRoutes(site: Site): Hono<SiteEnv> {
  const routes = new Hono<SiteEnv>();

  routes.post('/session', async (c) => {
    refuseOtherOrigins(site, c);
    const { token } = await bodyOf(c, v.object({ token: v.string() }));
    const person = site.people.holderOf(token);
    if (!person) throw refusal(401, 'This link does not work any more. Ask your instructor for a new one.');
    site.rateLimit.take(person.id);
    const { name, secure } = cookieOf(site);
    const session = site.people.issueToken(person.id, { lifetimeMs: SESSION_MS, parent: token });
    setCookie(c, name, session, { httpOnly: true, sameSite: 'Lax', secure, maxAge: SESSION_MS / 1000 });
    return c.json({});
  });

  routes.delete('/session', (c) => {
    refuseOtherOrigins(site, c);
    const { name, secure } = cookieOf(site);
    site.people.endSession(deleteCookie(c, name, { secure }) ?? '');
    return c.json({});
  });

  return routes;
}
