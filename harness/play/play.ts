import { type Borrowed, openSession, type SessionOptions } from './session.js';
import { playAtTerminal, screenOf, type Streams } from './terminal.js';

export interface PlayOptions extends SessionOptions {
  /** Where a page is served. By default, any free port. */
  port?: number;
  /** By default, the process's own. */
  streams?: Streams;
}

/** A terminal's game is over by now, and `problem` is what ended it early. A page is served until it is closed. */
export type Played = { kind: 'terminal'; problem?: string } | { kind: 'page'; url: string; close(): Promise<void> };

export async function playAssignment(options: PlayOptions, borrowed: Borrowed): Promise<Played> {
  const { port = 0, streams = { input: process.stdin, output: process.stdout, errors: process.stderr } } = options;
  const session = await openSession(options, borrowed);
  let isServing = false;
  try {
    if (session.driver.kind !== 'page') return { kind: 'terminal', problem: await playAtTerminal(session, streams) };
    const { servePage } = await import('./page/server.js');
    const server = await servePage(session, screenOf(streams), port);
    isServing = true;
    return { kind: 'page', url: server.url, close: () => (server.close(), session.close()) };
  } finally {
    if (!isServing) await session.close();
  }
}
