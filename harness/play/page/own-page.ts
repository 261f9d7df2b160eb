// Serves a solution that is itself a page, with its TypeScript compiled as marking compiles it.
import type { IncomingMessage } from 'node:http';
import { contentOf, fileAt, siteFiles, studentSite } from '../../kinds/page/site.js';
import type { Site } from '../../kinds/page/types.js';
import { InputError } from '../../model/problem.js';
import { type GameScreen, problemText } from '../game.js';
import type { PlaySession } from '../session.js';
import { type HttpReply, type LocalServer, redirectTo, serveLocally } from './local-server.js';

/** As in marking, the page can load only its own files, and start no worker. */
const POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; worker-src 'none'; form-action 'self'";

const refusal = (status: number, problem: string): HttpReply => ({ status, type: 'text/plain', body: problem });

async function readSite({ driver, compiler, readSolution }: PlaySession): Promise<Site> {
  const sources = [...driver.files, ...(await readSolution()), ...driver.support];
  const site = studentSite(driver.entry, await siteFiles(sources, driver.compilerOptions, compiler));
  if (site) return site;
  throw new InputError(`There is no ${driver.entry} among the files. Name the folder that holds it.`);
}

export async function serveOwnPage(session: PlaySession, screen: GameScreen, port: number): Promise<LocalServer> {
  let site = await readSite(session);
  const replyTo = async (path: string, { headers }: IncomingMessage): Promise<HttpReply> => {
    if (path === '/') return redirectTo(site.entry);
    // Each load of the page reads the files again, so after an edit a reload is enough.
    if (headers['sec-fetch-dest'] === 'document') {
      try {
        site = await readSite(session);
      } catch (error) {
        if (error instanceof InputError) return refusal(404, error.problems.map(problemText).join('\n'));
        throw error;
      }
    }
    const file = fileAt(site, path.slice(1));
    if (!file) return refusal(404, 'There is nothing at this address.');
    if (file.syntaxError !== undefined) {
      const place = { file: file.path, line: file.lines?.[0] };
      screen.note(problemText({ place, message: `Syntax error: ${file.syntaxError}` }));
    }
    return contentOf(file, headers['sec-fetch-dest'] === 'script');
  };
  return serveLocally({ port, policy: POLICY, replyTo, refusal });
}
