// A stand-in for a learning platform. It keeps to Canvas's rules or to Moodle's, as their source and manuals give them.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { html, raw } from 'hono/html';
import { HTTPException } from 'hono/http-exception';
import { createRemoteJWKSet, exportJWK, generateKeyPair, jwtVerify, SignJWT } from 'jose';
import { client, type StartedSite } from '../support/site.js';

export const LTI = 'https://purl.imsglobal.org/spec/lti/claim/';
export const LINKING = 'https://purl.imsglobal.org/spec/lti-dl/claim/';
export const ROLE = 'http://purl.imsglobal.org/vocab/lis/v2/';
const TOOL = 'https://purl.imsglobal.org/spec/lti-tool-configuration';
export const SCORE_SCOPE = 'https://purl.imsglobal.org/spec/lti-ags/scope/score';
const ROSTER_SCOPE = 'https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly';

export type Rules = 'canvas' | 'moodle';

export interface User {
  login: string;
  roles: string[];
  name?: string;
  email?: string;
  sisId?: string;
  status?: string;
  /** The platform does not share the login. */
  isAnonymous?: boolean;
}

export const learner = (login: string, more = {}): User => ({ login, roles: [`${ROLE}membership#Learner`], ...more });
export const teacher = (login: string): User => ({ login, roles: [`${ROLE}membership#Instructor`] });

/** Without `link` it is a request for deep linking. */
interface Visit {
  user: User;
  course?: string;
  link?: number;
}

const keys = generateKeyPair('RS256');

function demand(condition: unknown, status: number, message: string): asserts condition {
  if (!condition) throw new HTTPException(status as 400, { message });
}

const autoPost = (action: string, fields: object, target = '_self') =>
  html`<form method="post" action="${action}" target="${target}">
      ${Object.entries(fields).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}" />`)}
    </form>
    <script>
      addEventListener('load', () => document.forms[0].submit());
    </script>`;

/** Canvas's frame that answers the messages of platform storage. */
const STORAGE_FRAME = `<script>
  const kept = new Map();
  addEventListener('message', ({ data: { subject, message_id, key, value }, origin, source }) => {
    if (subject === 'lti.put_data') kept.set(origin + key, value);
    source?.postMessage({ subject: subject + '.response', message_id, key, value: kept.get(origin + key) }, origin);
  });
</script>`;

/** What the server wrote into a page below `/lti`. */
export async function stepIn(response: Response) {
  const entities = { quot: '"', amp: '&', lt: '<', gt: '>', '#39': "'" };
  const text = /data-lti="([^"]*)"/.exec(await response.text())![1];
  return JSON.parse(text.replace(/&(#?\w+);/g, (_, name) => entities[name]));
}

export async function startPlatform(rules: Rules, members: User[] = []) {
  const app = new Hono();
  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // To a browser, `localhost` is another site than the tool's 127.0.0.1.
  const url = `http://localhost:${(server.address() as AddressInfo).port}`;
  const isCanvas = rules === 'canvas';
  const [issuer, clientId] = [isCanvas ? 'https://canvas.instructure.com' : url, randomUUID()];
  const subOf = ({ login }: User) => Buffer.from(login).toString('hex');
  const visits: Visit[] = [];
  const usedIds = new Set<string>();
  const state = {
    tool: undefined,
    links: [] as { url: string; lineItem?: { scoreMaximum: number } }[],
    tokens: new Map<string, string[]>(),
    allowedScopes: [SCORE_SCOPE, ROSTER_SCOPE],
    /** By link and user. */
    gradebook: new Map<string, { mark: number | null; time: number; submissions: number }>(),
    /** Every score that came, with the status of its answer. */
    scores: [],
    isDown: false,
    /** A score is stored, and its answer never comes. */
    losesAnswers: false,
  };

  function customOf(user: User) {
    const known = { '$User.username': user.login, ...(isCanvas && { '$Canvas.user.sisSourceId': user.sisId }) };
    const wanted = Object.entries<string>(state.tool[TOOL].custom_parameters);
    return Object.fromEntries(wanted.map(([name, text]) => [name, (!user.isAnonymous && known[text]) || text]));
  }

  function claimsOf({ user, course = 'c1', link }: Visit, nonce: string) {
    const now = Math.floor(Date.now() / 1000);
    const message =
      link === undefined
        ? {
            [`${LTI}message_type`]: 'LtiDeepLinkingRequest',
            [`${LINKING}deep_linking_settings`]: {
              deep_link_return_url: `${url}/linked`,
              accept_types: ['ltiResourceLink'],
              data: 'opaque',
            },
          }
        : {
            [`${LTI}message_type`]: 'LtiResourceLinkRequest',
            [`${LTI}resource_link`]: { id: String(link) },
            [`${LTI}target_link_uri`]: state.links[link].url,
            'https://purl.imsglobal.org/spec/lti-ags/claim/endpoint': {
              lineitem: state.links[link].lineItem && `${url}/items/${link}${isCanvas ? '' : '?type_id=7'}`,
            },
            'https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice': {
              context_memberships_url: `${url}/members`,
            },
          };
    return {
      ...{ iss: issuer, aud: clientId, azp: isCanvas ? clientId : undefined, iat: now, exp: now + 60, nonce },
      ...{ sub: subOf(user), name: user.name, email: user.email },
      [`${LTI}version`]: '1.3.0',
      [`${LTI}deployment_id`]: '7',
      [`${LTI}roles`]: user.roles,
      [`${LTI}context`]: { id: course, title: 'Programming <1>' },
      [`${LTI}custom`]: customOf(user),
      [`${LTI}lis`]: { person_sourcedid: user.sisId ?? null },
      ...message,
    };
  }

  const sign = async (claims: object, key?: CryptoKey | Uint8Array, alg = 'RS256') =>
    new SignJWT({ ...claims }).setProtectedHeader({ alg, kid: 'one' }).sign(key ?? (await keys).privateKey);

  const loginFields = (visit: Visit) => ({
    iss: issuer,
    client_id: clientId,
    login_hint: subOf(visit.user),
    lti_message_hint: JSON.stringify({ visit: visits.push(visit) - 1 }),
    target_link_uri: state.tool[TOOL].target_link_uri,
    ...(isCanvas && { lti_storage_target: 'post_message_forwarding' }),
  });

  async function fromTool(jwt: string, audience: string) {
    const toolKeys = createRemoteJWKSet(new URL(state.tool.jwks_uri));
    return (await jwtVerify(jwt, toolKeys, { issuer: clientId, audience, maxTokenAge: 300 })).payload;
  }

  const hasScope = (c: Context, scope: string) =>
    demand(state.tokens.get(c.req.header('Authorization'))?.includes(scope), 401, 'The token lacks this scope.');

  app.use(async (c, next) => (state.isDown ? c.text('Down for maintenance', 503) : next()));
  app.get('/keys', async (c) => c.json({ keys: [{ ...(await exportJWK((await keys).publicKey)), kid: 'one' }] }));
  app.get('/storage', (c) => c.html(STORAGE_FRAME));

  app.get('/configuration', (c) => {
    demand(!isCanvas || c.req.header('Authorization') === 'Bearer once', 401, 'No registration token.');
    const endpoints = { authorization_endpoint: `${url}/auth`, token_endpoint: `${url}/token` };
    return c.json({ issuer, ...endpoints, jwks_uri: `${url}/keys`, registration_endpoint: `${url}/registrations` });
  });

  app.post('/registrations', async (c) => {
    demand(c.req.header('Authorization') === 'Bearer once', 401, 'No registration token.');
    const tool = await c.req.json();
    demand(tool.token_endpoint_auth_method === 'private_key_jwt', 400, 'Wrong method.');
    demand(
      tool.response_types.includes('id_token') && tool.client_name && tool[TOOL].domain,
      400,
      'A field is missing.',
    );
    state.tool = tool;
    return c.json({ client_id: clientId });
  });

  const registrationQuery = `?${new URLSearchParams({ openid_configuration: `${url}/configuration`, registration_token: 'once' })}`;
  app.get('/admin', (c) =>
    c.html(
      html`<script>
          addEventListener(
            'message',
            ({ data }) =>
              data.subject === 'org.imsglobal.lti.close' && (document.body.textContent = 'Registration closed'),
          );
        </script>
        <iframe src="${c.req.query('address') + registrationQuery}"></iframe>`,
    ),
  );

  app.get('/course/:visit', (c) => {
    const storage = isCanvas ? '<iframe name="post_message_forwarding" src="/storage" hidden></iframe>' : '';
    const login = autoPost(state.tool.initiate_login_uri, loginFields(visits[Number(c.req.param('visit'))]), 'tool');
    return c.html(html`${raw(storage)}<iframe name="tool" width="1200" height="680"></iframe>${login}`);
  });

  app.get('/auth', async (c) => {
    const query = c.req.query();
    const visit = visits[JSON.parse(query.lti_message_hint).visit];
    const fixed = { scope: 'openid', response_type: 'id_token', response_mode: 'form_post', prompt: 'none' };
    for (const [name, value] of Object.entries({ ...fixed, client_id: clientId, login_hint: subOf(visit.user) }))
      demand(query[name] === value, 400, `Wrong ${name}.`);
    demand(state.tool.redirect_uris.includes(query.redirect_uri) && query.nonce, 400, 'Wrong redirect or nonce.');
    return c.html(
      autoPost(query.redirect_uri, { id_token: await sign(claimsOf(visit, query.nonce)), state: query.state }),
    );
  });

  app.post('/linked', async (c) => {
    const claims = await fromTool((await c.req.parseBody()).JWT as string, issuer);
    demand(claims[`${LTI}message_type`] === 'LtiDeepLinkingResponse' && claims.nonce, 400, 'Wrong message.');
    demand(claims[`${LTI}deployment_id`] === '7' && claims[`${LINKING}data`] === 'opaque', 400, 'Wrong request.');
    state.links.push(...(claims[`${LINKING}content_items`] as []));
    return c.html('The link is added.');
  });

  app.post('/token', async (c) => {
    const form = (await c.req.parseBody()) as Record<string, string>;
    const { sub, jti } = await fromTool(form.client_assertion, `${url}/token`);
    demand(
      form.grant_type === 'client_credentials' && form.client_assertion_type.endsWith(':jwt-bearer'),
      400,
      'Wrong grant.',
    );
    demand(sub === clientId && jti && !usedIds.has(jti), 400, 'Wrong assertion.');
    usedIds.add(jti);
    const asked = form.scope.split(' ');
    const granted = asked.filter((scope) => state.allowedScopes.includes(scope) && state.tool.scope.includes(scope));
    demand(!isCanvas || granted.length === asked.length, 400, 'invalid_scope');
    state.tokens.set(`Bearer ${jti}`, granted);
    return c.json({ access_token: jti, expires_in: 3600, scope: granted.join(' ') });
  });

  app.get('/members', (c) => {
    hasScope(c, ROSTER_SCOPE);
    demand(c.req.header('Accept') === 'application/vnd.ims.lti-nrps.v2.membershipcontainer+json', 400, 'Wrong type.');
    const { from = '0', rlid = '' } = c.req.query();
    const end = Number(from) + 2;
    if (end < members.length)
      c.header('Link', `<${url}/members>; rel="first",<${url}/members?rlid=${rlid}&from=${end}>; rel="next"`);
    const rows = members.slice(Number(from), end).map((user) => ({
      ...{ user_id: subOf(user), name: user.name, email: user.email, status: user.status ?? 'Active' },
      ...(isCanvas
        ? { roles: user.roles, message: rlid ? [{ [`${LTI}custom`]: customOf(user) }] : undefined }
        : {
            roles: user.roles.map((role) => role.split('#')[1]),
            ext_user_username: user.isAnonymous ? undefined : user.login,
          }),
    }));
    return c.json({ members: rows });
  });

  app.post('/items/:link/scores', async (c) => {
    const score = await c.req.json();
    const entry = { ...score, isAccepted: false };
    state.scores.push(entry);
    hasScope(c, SCORE_SCOPE);
    demand(c.req.header('Content-Type') === 'application/vnd.ims.lis.v1.score+json', 400, 'Wrong type.');
    demand(isCanvas || c.req.query('type_id') === '7', 403, 'No type_id.');
    demand(score.activityProgress && score.gradingProgress && score.timestamp, 400, 'A field is missing.');
    const isStudent = members.some((user) => subOf(user) === score.userId && user.roles.join().includes('Learner'));
    demand(isStudent, isCanvas ? 422 : 400, 'This user is not a student.');
    demand(!isCanvas || score.scoreGiven === undefined || score.scoreMaximum, 422, 'No scoreMaximum.');
    const link = Number(c.req.param('link'));
    const before = state.gradebook.get(`${link} ${score.userId}`) ?? { time: 0, submissions: 0 };
    const time = isCanvas ? Date.parse(score.timestamp) : Math.floor(Date.parse(score.timestamp) / 1000);
    demand(isCanvas ? time >= before.time : time > before.time, isCanvas ? 400 : 409, 'The timestamp is too early.');
    const counts =
      ['FullyGraded', isCanvas && 'PendingManual'].includes(score.gradingProgress) && 'scoreGiven' in score;
    const isNew = score['https://canvas.instructure.com/lti/submission']?.new_submission ?? true;
    state.gradebook.set(`${link} ${score.userId}`, {
      mark: counts ? (score.scoreGiven * state.links[link].lineItem.scoreMaximum) / (score.scoreMaximum ?? 1) : null,
      time,
      submissions: before.submissions + Number(isNew),
    });
    entry.isAccepted = true;
    return state.losesAnswers ? new Promise<never>(() => {}) : c.json({});
  });

  /** The requests that the tool's pages make in a launch, for tests that need no browser. */
  async function beginLaunch(visit: Visit, fields = {}) {
    const body = new URLSearchParams({ ...loginFields(visit), ...fields });
    const login = await stepIn(await fetch(state.tool.initiate_login_uri, { method: 'POST', body }));
    const claims = login.next && claimsOf(visit, new URL(login.next).searchParams.get('nonce'));
    const finish = async (changes = {}) => {
      const sent = { state: login.state, secret: login.secret, idToken: await sign(claims), ...changes };
      const response = await fetch(new URL('session', state.tool.initiate_login_uri), {
        method: 'POST',
        body: JSON.stringify(sent),
      });
      return { status: response.status, ...(await response.json()) };
    };
    return { login, claims, finish };
  }

  const launch = async (visit: Visit) => (await beginLaunch(visit)).finish();

  return Object.assign(state, {
    url,
    members,
    registrationQuery,
    registration: { issuer, clientId, authUrl: `${url}/auth`, tokenUrl: `${url}/token`, keysUrl: `${url}/keys` },
    sign,
    beginLaunch,
    launch,
    pageOf: (visit: Visit) => `${url}/course/${visits.push(visit) - 1}`,
    gradeOf: (user: User, link = 0) => state.gradebook.get(`${link} ${subOf(user)}`),
    scoresOf: (user: User) => state.scores.filter(({ userId }) => userId === subOf(user)),
    /** Launches the first link, and gives a client with that session. */
    async enter(user: User) {
      const { token, error } = await launch({ user, link: 0 });
      if (error) throw new Error(error);
      return client(new URL(state.tool.jwks_uri).origin, token);
    },
    /** Registers the site, connects the course `c1`, and adds a link to the assignment `work`. */
    async connectTo(site: StartedSite) {
      await fetch((await site.staff.succeed('POST', 'lti/registration')).address + registrationQuery);
      const { code } = await launch({ user: teacher('t1') });
      await site.staff.succeed('POST', 'lti/courses', { code });
      const { ticket } = await launch({ user: teacher('t1') });
      const choice = await fetch(`${site.url}/lti/choice`, {
        method: 'POST',
        body: JSON.stringify({ ticket, assignment: 'work' }),
      });
      const { action, jwt } = await choice.json();
      await fetch(action, { method: 'POST', body: new URLSearchParams({ JWT: jwt }) });
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  });
}

export type StandIn = Awaited<ReturnType<typeof startPlatform>>;
