// A loopback server that answers as GitHub and GitLab document, and an environment that leads only to it.
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { TestContext } from 'vitest';

export const TOKEN = 'the-secret-token';
export const BOT = 'github-actions[bot]';

export interface Stored {
  id: number;
  /** Such as `school/course/issues/7`, `school/course/commits/abc` or `42/merge_requests/7`. */
  thread: string;
  author: string;
  body: string;
}

interface Seen {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
}

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  data?: unknown;
}

/** Answers in the platform's place. `carryOut` does what the platform would have done. */
export type Interference = (request: Seen, carryOut: () => Answer) => Answer | 'hang up' | undefined;

/** The platforms' variables of whatever runs these tests, all unset. */
export const NO_PLATFORM = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^(GITHUB_|GITLAB_|CI_|RUNNER_|GH_)/.test(name))
    .map((name) => [name, undefined]),
);

export async function standIn({ onTestFinished }: TestContext) {
  const state = {
    comments: [] as Stored[],
    seen: [] as Seen[],
    /** Who the token is. A name that ends in `[bot]` is an app. */
    login: BOT,
    head: 'c0ffee1',
    interfere: (() => undefined) as Interference,
    add(thread: string, author: string, body: string) {
      state.comments.push({ id: state.comments.length + 1, thread, author, body });
      return state.comments.at(-1)!;
    },
    writes: () => state.seen.filter(({ method }) => method !== 'GET').map(({ method, path }) => `${method} ${path}`),
  };
  const idOf = (name: string) => [...name].reduce((sum, letter) => sum * 3 + letter.charCodeAt(0), 0);
  const shown = ({ id, author, body }: Stored) => ({ id, body, user: { login: author }, author: { id: idOf(author) } });
  const refuse = (status: number, message: string): Answer => ({ status, data: { message } });

  function page(items: Stored[], url: URL, isGitLab: boolean): Answer {
    const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
    const number = Number(url.searchParams.get('page') ?? 1);
    const all = isGitLab ? items.toReversed() : items;
    // GitLab drops from a page the notes that the reader may not see.
    const data = all.slice((number - 1) * size, number * size).filter(({ body }) => body !== 'internal');
    const next = isGitLab
      ? { 'x-next-page': `${number + 1}` }
      : { link: `<${origin}${url.pathname}?per_page=${size}&page=${number + 1}>; rel="next"` };
    return { status: 200, data: data.map(shown), headers: (number * size < all.length ? next : {}) as never };
  }

  function answer({ method, path, headers }: Seen, url: URL, body: string): Answer {
    const isGitLab = path.startsWith('/api/v4/');
    if (isGitLab ? headers['private-token'] !== TOKEN : headers.authorization !== `Bearer ${TOKEN}`) {
      return refuse(401, isGitLab ? '401 Unauthorized' : 'Bad credentials');
    }
    const route = `${method} ${path.replace(/^\/(api\/v4\/projects|repos|api\/v4)?\/?/, '')}`;
    if (route === 'GET user') {
      const isApp = !isGitLab && state.login.endsWith('[bot]');
      const data = { id: idOf(state.login), login: state.login };
      return isApp ? refuse(403, 'Resource not accessible by integration') : { status: 200, data };
    }
    if (route === 'POST graphql') return { status: 200, data: { data: { viewer: { login: state.login } } } };
    if (route.includes('gone')) return refuse(404, 'Not Found');
    if (body.length > (isGitLab ? 1_000_000 : 65_536)) return refuse(422, 'Body is too long');

    const edit = isGitLab
      ? /^PUT .*\/notes\/(\d+)$/.exec(route)
      : /^PATCH (.*?)(\/issues)?\/comments\/\d+$/.exec(route);
    if (edit) {
      const comment = state.comments[Number(route.split('/').at(-1)) - 1]!;
      if (!isGitLab && !comment.thread.startsWith(edit[1] + (edit[2] ?? '/commits'))) return refuse(404, 'Not Found');
      return { status: 200, data: shown(Object.assign(comment, { body })) };
    }
    const [, thread] = /^\w+ (.*)\/(?:comments|notes)$/.exec(route) ?? [];
    if (thread && method === 'POST') return { status: 201, data: shown(state.add(thread, state.login, body)) };
    if (thread) {
      const inThread = (each: Stored) => each.thread === thread || each.thread.startsWith(`${thread}/commits/`);
      return page(state.comments.filter(inThread), url, isGitLab);
    }
    if (route.endsWith('/commits')) return { status: 200, data: [{ sha: state.head }] };
    if (route.endsWith('/merge_requests')) return { status: 200, data: [{ iid: 3 }] };
    const isPublic = route.includes('public');
    return { status: 200, data: { private: !isPublic, visibility: isPublic ? 'public' : 'private' } };
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, origin);
    const seen = { method: request.method!, path: url.pathname, headers: request.headers };
    const { body = '' } = JSON.parse((await text(request)) || '{}');
    state.seen.push(seen);
    const carryOut = () => answer(seen, url, body);
    const reply = state.interfere(seen, carryOut) ?? carryOut();
    if (reply === 'hang up') return void request.socket.destroy();
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(reply.data));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const origin: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const env = {
    ...NO_PLATFORM,
    GITHUB_API_URL: origin,
    GITHUB_REPOSITORY: 'school/course',
    GITHUB_TOKEN: TOKEN,
    CI_API_V4_URL: `${origin}/api/v4`,
    CI_PROJECT_ID: '42',
    CI_PROJECT_PATH: 'school/course',
    GITLAB_TOKEN: TOKEN,
  };
  return Object.assign(state, { origin, env });
}

export type StandIn = Awaited<ReturnType<typeof standIn>>;

/** Interferes with the first requests of a method, one for each answer. */
export function atFirst(method: string, ...answers: (Answer | Interference)[]): Interference {
  return (request, carryOut) => {
    const next = request.method === method ? answers.shift() : undefined;
    return typeof next === 'function' ? next(request, carryOut) : next;
  };
}
