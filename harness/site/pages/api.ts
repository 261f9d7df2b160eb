// Every request of the pages goes through this file.
import { launchHeaders, ltiStep, OPEN_AGAIN } from './lti/launch-session.js';

/** `status` is 0 if no answer came. The message is written for the person at the page. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

const UNREACHABLE = 'The site cannot be reached. Check your connection, and try again.';

/** Names the person whom the page shows. Tabs share the cookie, so it may since have become someone else's. */
const identity: Record<string, string> = {};

export function actAs(person: string): void {
  identity['X-Person'] = encodeURIComponent(person);
}

/** Joins the parts of a path, and escapes each. */
export function pathOf(...parts: (string | number)[]): string {
  return parts.map(encodeURIComponent).join('/');
}

async function fetchOk(address: string, init: RequestInit): Promise<Response> {
  const response = await fetch(address, { ...init, headers: { ...init.headers, ...launchHeaders() } }).catch(() => {
    throw new ApiError(0, UNREACHABLE);
  });
  if (response.ok) return response;
  if (ltiStep && response.status === 401) throw new ApiError(401, `You are no longer signed in. ${OPEN_AGAIN}`);
  // An error of a proxy has no JSON body.
  const { error = UNREACHABLE } = (await response.json().catch(() => ({}))) as { error?: string };
  throw new ApiError(response.status, error);
}

function asJson(body: unknown): RequestInit {
  return body === undefined ? {} : { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
}

/** `path` follows `/api/`. Use `request` if the answer is JSON. */
export function send(method: Method, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const { headers, ...content } = asJson(body);
  return fetchOk(`/api/${path}`, { method, signal, headers: { ...headers, ...identity }, ...content });
}

export async function request<Answer>(
  method: Method,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Answer> {
  const response = await send(method, path, body, signal);
  if (response.status === 204) return undefined as Answer;
  return response.json().catch(() => {
    throw new ApiError(0, UNREACHABLE);
  }) as Promise<Answer>;
}

/** A step of a launch, which comes before any session. */
export async function postToLti<Answer>(path: string, body: unknown): Promise<Answer> {
  return (await fetchOk(`/lti/${path}`, { method: 'POST', ...asJson(body) })).json() as Promise<Answer>;
}

/** Saves an answer of the API as a file. */
export async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await send('GET', path)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Exchanges the token of a personal link for a session. */
export async function signIn(token: string): Promise<void> {
  await fetchOk('/session', { method: 'POST', ...asJson({ token }) });
}

export async function signOut(): Promise<void> {
  await fetchOk('/session', { method: 'DELETE' });
}
