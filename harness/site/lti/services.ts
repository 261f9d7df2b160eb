// The requests that the site makes of a platform. Every error has a message for staff to read.
import * as v from 'valibot';
import { messageOf } from '../../model/problem.js';
import { MINUTE } from '../../model/time.js';
import { SITE_LIMITS } from '../limits.js';
import { describeIssue, type PlatformUser, RosterPageSchema, SCOPES } from './claims.js';
import type { Platform } from './platforms.js';
import type { ToolKey } from './tool-key.js';

const TokenSchema = v.object({
  access_token: v.string(),
  expires_in: v.optional(v.number(), 3_600),
  scope: v.optional(v.string()),
});

interface PlatformRequest extends RequestInit {
  headers?: Record<string, string>;
}

export async function jsonOf<Schema extends v.GenericSchema>(
  response: Response,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const parsed = v.safeParse(schema, await response.json().catch(() => undefined), { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw new Error(`The answer of ${new URL(response.url).host} cannot be read (${describeIssue(parsed.issues)}).`);
}

export class Services {
  /** Access tokens, by platform and scope. */
  private readonly tokens = new Map<string, { token: string; endsAt: number }>();

  constructor(
    private readonly key: ToolKey,
    private readonly stopping: AbortSignal,
  ) {}

  /** Gives the response only if it reports success. A redirect is not followed, so no token goes astray. */
  async request(address: string | URL, init: PlatformRequest): Promise<Response> {
    const { host } = new URL(address);
    const signal = AbortSignal.timeout(SITE_LIMITS.lti.requestMs);
    const headers = { 'User-Agent': 'Seedmark', Accept: 'application/json', ...init.headers };
    const response = await fetch(address, { ...init, headers, signal, redirect: 'manual' }).catch((error: Error) => {
      throw new Error(`${host} cannot be reached: ${messageOf(error.cause ?? error)}.`);
    });
    this.stopping.throwIfAborted();
    if (response.ok) return response;
    const text = (await response.text()).replace(/\s+/g, ' ').slice(0, 300);
    throw new Error(`${host} answered ${response.status}: ${text || response.statusText}`);
  }

  async postScore(platform: Platform, lineItem: string, score: object): Promise<void> {
    // Moodle's address has a query, which must stay at the end.
    const address = new URL(lineItem);
    address.pathname = address.pathname.replace(/\/?$/, '/scores');
    const response = await this.withToken(platform, SCOPES.score, address, {
      method: 'POST',
      headers: { 'Content-Type': 'application/vnd.ims.lis.v1.score+json' },
      body: JSON.stringify(score),
    });
    await response.body?.cancel();
  }

  /** Those who can open one link. Only when it is asked about a link does Canvas give their logins. */
  async roster(platform: Platform, rosterUrl: string, link: string): Promise<PlatformUser[]> {
    const first = new URL(rosterUrl);
    first.searchParams.set('rlid', link);
    const headers = { Accept: 'application/vnd.ims.lti-nrps.v2.membershipcontainer+json' };
    const pages: PlatformUser[][] = [];
    for (let page = first; pages.length < SITE_LIMITS.lti.rosterPages;) {
      const response = await this.withToken(platform, SCOPES.roster, page, { headers });
      pages.push(await jsonOf(response, RosterPageSchema));
      const next = /<([^>]+)>\s*;\s*rel="?next\b/.exec(response.headers.get('Link') ?? '')?.[1];
      if (next === undefined) return pages.flat();
      page = new URL(next, page);
      if (page.origin !== first.origin) throw new Error(`The roster goes on at another site, ${page.origin}.`);
    }
    throw new Error(`The roster has more than ${pages.length} pages.`);
  }

  private async withToken(platform: Platform, scope: string, address: URL, init: PlatformRequest): Promise<Response> {
    const name = `${platform.id} ${scope}`;
    const known = this.tokens.get(name);
    const access = known && known.endsAt > Date.now() ? known : await this.newToken(platform, scope);
    // The platform may have withdrawn the token, so it is kept only if it works.
    this.tokens.delete(name);
    const headers = { ...init.headers, Authorization: `Bearer ${access.token}` };
    const response = await this.request(address, { ...init, headers });
    this.tokens.set(name, access);
    return response;
  }

  private async newToken({ clientId, tokenUrl }: Platform, scope: string): Promise<{ token: string; endsAt: number }> {
    const body = new URLSearchParams({
      grant_type: 'client_credentials',
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: await this.key.sign({ iss: clientId, sub: clientId, aud: tokenUrl }),
      scope,
    });
    const granted = await jsonOf(await this.request(tokenUrl, { method: 'POST', body }), TokenSchema);
    if (granted.scope?.split(' ').includes(scope) === false)
      throw new Error(`The platform does not allow ${scope}. Ask its administrator to turn that service on.`);
    return { token: granted.access_token, endsAt: Date.now() + granted.expires_in * 1000 - MINUTE };
  }
}
