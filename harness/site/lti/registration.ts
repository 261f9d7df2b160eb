// What a platform must know of the site, and dynamic registration, by which the two exchange their addresses.
import * as v from 'valibot';
import { digestOfBytes } from '../../files/digest.js';
import { messageOf } from '../../model/problem.js';
import { SITE_LIMITS } from '../limits.js';
import { refusal } from '../refusal.js';
import type { Site } from '../site.js';
import { AddressSchema, CUSTOM_PARAMETERS, IdSchema, SCOPES } from './claims.js';
import { randomSecret } from './logins.js';
import type { Platforms } from './platforms.js';
import { jsonOf, type Services } from './services.js';

const SETTING = 'lti-registration';

const ConfigurationSchema = v.object({
  issuer: IdSchema,
  authorization_endpoint: AddressSchema,
  token_endpoint: AddressSchema,
  jwks_uri: AddressSchema,
  registration_endpoint: AddressSchema,
});

/** For an administrator who registers the site by hand. */
export function toolSettings(url: string): [string, string][] {
  const parameters = Object.entries(CUSTOM_PARAMETERS).map((pair) => pair.join('='));
  return [
    ['Tool, redirect and deep linking address', `${url}/lti/launch`],
    ['Login address', `${url}/lti/login`],
    ['Public keys', `${url}/lti/keys`],
    ['Custom parameters', parameters.join('\n')],
  ];
}

function toolConfiguration({ url, catalog }: Site): object {
  const name = catalog.course.title ? `Seedmark: ${catalog.course.title}` : 'Seedmark';
  const target_link_uri = `${url}/lti/launch`;
  const placements = ['assignment_selection', 'link_selection'].map(
    (one) => `https://canvas.instructure.com/lti/${one}`,
  );
  return {
    application_type: 'web',
    client_name: name,
    response_types: ['id_token'],
    grant_types: ['client_credentials', 'implicit'],
    token_endpoint_auth_method: 'private_key_jwt',
    initiate_login_uri: `${url}/lti/login`,
    redirect_uris: [target_link_uri],
    jwks_uri: `${url}/lti/keys`,
    scope: Object.values(SCOPES).join(' '),
    'https://purl.imsglobal.org/spec/lti-tool-configuration': {
      domain: new URL(url).host,
      target_link_uri,
      custom_parameters: CUSTOM_PARAMETERS,
      claims: ['iss', 'sub', 'name', 'email'],
      messages: [{ type: 'LtiDeepLinkingRequest', target_link_uri, label: name, placements }],
      'https://canvas.instructure.com/lti/privacy_level': 'public',
    },
  };
}

export class DynamicRegistration {
  constructor(
    private readonly site: Site,
    private readonly platforms: Platforms,
    private readonly services: Services,
  ) {}

  /** An address that registers one platform. It takes the place of any earlier one. */
  newAddress(): string {
    const key = randomSecret();
    this.site.database.setSetting(SETTING, `${digestOfBytes(key)} ${Date.now() + SITE_LIMITS.lti.registrationMs}`);
    return `${this.site.url}/lti/register/${key}`;
  }

  /** The key is checked first, so a stranger cannot make the site fetch an address. */
  async register(key: string, query: Record<string, string>): Promise<void> {
    const { database } = this.site;
    const [hash, endsAt] = database.setting(SETTING)?.split(' ') ?? [];
    if (hash !== digestOfBytes(key) || Number(endsAt) < Date.now())
      throw refusal(403, "This registration address has been used or is too old. Ask the site's staff for a new one.");
    const { openid_configuration: address, registration_token: token } = query;
    if (!v.is(AddressSchema, address))
      throw refusal(
        400,
        'Paste this address into the dynamic registration of a platform that uses https. Do not open it yourself.',
      );
    try {
      const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
      const platform = await jsonOf(await this.services.request(address, { headers }), ConfigurationSchema);
      const response = await this.services.request(platform.registration_endpoint, {
        method: 'POST',
        headers: { ...headers, 'Content-Type': 'application/json' },
        body: JSON.stringify(toolConfiguration(this.site)),
      });
      this.platforms.add({
        issuer: platform.issuer,
        clientId: (await jsonOf(response, v.object({ client_id: IdSchema }))).client_id,
        authUrl: platform.authorization_endpoint,
        tokenUrl: platform.token_endpoint,
        keysUrl: platform.jwks_uri,
      });
    } catch (error) {
      throw refusal(424, `The registration failed, and you can try the same address again. ${messageOf(error)}`);
    }
    database.setSetting(SETTING, '');
  }
}
