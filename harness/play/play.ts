import { type PlayDependencies, openSession, type SessionOptions } from './session.js';
import { playAtTerminal, screenOf, type TerminalStreams } from './terminal.js';

export interface PlayOptions extends SessionOptions {
  /** Where a page is served. By default, any free port. */
  port?: number;
  /** By default, the process's own. */
  streams?: TerminalStreams;
}

/** A terminal's game has already ended, and `problem` says why if it ended early. A page is served until it is closed. */
export type Played = { kind: 'terminal'; problem?: string } | { kind: 'page'; url: string; close(): Promise<void> };

export async function playAssignment(options: PlayOptions, dependencies: PlayDependencies): Promise<Played> {
  const { port = 0, streams = { input: process.stdin, output: process.stdout, errors: process.stderr } } = options;
  const session = await openSession(options, dependencies);
  let isServing = false;
  try {
    const { kind } = session.driver;
    if (kind === 'terminal' || kind === 'program')
      return { kind: 'terminal', problem: await playAtTerminal(session, streams) };
    const serve =
      kind === 'page'
        ? (await import('./page/server.js')).servePage
        : (await import('./page/own-page.js')).serveOwnPage;
    const server = await serve(session, screenOf(streams), port);
    isServing = true;
    return { kind: 'page', url: server.url, close: () => (server.close(), session.close()) };
  } finally {
    if (!isServing) await session.close();
  }
}
