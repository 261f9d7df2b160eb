import { InputError } from '../../model/problem.js';
import { seedmarkVersion } from '../../files/version.js';
import { Api, Refusal, type Patience, type Reply, type Transport } from './api.js';
import { readEvent } from './github-event.js';
import type { Comment, Destination, Environment, Platform, Session, Thread } from './platform.js';
import { checkedAddress, hostsOf, required, tokenIn } from './variables.js';

const REPOSITORY = /^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/;
const ACTIONS_BOT = 'github-actions[bot]';

const ADVICE = {
  401: 'The token in GITHUB_TOKEN is wrong or has expired. Give a new one.',
  403: 'The token needs "pull-requests: write" to comment on a pull request, and "contents: write" on a commit.',
  404: 'Check the repository and the number, and that the token may see the repository.',
};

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
    connect: (patience) => connect(env, address, patience),
  };
}

function here(env: Environment, request: number | undefined): Destination {
  const repository = required(env, 'GITHUB_REPOSITORY', 'Set it to owner/name, or give --roster.');
  if (!REPOSITORY.test(repository)) throw new InputError('GITHUB_REPOSITORY must have the form owner/name.');
  if (request !== undefined) return { repository, request };
  if (/^[\da-f]+$/i.test(env.GITHUB_SHA ?? '')) return { repository, commit: env.GITHUB_SHA };
  throw new InputError('There is no pull request or commit to comment on. Give --pr, or set GITHUB_SHA.');
}

async function connect(env: Environment, address: string, patience: Patience): Promise<Session> {
  const token = tokenIn(env, 'GITHUB_TOKEN', 'Set it to a token that may comment, or try --dry-run.');
  const api = new Api({ name: 'GitHub', address, token, transport: await octokit(token), advice: ADVICE, ...patience });
  let login: Promise<string> | undefined;
  return {
    api,
    thread: (destination) => Promise.resolve(threadAt(api, destination)),
    isOurs: async ({ user }: Comment) => user?.login === (await (login ??= ownLogin(api, env))),
    isPublic: async (repository) =>
      (await api.ask<{ private?: boolean }>({ method: 'GET', url: `/repos/${repository}` }))?.private === false,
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
    request({ method, url, headers, ...body, request: { signal, redirect: 'manual' } }).catch(
      (error: { response?: Reply; cause?: unknown }) => error.response ?? Promise.reject(error.cause ?? error),
    );
}

/** An app's token, such as that of Actions, may not ask for /user. GraphQL tells it its name. */
async function ownLogin(api: Api, { GITHUB_GRAPHQL_URL: graphql }: Environment): Promise<string> {
  const user = await api.ask<{ login?: string }>({ method: 'GET', url: '/user' });
  if (user?.login || !graphql) return user?.login ?? ACTIONS_BOT;
  const question = { method: 'POST', url: graphql, body: { query: '{ viewer { login } }' } } as const;
  const app = (await api.ask<{ data?: { viewer?: { login?: string } } }>(question))?.data?.viewer?.login;
  return app?.replace(/(\[bot\])?$/, '[bot]') ?? ACTIONS_BOT;
}

function threadAt(api: Api, { repository, request, commit }: Destination): Thread {
  const base = `/repos/${repository}`;
  if (request !== undefined) {
    const listPath = `${base}/issues/${request}/comments`;
    const createPath = (): Promise<string> => Promise.resolve(listPath);
    return { listPath, createPath, update: (id) => ({ method: 'PATCH', url: `${base}/issues/comments/${id}` }) };
  }
  return {
    // A student may push between two runs, so our comment is looked for on all of their commits.
    listPath: commit === undefined ? `${base}/comments` : `${base}/commits/${commit}/comments`,
    createPath: async () => `${base}/commits/${commit ?? (await latestCommit(api, base))}/comments`,
    update: (id) => ({ method: 'PATCH', url: `${base}/comments/${id}` }),
  };
}

async function latestCommit(api: Api, base: string): Promise<string> {
  const commits = await api.send<{ sha?: string }[]>({ method: 'GET', url: `${base}/commits?per_page=1` });
  if (!commits[0]?.sha) throw new Refusal('The repository has no commit to comment on.', 409);
  return commits[0].sha;
}
