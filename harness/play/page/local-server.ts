// An HTTP server that only this machine can connect to. It refuses the other sites in that machine's browser.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../../model/problem.js';

export interface HttpReply {
  status?: number;
  type: string;
  body: string | Buffer;
  location?: string;
}

export interface LocalServer {
  url: string;
  close(): void;
}

interface LocalSite {
  /** 0 takes any port that is free. */
  port: number;
  /** The Content-Security-Policy of every reply. */
  policy: string;
  replyTo(path: string, request: IncomingMessage): Promise<HttpReply>;
  refusal(status: number, problem: string): HttpReply;
}

const LOOPBACK = '127.0.0.1';

const HEADERS = {
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

export function redirectTo(file: string): HttpReply {
  return {
    status: 302,
    location: `/${file.split('/').map(encodeURIComponent).join('/')}`,
    type: 'text/plain',
    body: '',
  };
}

/** Another name in Host means that a site has pointed its own domain at this machine. A POST always carries its Origin. */
function isFromOwnPage({ headers: { host = '', origin }, method }: IncomingMessage): boolean {
  const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);
  return isLocal && (origin === `http://${host}` || (origin === undefined && method !== 'POST'));
}

function pathOf({ url = '' }: IncomingMessage): string {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ''));
  } catch {
    return '';
  }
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

export async function serveLocally({ port, policy, replyTo, refusal }: LocalSite): Promise<LocalServer> {
  const reply = async (request: IncomingMessage): Promise<HttpReply> =>
    isFromOwnPage(request)
      ? replyTo(pathOf(request), request)
      : refusal(403, 'Only the page itself may ask. Open the address that Seedmark printed.');
  const server = createServer((request, response) => {
    void reply(request)
      .catch((error: unknown) => refusal(500, `Seedmark met a fault of its own: ${messageOf(error)}`))
      .then(({ status = 200, type, body, location }) => {
        const own = { 'content-security-policy': policy, 'content-type': `${type}; charset=utf-8` };
        response.writeHead(status, { ...HEADERS, ...own, ...(location && { location }) }).end(body);
      });
  });
  return {
    url: `http://${LOOPBACK}:${await listen(server, port)}/`,
    close: () => server.close().closeAllConnections(),
  };
}
