import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { InputError, messageOf, SystemError } from '../../model/problem.js';

const CONNECT_MS = 10_000;

/** Two connections to one Redis, since one that subscribes can do nothing else. */
export interface RedisConnection {
  bullmq: typeof import('bullmq');
  redis: Redis;
  subscriber: Redis;
  /** The URL without user, password or options: the only form that a message may hold. */
  address: string;
  disconnect(): void;
}

export function checkedAddress(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // An unescaped "/", "?" or "#" in a password pushes the rest of it, and the "@", out of the URL's authority.
  const sound = parsed && /^rediss?:$/.test(parsed.protocol) && parsed.hostname && /^(\/\d*)?$/.test(parsed.pathname);
  if (!sound || `${parsed.search}${parsed.hash}`.includes('@')) {
    throw new InputError(
      '--queue takes the URL of a Redis server, such as redis://host:6379 or rediss://:password@host:6380/2. ' +
        'Percent-encode the special characters of a password, or give it in SEEDMARK_REDIS_PASSWORD.',
    );
  }
  return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
}

async function loadPackages(): Promise<[typeof import('bullmq'), { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(
      '--queue needs two optional packages. Install them beside Seedmark: npm install bullmq@6 ioredis@6',
    );
  }
}

/** Gives up on `work` after a time. Without this, a command would wait for as long as Redis is unreachable. */
export async function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  const timer = new AbortController();
  const late = sleep(milliseconds, undefined, { signal: timer.signal }).then(() => {
    throw new Error(`no answer within ${milliseconds / 1000} seconds`);
  });
  return Promise.race([work, late]).finally(() => timer.abort());
}

/** The first connection must succeed. After that a lost one is tried again and again. */
function firstConnection(client: Redis): Promise<unknown> {
  return new Promise((resolve, reject) => client.once('ready', resolve).on('error', reject));
}

function cannotConnect(address: string, error: unknown): SystemError {
  const cause = messageOf(error) || ((error as NodeJS.ErrnoException).code ?? 'no connection');
  return new SystemError(
    /NOAUTH|WRONGPASS/.test(cause)
      ? `Redis at ${address} refused the password. Give the right one in the URL or in SEEDMARK_REDIS_PASSWORD.`
      : `Cannot reach Redis at ${address} (${cause}). Start it there with "redis-server", or check the URL.`,
  );
}

export async function connect(url: string): Promise<RedisConnection> {
  const address = checkedAddress(url);
  const [bullmq, ioredis] = await loadPackages();
  const open = (): Redis =>
    new ioredis.Redis(url, { password: process.env.SEEDMARK_REDIS_PASSWORD, maxRetriesPerRequest: null });
  const [redis, subscriber] = [open(), open()];
  const disconnect = (): void => [redis, subscriber].forEach((client) => client.disconnect());
  try {
    await within(CONNECT_MS, Promise.all([redis, subscriber].map(firstConnection)));
  } catch (error) {
    disconnect();
    throw cannotConnect(address, error);
  }
  return { bullmq, redis, subscriber, address, disconnect };
}
