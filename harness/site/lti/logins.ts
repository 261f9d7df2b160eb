// The OpenID Connect login that comes before every launch, and the checks of the launch that answers it.
import { randomBytes } from 'node:crypto';
import { createRemoteJWKSet, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from 'jose';
import * as v from 'valibot';
import { LruMap } from '../../model/lru-map.js';
import { messageOf } from '../../model/problem.js';
import { SITE_LIMITS } from '../limits.js';
import { refusal } from '../refusal.js';
import type { LtiStep, PlatformStorage } from './api.js';
import { describeIssue, type Launch, LaunchSchema } from './claims.js';
import type { Platform, Platforms } from './platforms.js';
import { ALGORITHM } from './tool-key.js';

const { waiting, loginMs, clockSkewMs, requestMs } = SITE_LIMITS.lti;

interface Login {
  platform: number;
  nonce: string;
  /** Only the browser that began the login has it. The state is no secret, since it travels in addresses. */
  secret: string;
  storage?: PlatformStorage;
  endsAt: number;
}

export const randomSecret = (): string => randomBytes(24).toString('hex');

function refuse(cause: string): never {
  throw refusal(403, `The launch was refused: ${cause}. Open it again from your course.`);
}

export class Logins {
  private readonly byState = new LruMap<string, Login>(waiting);
  private readonly keySets = new Map<string, JWTVerifyGetKey>();

  constructor(
    private readonly platforms: Platforms,
    private readonly siteUrl: string,
  ) {}

  begin(fields: Record<string, string>): LtiStep {
    const { iss, client_id, login_hint, lti_message_hint, lti_storage_target } = fields;
    if (!iss || !login_hint)
      throw refusal(400, 'This address is for a learning platform. Open Seedmark from your course.');
    // All hosted Canvas schools share one issuer.
    const [platform, another] = this.platforms
      .all()
      .filter(({ issuer, clientId }) => issuer === iss && clientId === (client_id ?? clientId));
    if (!platform || another)
      throw refusal(
        403,
        `This site has no registration for ${iss} with the client id ${client_id ?? '(none)'}. Tell your instructor.`,
      );

    const [state, nonce, secret] = [randomSecret(), randomSecret(), randomSecret()];
    const next = new URL(platform.authUrl);
    const storage = lti_storage_target ? { frame: lti_storage_target, origin: next.origin } : undefined;
    this.byState.set(state, { platform: platform.id, nonce, secret, storage, endsAt: Date.now() + loginMs });
    const query = {
      scope: 'openid',
      response_type: 'id_token',
      response_mode: 'form_post',
      prompt: 'none',
      client_id: platform.clientId,
      redirect_uri: `${this.siteUrl}/lti/launch`,
      login_hint,
      lti_message_hint,
      state,
      nonce,
    };
    for (const [name, value] of Object.entries(query)) if (value !== undefined) next.searchParams.set(name, value);
    const again = `${this.siteUrl}/lti/login?${new URLSearchParams(fields).toString()}`;
    return { step: 'login', state, secret, storage, next: next.href, again };
  }

  storageOf(state: string): PlatformStorage | undefined {
    return this.byState.get(state)?.storage;
  }

  /** A login is ended by its first answer, right or wrong, so neither its state nor its nonce can be used twice. */
  async finish(state: string, secret: string, idToken: string): Promise<{ platform: Platform; launch: Launch }> {
    const login = this.byState.get(state);
    this.byState.delete(state);
    const platform = login && this.platforms.find(login.platform);
    if (!platform || login.endsAt < Date.now()) refuse('its state is unknown, used or too old');
    if (secret !== login.secret) refuse('it did not begin in this browser');

    const claims = await this.verify(idToken, platform);
    if (claims.nonce !== login.nonce) refuse('its nonce belongs to another login');
    const party = claims.azp ?? ([claims.aud].flat().length === 1 ? platform.clientId : undefined);
    if (party !== platform.clientId) refuse('its authorised party (azp) is not this tool');
    const parsed = v.safeParse(LaunchSchema, claims, { abortEarly: true });
    if (!parsed.success) refuse(describeIssue(parsed.issues));
    const { message } = parsed.output;
    if ('link' in message && new URL(message.link.target).origin !== this.siteUrl) refuse('its target is another site');
    return { platform, launch: parsed.output };
  }

  private async verify(idToken: string, { issuer, clientId, keysUrl }: Platform): Promise<JWTPayload> {
    if (!this.keySets.has(keysUrl))
      this.keySets.set(keysUrl, createRemoteJWKSet(new URL(keysUrl), { timeoutDuration: requestMs }));
    const { payload } = await jwtVerify(idToken, this.keySets.get(keysUrl)!, {
      algorithms: [ALGORITHM],
      issuer,
      audience: clientId,
      requiredClaims: ['exp'],
      maxTokenAge: loginMs / 1000,
      clockTolerance: clockSkewMs / 1000,
    }).catch((error: unknown) => refuse(`its token could not be verified (${messageOf(error)})`));
    return payload;
  }
}
