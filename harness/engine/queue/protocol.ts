// How a grader and its workers find each other. The grader publishes heartbeats, and each worker answers on the run's
// own channel. Each run has its own queue, and all its keys share a prefix, so that they can be removed together.
import type { Redis } from 'ioredis';
import type { Wall } from '../../model/results.js';
import type { Submission } from '../../model/submission.js';

export const TIMES = {
  /** The time between two heartbeats of a grader. */
  heartbeat: 1_000,
  /** How long a run outlives a grader that was killed. */
  lease: 60_000,
  /** How long a job stays with a worker that has gone silent. */
  lock: 6_000,
} as const;

/** How often a job is started before it counts as one that keeps failing. */
export const TRIES = 3;

/** How many plans of a run are kept in Redis, and in each worker's memory, while no job needs them. */
export const MOST_PLANS = 16;

export const QUEUE_NAME = 'marks';

/** What a grader publishes every second while its run lasts. */
export interface Heartbeat {
  run: string;
  version: string;
  requireIsolation: boolean;
  ended: boolean;
  /** The ids of the jobs that were cancelled since the last heartbeat. */
  cancelled?: string[];
}

export interface WorkerStatus {
  worker: string;
  /** `left` answers the heartbeat that ends the run. */
  state: 'working' | 'declined' | 'left';
  /** Why it declined. */
  reason?: string;
}

export interface MarkJob {
  /** The key that holds the plan. */
  plan: string;
  submission: Submission;
  questions: string[];
}

/** Channels, unlike keys, are shared by all of a server's databases. */
export const callChannel = (redis: Redis): string => `seedmark:calls:${redis.options.db ?? 0}`;
export const answerChannel = (run: string): string => `seedmark:answers:${run}`;
export const prefixOf = (run: string): string => `seedmark:run:${run}`;
export const leaseOf = (run: string): string => `${prefixOf(run)}:lease`;

/** Why a worker cannot take a run's jobs, if it cannot. */
export function reasonToDecline(heartbeat: Heartbeat, version: string, walls: Wall[]): string | undefined {
  if (heartbeat.version !== version)
    return `it is of another version, ${version}, while the grader is ${heartbeat.version}`;
  if (heartbeat.requireIsolation && !walls.includes('bubblewrap'))
    return 'it has no bubblewrap, which --require-isolation asks for';
  return undefined;
}

/** Anything can be published on a channel, and what is not ours is ignored. */
export function listen<Message>(
  subscriber: Redis,
  field: keyof Message & string,
  hear: (message: Message) => void,
): void {
  subscriber.on('message', (_channel: string, text: string) => {
    let message: Message;
    try {
      message = JSON.parse(text) as Message;
    } catch {
      return;
    }
    if (typeof message?.[field] === 'string') hear(message);
  });
}

/** Removes the keys of every run that has no lease: those that ended, and those whose grader was killed. */
export async function sweep(redis: Redis): Promise<void> {
  for await (const keys of redis.scanStream({ match: `${prefixOf('*')}:*`, count: 1_000 }) as AsyncIterable<string[]>) {
    const runOf = (key: string): string => key.split(':')[2]!;
    for (const run of new Set(keys.map(runOf))) {
      if (!(await redis.exists(leaseOf(run)))) await redis.unlink(keys.filter((key) => runOf(key) === run));
    }
  }
}
