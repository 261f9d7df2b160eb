// The names that LTI 1.3 defines, and what the site reads from a launch and from a roster.
import * as v from 'valibot';
import type { Member } from '../people.js';

export const LTI_VERSION = '1.3.0';
export const CLAIM = 'https://purl.imsglobal.org/spec/lti/claim/';
export const DEEP_LINKING_CLAIM = 'https://purl.imsglobal.org/spec/lti-dl/claim/';

export const SCOPES = {
  score: 'https://purl.imsglobal.org/spec/lti-ags/scope/score',
  roster: 'https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly',
};

/** The platform fills these in. A student cannot edit either, unlike an e-mail address or Moodle's "ID number". */
export const CUSTOM_PARAMETERS = { login: '$User.username', sis_id: '$Canvas.user.sisSourceId' };

/** Tokens and marks go to these addresses, so only one on this machine may lack TLS. */
export const AddressSchema = v.pipe(
  v.string(),
  v.trim(),
  v.check(
    (text) => URL.canParse(text) && /^(https:\/\/|http:\/\/(localhost|127\.0\.0\.1)[:/])/.test(new URL(text).href),
    'Give a whole address that starts with https://.',
  ),
);

export const IdSchema = v.pipe(v.string(), v.trim(), v.nonEmpty('Fill this in.'), v.maxLength(255));

/** A platform gives null or an empty text for what it does not share. */
const SharedSchema = v.pipe(
  v.nullish(v.string(), ''),
  v.transform((text) => text.trim() || undefined),
);

/** Each of LTI's claims is named by an address. This leaves only its last part. */
const ClaimsSchema = v.pipe(
  v.record(v.string(), v.unknown()),
  v.transform((claims) => {
    const prefix = /^https:\/\/purl\.imsglobal\.org\/spec\/lti(-\w+)?\/claim\//;
    return Object.fromEntries(Object.entries(claims).map(([name, value]) => [name.replace(prefix, ''), value]));
  }),
);

const CustomSchema = v.nullish(v.object({ login: SharedSchema, sis_id: SharedSchema }));

export interface PlatformUser {
  sub: string;
  name?: string;
  email?: string;
  /** Their login and student number, as far as the platform vouches for them. */
  ids: string[];
  /** It is absent for an observer, and for anyone else who neither learns nor teaches in the course. */
  role?: Member['role'];
}

/** Only a role in the course counts, and not one in the institution. Someone who has both roles is a student. */
function roleOf(roles: string[]): Member['role'] | undefined {
  const names = roles.map((role) => role.replace(/^http:\/\/purl\.imsglobal\.org\/vocab\/lis\/v2\/membership[#/]/, ''));
  const has = (wanted: string): boolean => names.some((name) => name.split('#')[0] === wanted);
  if (has('Learner')) return 'student';
  return has('Instructor') ? 'staff' : undefined;
}

/** A variable that the platform does not know comes back as it was written. */
function filledIn(...values: (string | undefined)[]): string[] {
  return [...new Set(values.filter((value) => value !== undefined).filter((value) => !value.startsWith('$')))];
}

const COMMON_CLAIMS = {
  sub: IdSchema,
  name: SharedSchema,
  email: SharedSchema,
  version: v.literal(LTI_VERSION),
  deployment_id: IdSchema,
  roles: v.array(v.string()),
  context: v.object({ id: IdSchema, title: SharedSchema }),
  custom: CustomSchema,
};

const DeepLinkingSchema = v.object({
  deep_link_return_url: AddressSchema,
  accept_types: v.union([v.array(v.string()), v.string()]),
  data: v.optional(v.unknown()),
});

export type DeepLinking = v.InferOutput<typeof DeepLinkingSchema>;

export interface ResourceLink {
  id: string;
  target: string;
  /** The address of the link's column in the gradebook. */
  lineItem?: string;
  rosterUrl?: string;
}

export interface Launch {
  user: PlatformUser;
  deployment: string;
  context: { id: string; title?: string };
  message: { link: ResourceLink } | { deepLinking: DeepLinking };
}

export const LaunchSchema = v.pipe(
  ClaimsSchema,
  v.variant('message_type', [
    v.object({
      ...COMMON_CLAIMS,
      message_type: v.literal('LtiResourceLinkRequest'),
      resource_link: v.object({ id: IdSchema }),
      target_link_uri: v.pipe(v.string(), v.url()),
      endpoint: v.nullish(v.object({ lineitem: v.nullish(AddressSchema) })),
      namesroleservice: v.nullish(v.object({ context_memberships_url: v.nullish(AddressSchema) })),
    }),
    v.object({
      ...COMMON_CLAIMS,
      message_type: v.literal('LtiDeepLinkingRequest'),
      deep_linking_settings: DeepLinkingSchema,
    }),
  ]),
  v.transform((claims): Launch => {
    const { sub, name, email, custom } = claims;
    return {
      user: { sub, name, email, ids: filledIn(custom?.login, custom?.sis_id), role: roleOf(claims.roles) },
      deployment: claims.deployment_id,
      context: claims.context,
      message:
        claims.message_type === 'LtiDeepLinkingRequest'
          ? { deepLinking: claims.deep_linking_settings }
          : {
              link: {
                id: claims.resource_link.id,
                target: claims.target_link_uri,
                lineItem: claims.endpoint?.lineitem ?? undefined,
                rosterUrl: claims.namesroleservice?.context_memberships_url ?? undefined,
              },
            },
    };
  }),
);

const RosterRowSchema = v.object({
  user_id: v.pipe(v.union([IdSchema, v.number()]), v.transform(String)),
  status: v.optional(v.string(), 'Active'),
  roles: v.array(v.string()),
  name: SharedSchema,
  email: SharedSchema,
  // Moodle gives the login here, and Canvas gives it among the claims that a launch would have.
  ext_user_username: SharedSchema,
  message: v.nullish(v.array(v.pipe(ClaimsSchema, v.object({ custom: CustomSchema })))),
});

/** The active members on one page of a roster. */
export const RosterPageSchema = v.pipe(
  v.object({ members: v.array(RosterRowSchema) }),
  v.transform(({ members }) =>
    members
      .filter(({ status }) => status === 'Active')
      .map(({ user_id, name, email, roles, ext_user_username, message }): PlatformUser => {
        const custom = message?.[0]?.custom;
        const ids = filledIn(ext_user_username, custom?.login, custom?.sis_id);
        return { sub: user_id, name, email, ids, role: roleOf(roles) };
      }),
  ),
);

/** Names the first field that does not fit its schema. */
export function describeIssue([issue]: [v.BaseIssue<unknown>, ...v.BaseIssue<unknown>[]]): string {
  const field = v.getDotPath(issue) ?? 'the whole';
  return `${field}: ${issue.input === undefined ? 'it is missing' : issue.message}`.slice(0, 300);
}
