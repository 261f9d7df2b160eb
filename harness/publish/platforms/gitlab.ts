import { InputError } from '../../model/problem.js';
import { Api, RefusedRequest, type RetryOptions, type Transport } from './api.js';
import { checkedAddress, hostsOf, required, tokenIn, type Environment } from './environment.js';
import type { Destination, Platform, PlatformClient, Thread } from './platform.js';

const ADVICE: Partial<Record<number, string>> = {
  401: 'The token in GITLAB_TOKEN is wrong or has expired. It must be an access token: a job token cannot post.',
  403: 'The token needs the "api" scope, and at least the Reporter role in the project.',
  404: 'Check the project and the number, and that the token may see the project.',
};

export function gitlab(env: Environment): Platform {
  return {
    name: 'GitLab',
    commentBytes: 1_000_000,
    hosts: hostsOf(env.CI_API_V4_URL, env.CI_SERVER_URL || 'https://gitlab.com'),
    repositoryForm: /^\w[\w.-]*(\/\w[\w.-]*)+$/,
    path: env.CI_MERGE_REQUEST_PROJECT_PATH || env.CI_PROJECT_PATH || undefined,
    checkout: env.CI_PROJECT_DIR || undefined,
    here: (request) => here(env, request),
    connect: (retry) => Promise.resolve(connect(env, retry)),
  };
}

function here(env: Environment, given: number | undefined): Destination {
  // A fork's pipeline runs in the fork, and its merge request lies in the other project.
  const repository =
    env.CI_MERGE_REQUEST_PROJECT_ID ||
    env.CI_PROJECT_ID ||
    required(env, 'CI_PROJECT_PATH', 'Set it to group/project, or give --roster.');
  const ofBranch = env.CI_OPEN_MERGE_REQUESTS?.split(',').find((each) => each.startsWith(`${env.CI_PROJECT_PATH}!`));
  const request = given ?? Number(env.CI_MERGE_REQUEST_IID || ofBranch?.split('!')[1]);
  if (Number.isSafeInteger(request)) return { repository, request };
  throw new InputError('There is no merge request to comment on. Give --pr, or run this in a merge request pipeline.');
}

function connect(env: Environment, retry: RetryOptions): PlatformClient {
  // There is no default, which would send the token of a school's own GitLab to another.
  const given = required(env, 'CI_API_V4_URL', 'Set it to an address such as https://gitlab.com/api/v4.');
  const address = checkedAddress(given, 'CI_API_V4_URL');
  const token = tokenIn(env, 'GITLAB_TOKEN', 'Set it to an access token with the "api" scope, or try --dry-run.');
  const advice = (status: number): string | undefined => ADVICE[status];
  const api = new Api({ name: 'GitLab', address, token, transport: withToken(token), advice, ...retry });
  let user: Promise<{ id: number }> | undefined;
  return {
    api,
    thread: (destination) => threadAt(api, destination),
    isOurs: async ({ author }) => author?.id === (await (user ??= api.send({ url: '/user' }))).id,
    isPublic: async (repository) => {
      const project = await api.sendUnlessRefused<{ visibility?: string }>({ url: projectPath(repository) });
      // Every user of the site can read an internal project.
      return project?.visibility === 'public' || project?.visibility === 'internal';
    },
  };
}

function withToken(token: string): Transport {
  const headers = { 'private-token': token, 'content-type': 'application/json' };
  return async ({ method, url, body }, signal) => {
    const response = await fetch(url, { method, headers, body: JSON.stringify(body), redirect: 'manual', signal });
    const data: unknown = await response.json().catch(() => '');
    return { status: response.status, headers: Object.fromEntries(response.headers), data };
  };
}

function projectPath(repository: string): string {
  return `/projects/${encodeURIComponent(repository)}`;
}

async function threadAt(api: Api, { repository, request }: Destination): Promise<Thread> {
  const requests = `${projectPath(repository)}/merge_requests`;
  const newest = { url: `${requests}?state=opened&per_page=1` };
  const number = request ?? (await api.send<{ iid?: number }[]>(newest))[0]?.iid;
  if (number === undefined) throw new RefusedRequest('The project has no open merge request to comment on.', 404);
  const listPath = `${requests}/${number}/notes`;
  return { listPath, update: (id) => ({ method: 'PUT', url: `${listPath}/${id}` }) };
}
