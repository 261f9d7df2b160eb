// The site's own key pair, which signs what it sends to a platform. It is made on first use and kept in the database.
import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, type JSONWebKeySet, type JWK, type JWTPayload, SignJWT } from 'jose';
import type { Database } from '../database.js';

export const ALGORITHM = 'RS256';
const SETTING = 'lti-key';

export class ToolKey {
  private key?: Promise<JWK>;

  constructor(private readonly database: Database) {}

  async publicKeys(): Promise<JSONWebKeySet> {
    const { kty, n, e, kid } = await this.privateKey();
    return { keys: [{ kty, n, e, kid, alg: ALGORITHM, use: 'sig' }] };
  }

  async sign(claims: JWTPayload): Promise<string> {
    const key = await this.privateKey();
    return new SignJWT(claims)
      .setProtectedHeader({ alg: ALGORITHM, typ: 'JWT', kid: key.kid })
      .setJti(randomUUID())
      .setIssuedAt()
      .setExpirationTime('5m')
      .sign(key);
  }

  private privateKey(): Promise<JWK> {
    return (this.key ??= this.readOrMake());
  }

  private async readOrMake(): Promise<JWK> {
    const stored = this.database.setting(SETTING);
    if (stored !== undefined) return JSON.parse(stored) as JWK;
    const { privateKey } = await generateKeyPair(ALGORITHM, { extractable: true });
    const key = { ...(await exportJWK(privateKey)), kid: randomUUID() };
    this.database.setSetting(SETTING, JSON.stringify(key));
    return key;
  }
}
