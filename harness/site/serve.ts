// Starts and stops the site.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { listAssignments } from '../assignment/read-assignment.js';
import { DEFAULT_QUEUE_WAIT } from '../batch/options.js';
import { readCourse } from '../course/read-course.js';
import type { Engine } from '../engine/engine.js';
import { checkedJobs, LocalEngine } from '../engine/local-engine.js';
import { LastingQueueEngine } from '../engine/queue/lasting-queue-engine.js';
import { InputError, messageOf } from '../model/problem.js';
import { createApp } from './app.js';
import { Database } from './database.js';
import { DEFAULT_PORT, type RunningSite, type ServeOptions } from './options.js';
import { signInLink } from './sign-in.js';
import { assembleSite, type Site } from './site.js';

/** Whoever starts the site is signed in under this id. */
const INSTRUCTOR = '(instructor)';

/** A proxy reuses an idle connection for up to two minutes, and a request fails if it is closed just then. */
const KEEP_ALIVE_MS = 130_000;

const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);

export function checkedUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InputError('--url takes an address without a path, such as https://marks.example.edu.');
}

async function listen(server: Server, port: number, host: string): Promise<number> {
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new InputError('--port takes a whole number from 0 to 65535.');
  await once(server.listen({ port, host, backlog: 4_096 }), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop the program that has it, or choose another with --port.`
        : `The site cannot listen on ${host}, port ${port} (${error.code}). Choose others with --host and --port.`,
    );
  });
  return (server.address() as AddressInfo).port;
}

async function refuseWeakIsolation(local: LocalEngine): Promise<void> {
  if ((await local.walls()).includes('bubblewrap')) return;
  throw new InputError(
    'Other machines could reach this site, and it would run their code without bubblewrap, the outer wall of the sandbox. ' +
      '"seedmark grade --require-isolation" says why it is missing. Install it, or accept the risk with --allow-weak-isolation.',
  );
}

function staffLinkOf({ people, url }: Site): string {
  people.save({ id: INSTRUCTOR, name: 'Instructor', role: 'staff', otherIds: [] });
  people.revoke(INSTRUCTOR);
  return signInLink(url, people.issueToken(INSTRUCTOR));
}

export async function serve(options: ServeOptions): Promise<RunningSite> {
  const { host = '127.0.0.1', onNotice: log = () => {} } = options;
  const publicUrl = options.url === undefined ? undefined : checkedUrl(options.url);
  const jobs = checkedJobs(options.jobs ?? Math.max(2, availableParallelism()));
  await listAssignments(options.course ?? '.');
  const course = await readCourse(options.course ?? '.');

  const stopper = new AbortController();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  // Code that stalls the type checker holds one compiler for seconds, so the others need a second.
  const local = new LocalEngine({ jobs, leastCompilers: 2, trustSubmissions: options.allowWeakIsolation });
  let engine: Engine = local;
  let database: Database | undefined;
  const close = async (): Promise<void> => {
    stopper.abort();
    server.close();
    await engine.close();
    server.closeAllConnections();
    database?.close();
  };

  try {
    const isPublic = !isLoopback(host) || (publicUrl !== undefined && !isLoopback(new URL(publicUrl).hostname));
    const requireIsolation = isPublic && !options.allowWeakIsolation;
    if (requireIsolation) await refuseWeakIsolation(local);
    if (options.queue !== undefined)
      engine = await LastingQueueEngine.open(options.queue, local, {
        queueWait: DEFAULT_QUEUE_WAIT,
        requireIsolation,
        signal: stopper.signal,
        onNotice: log,
      });
    database = Database.open(course.dir);
    database.claimForServing();
    const port = await listen(server, options.port ?? DEFAULT_PORT, host);
    const shownHost = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
    const localUrl = new URL(`http://${shownHost}:${port}`).origin;
    const url = publicUrl ?? localUrl;
    database.setSetting('url', url);

    const site = assembleSite(course, { url, database, local, engine, stopping: stopper.signal, log });
    let isReady = false;
    const answer = getRequestListener(createApp(site, () => isReady).fetch);
    server.on('request', (request, response) => void answer(request, response));
    local.warmUp();
    site.checks.resume().catch((error: unknown) => stopper.signal.aborted || log(messageOf(error)));
    const ready = site.catalog.all().then(() => void (isReady = true));
    return { url, localUrl, staffLink: staffLinkOf(site), ready, close };
  } catch (error) {
    await close();
    throw error;
  }
}
