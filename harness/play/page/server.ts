// Serves a driver's page. Only this machine can connect, and other sites in its browser are refused.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { posix } from 'node:path';
import { builtFile } from '../../files/built-file.js';
import { InputError, messageOf } from '../../model/problem.js';
import { findFile } from '../../model/resolve-import.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import type { Driver } from '../driver.js';
import type { GameScreen } from '../game.js';
import type { PlaySession } from '../session.js';
import { Games, isPageOrder } from './games.js';
import { BRIDGE_PATHS, type PageAnswer } from './messages.js';

interface Resource {
  type: string;
  body: string;
}

const SCRIPT = 'text/javascript';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
};

/** The bridge must come before the page's own scripts, and after the doctype. */
function withBridge(html: string): string {
  const opening = [/<head(\s[^>]*)?>/i, /<!doctype[^>]*>/i].find((tag) => tag.test(html)) ?? /^/;
  return html.replace(opening, `$&<script src="${BRIDGE_PATHS.script}"></script>`);
}

/** Returns a function that finds the resource at a URL's path. As in TypeScript, `view.js` means `view.ts`. */
async function buildSite(driver: Driver): Promise<(path: string) => Resource | undefined> {
  const { compilePageScript } = await import('../compile-driver.js');
  const resourceOf = (file: SourceFile): Resource => {
    if (isCodeFile(file.path)) return { type: SCRIPT, body: compilePageScript(driver, file) };
    const type = TYPES[posix.extname(file.path).toLowerCase()] ?? 'text/plain';
    return { type, body: file.path === driver.entry ? withBridge(file.text) : file.text };
  };
  const files = [...driver.support, ...driver.files].filter(({ path }) => !/\.d\.[cm]?ts$/.test(path));
  const resources = new Map(files.map((file) => [file.path, resourceOf(file)]));
  resources.set(BRIDGE_PATHS.script.slice(1), {
    type: SCRIPT,
    body: await readFile(builtFile('browser/bridge.browser.js'), 'utf8'),
  });
  return (path) => resources.get(findFile(path.slice(1), [...resources.keys()]) ?? '');
}

const LOOPBACK = '127.0.0.1';
const LONGEST_ORDER = 1_000_000;

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

type HttpReply = Resource & { status?: number; location?: string };

const json = (answer: PageAnswer, status?: number): HttpReply => ({
  status,
  type: 'application/json',
  body: JSON.stringify(answer),
});
const refusal = (status: number, problem: string): HttpReply => json({ problem }, status);

/** Another name in Host means that a site has pointed its own domain at this machine. A POST always carries its Origin. */
function isFromOwnPage({ headers: { host = '', origin }, method }: IncomingMessage): boolean {
  const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
  return isLocal && (origin === `http://${host}` || (origin === undefined && method !== 'POST'));
}

/** Returns undefined for a body that is too long or is not JSON. */
async function bodyOf(request: IncomingMessage): Promise<unknown> {
  let text = '';
  for await (const chunk of request.setEncoding('utf8')) if (text.length <= LONGEST_ORDER) text += chunk as string;
  try {
    return text.length > LONGEST_ORDER ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function replyToBridge(path: string, request: IncomingMessage, games: Games): Promise<HttpReply> {
  if (path === BRIDGE_PATHS.open) return json(await games.start());
  if (path !== BRIDGE_PATHS.order) return refusal(404, 'There is nothing at this address.');
  const order = await bodyOf(request);
  return isPageOrder(order)
    ? json(await games.carryOut(order))
    : refusal(400, 'The page sent an order that is malformed, or longer than a million characters.');
}

function pathOf({ url = '' }: IncomingMessage): string {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ''));
  } catch {
    return '';
  }
}

function send(response: ServerResponse, { status = 200, type, body, location }: HttpReply): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8`, ...(location && { location }) });
  response.end(body);
}

async function listen(server: Server, port: number): Promise<number> {
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new InputError('The port must be a whole number up to 65535.');
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'another program is using it' : `the system reported ${error.code}`;
    throw new InputError(`Port ${port} cannot be used: ${cause}. Name another with --port, or leave that out.`);
  });
  return (server.address() as AddressInfo).port;
}

/** Port 0 takes any that is free. */
export async function servePage(
  session: PlaySession,
  screen: GameScreen,
  port: number,
): Promise<{ url: string; close(): void }> {
  // A wrong path is the caller's mistake, and is better said at the terminal than on the page.
  const [site] = await Promise.all([buildSite(session.driver), session.readSolution()]);
  const games = new Games(session, screen);
  const location = `/${session.driver.entry.split('/').map(encodeURIComponent).join('/')}`;
  const replyTo = async (request: IncomingMessage): Promise<HttpReply> => {
    if (!isFromOwnPage(request))
      return refusal(403, 'Only the page itself may ask. Open the address that Seedmark printed.');
    const path = pathOf(request);
    if (request.method === 'POST') return replyToBridge(path, request, games);
    if (path === '/') return { status: 302, location, type: 'text/plain', body: '' };
    return site(path) ?? refusal(404, 'There is nothing at this address.');
  };
  const server = createServer((request, response) => {
    void replyTo(request)
      .catch((error: unknown) => refusal(500, `Seedmark met a fault of its own: ${messageOf(error)}`))
      .then((reply) => send(response, reply));
  });
  return {
    url: `http://${LOOPBACK}:${await listen(server, port)}/`,
    close: () => server.close().closeAllConnections(),
  };
}
