import { readFileSync } from 'node:fs';
import type { Environment } from './platform.js';

interface Branch {
  repo?: { full_name?: string; fork?: boolean } | null;
}

interface Payload {
  pull_request?: { number?: number; head?: Branch };
  issue?: { number?: number; pull_request?: object };
  workflow_run?: { pull_requests?: { number?: number }[] };
}

/** What set the Actions job off: which pull request, if any, and whether it comes from a fork. */
export function readEvent(env: Environment): { request?: number; isFork: boolean } {
  const { pull_request: pull, issue, workflow_run: run } = readPayload(env.GITHUB_EVENT_PATH);
  const numbers = [
    pull?.number,
    issue?.pull_request && issue.number,
    run?.pull_requests?.[0]?.number,
    Number(/^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? '')?.[1]),
  ];
  const source = pull?.head?.repo;
  const isFork = source?.full_name ? source.full_name !== env.GITHUB_REPOSITORY : source?.fork === true;
  return { request: numbers.find(Number.isSafeInteger), isFork };
}

function readPayload(path: string | undefined): Payload {
  try {
    return (path && (JSON.parse(readFileSync(path, 'utf8')) as Payload | null)) || {};
  } catch {
    // A job in a container may not see the file. GITHUB_REF and GITHUB_SHA still say where to post.
    return {};
  }
}
