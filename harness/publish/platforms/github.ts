import { readFileSync } from 'node:fs';
import { seedmarkVersion } from '../../files/version.js';
import { InputError } from '../../model/problem.js';
import { Api, RefusedRequest, type ApiRequest, type ApiResponse, type RetryOptions, type Transport } from './api.js';
import { checkedAddress, hostsOf, required, tokenIn, type Environment } from './environment.js';
import type { Destination, Platform, PlatformClient, Thread } from './platform.js';

const REPOSITORY = /^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/;
const ACTIONS_BOT = 'github-actions[bot]';

const ADVICE: Partial<Record<number, string>> = {
  401: 'The token in GITHUB_TOKEN is wrong or has expired. Give a new one.',
  403: 'The token needs "pull-requests: write" to comment on a pull request.',
  404: 'Check the repository and the number, and that the token may see the repository.',
};

/** GitHub answers alike where the token may not comment on a commit, and where nobody may. */
const COMMIT_ADVICE =
  'Either the token lacks "contents: write", or comments on commits are switched off in the settings of the ' +
  'repository or its organisation. Change that, or post to a pull request with --pr.';

function advice(status: number, { method, url }: ApiRequest): string | undefined {
  const isOnCommit = method !== undefined && !/\/issues\/(comments\/\d+|\d+\/comments)$/.test(url);
  return status === 403 && isOnCommit ? COMMIT_ADVICE : ADVICE[status];
}

export function github(env: Environment): Platform {
  const address = checkedAddress(env.GITHUB_API_URL || 'https://api.github.com', 'GITHUB_API_URL');
  const event = readEvent(env);
  return {
    name: 'GitHub',
    commentBytes: 65_536,
    hosts: hostsOf(address, env.GITHUB_SERVER_URL || 'https://github.com'),
    repositoryForm: REPOSITORY,
    checkout: env.GITHUB_WORKSPACE || undefined,
    isFork: event.isFork,
    here: (request) => here(env, request ?? event.request),
    connect: (retry) => connect(env, address, retry),
  };
}

function here(env: Environment, request: number | undefined): Destination {
  const repository = required(env, 'GITHUB_REPOSITORY', 'Set it to owner/name, or give --roster.');
  if (!REPOSITORY.test(repository)) throw new InputError('GITHUB_REPOSITORY must have the form owner/name.');
  if (request !== undefined) return { repository, request };
  if (/^[\da-f]+$/i.test(env.GITHUB_SHA ?? '')) return { repository, commit: env.GITHUB_SHA };
  throw new InputError('There is no pull request or commit to comment on. Give --pr, or set GITHUB_SHA.');
}

async function connect(env: Environment, address: string, retry: RetryOptions): Promise<PlatformClient> {
  const token = tokenIn(env, 'GITHUB_TOKEN', 'Set it to a token that may comment, or try --dry-run.');
  const api = new Api({ name: 'GitHub', address, token, transport: await octokit(token), advice, ...retry });
  let login: Promise<string> | undefined;
  return {
    api,
    thread: (destination) => Promise.resolve(threadAt(api, destination)),
    isOurs: async ({ user }) => user?.login === (await (login ??= ownLogin(api, env))),
    isPublic: async (repository) =>
      (await api.sendUnlessRefused<{ private?: boolean }>({ url: `/repos/${repository}` }))?.private === false,
  };
}

async function octokit(token: string): Promise<Transport> {
  const { request } = await import('@octokit/request');
  const headers = {
    authorization: `Bearer ${token}`,
    accept: 'application/vnd.github+json',
    'user-agent': `seedmark/${seedmarkVersion}`,
  };
  return ({ method, url, body }, signal) =>
    request({ method: method ?? 'GET', url, headers, ...body, request: { signal, redirect: 'manual' } }).catch(
      (error: { response?: ApiResponse; cause?: unknown }) => error.response ?? Promise.reject(error.cause ?? error),
    );
}

/** An app's token, such as that of Actions, may not ask for /user. GraphQL tells it its name. */
async function ownLogin(api: Api, { GITHUB_GRAPHQL_URL: graphql }: Environment): Promise<string> {
  const user = await api.sendUnlessRefused<{ login?: string }>({ url: '/user' });
  if (user?.login || !graphql) return user?.login ?? ACTIONS_BOT;
  const question = { method: 'POST', url: graphql, body: { query: '{ viewer { login } }' } } as const;
  const app = (await api.sendUnlessRefused<{ data?: { viewer?: { login?: string } } }>(question))?.data?.viewer?.login;
  return app?.replace(/(\[bot\])?$/, '[bot]') ?? ACTIONS_BOT;
}

function threadAt(api: Api, { repository, request, commit }: Destination): Thread {
  const base = `/repos/${repository}`;
  if (request !== undefined) {
    const listPath = `${base}/issues/${request}/comments`;
    return { listPath, update: (id) => ({ method: 'PATCH', url: `${base}/issues/comments/${id}` }) };
  }
  return {
    // A student may push between two runs, so our comment is looked for on all of their commits.
    listPath: commit === undefined ? `${base}/comments` : `${base}/commits/${commit}/comments`,
    createPath: async () => `${base}/commits/${commit ?? (await latestCommit(api, base))}/comments`,
    update: (id) => ({ method: 'PATCH', url: `${base}/comments/${id}` }),
  };
}

async function latestCommit(api: Api, base: string): Promise<string> {
  const commits = await api.send<{ sha?: string }[]>({ url: `${base}/commits?per_page=1` });
  if (!commits[0]?.sha) throw new RefusedRequest('The repository has no commit to comment on.', 409);
  return commits[0].sha;
}

interface EventPayload {
  pull_request?: { number?: number; head?: { repo?: { full_name?: string; fork?: boolean } | null } };
  issue?: { number?: number; pull_request?: object };
  workflow_run?: { pull_requests?: { number?: number }[] };
}

/** Reads the event that started the Actions job: its pull request, if any, and whether that comes from a fork. */
function readEvent(env: Environment): { request?: number; isFork: boolean } {
  const { pull_request: pull, issue, workflow_run: run } = readPayload(env.GITHUB_EVENT_PATH);
  const numbers = [
    pull?.number,
    issue?.pull_request && issue.number,
    run?.pull_requests?.[0]?.number,
    Number(/^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? '')?.[1]),
  ];
  const source = pull?.head?.repo;
  const isFork = source?.full_name ? source.full_name !== env.GITHUB_REPOSITORY : source?.fork === true;
  return { request: numbers.find(Number.isSafeInteger), isFork };
}

function readPayload(path: string | undefined): EventPayload {
  try {
    return (path && (JSON.parse(readFileSync(path, 'utf8')) as EventPayload | null)) || {};
  } catch {
    // A job in a container may not see the file. GITHUB_REF and GITHUB_SHA still say where to post.
    return {};
  }
}
