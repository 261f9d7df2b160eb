// Serves a driver's page, and passes its calls on to the solution.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { builtFile } from '../../files/built-file.js';
import { mediaTypeOf } from '../../model/media-type.js';
import { findFile } from '../../model/resolve-import.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import { outputOf } from '../driver.js';
import type { GameScreen } from '../game.js';
import type { PlaySession } from '../session.js';
import { Games, isPageOrder } from './games.js';
import { type HttpReply, type LocalServer, redirectTo, serveLocally } from './local-server.js';
import { BRIDGE_PATHS, type PageAnswer } from './messages.js';

/** The bridge must come before the page's own scripts, and after the doctype. */
function withBridge(html: string): string {
  const opening = [/<head(\s[^>]*)?>/i, /<!doctype[^>]*>/i].find((tag) => tag.test(html)) ?? /^/;
  return html.replace(opening, `$&<script src="${BRIDGE_PATHS.script}"></script>`);
}

/** Returns a function that finds the resource at a URL's path. As in TypeScript, `view.js` means `view.ts`. */
async function buildSite({ driver, compiler }: PlaySession): Promise<(path: string) => HttpReply | undefined> {
  const resourceOf = async (file: SourceFile): Promise<HttpReply> => {
    const type = mediaTypeOf(file.path);
    if (isCodeFile(file.path)) return { type, body: outputOf(driver, await compiler.run('compileDriverScript', file)) };
    return { type, body: file.path === driver.entry ? withBridge(file.text) : file.text };
  };
  const files = [...driver.support, ...driver.files].filter(({ path }) => !/\.d\.[cm]?ts$/.test(path));
  const resources = new Map<string, HttpReply>();
  for (const file of files) resources.set(file.path, await resourceOf(file));
  resources.set(BRIDGE_PATHS.script.slice(1), {
    type: mediaTypeOf(BRIDGE_PATHS.script),
    body: await readFile(builtFile('browser/bridge.browser.js'), 'utf8'),
  });
  return (path) => resources.get(findFile(path.slice(1), [...resources.keys()]) ?? '');
}

const LONGEST_ORDER = 1_000_000;

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const json = (answer: PageAnswer, status?: number): HttpReply => ({
  status,
  type: 'application/json',
  body: JSON.stringify(answer),
});
const refusal = (status: number, problem: string): HttpReply => json({ problem }, status);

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

export async function servePage(session: PlaySession, screen: GameScreen, port: number): Promise<LocalServer> {
  // A wrong path is the caller's mistake, and is better said at the terminal than on the page.
  const [site] = await Promise.all([buildSite(session), session.readSolution()]);
  const games = new Games(session, screen);
  const replyTo = async (path: string, request: IncomingMessage): Promise<HttpReply> => {
    if (request.method === 'POST') return replyToBridge(path, request, games);
    if (path === '/') return redirectTo(session.driver.entry);
    return site(path) ?? refusal(404, 'There is nothing at this address.');
  };
  return serveLocally({ port, policy: POLICY, replyTo, refusal });
}
