import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { bin, seedmark } from './command.js';
import { makeFolder } from './folders.js';

export async function until(condition: () => unknown) {
  while (!(await condition())) await sleep(25);
}

/** Invites people with the real command, and gives each one's row by their id. */
export async function invite(course: string, ids: string[], flags: string[] = []) {
  const folder = makeFolder({ 'roster.csv': ['id', ...ids].join('\n') });
  const args = ['invite', '--course', course, '--roster', 'roster.csv', '--out', 'links.csv', ...flags];
  const { code, stderr } = await seedmark(args, { cwd: folder });
  if (code !== 0) throw new Error(stderr);
  const rows = parse<Record<'student' | 'link' | 'token', string>>(readFileSync(join(folder, 'links.csv')), {
    columns: true,
  });
  return Object.fromEntries(rows.map((row) => [row.student, row]));
}

/** Requests below `/api/` with one token. `check` and `precheck` are about the assignment `work`. */
export function client(url: string, token: string, assignment = 'work') {
  const send = async (method: string, path: string, body?: unknown) => {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(`${url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  };
  const succeed = async (method: string, path: string, body?: unknown) => {
    const reply = await send(method, path, body);
    if (reply.status >= 400) throw new Error(`${method} ${path} gave ${reply.status}: ${reply.body.error}`);
    return reply.body;
  };
  const at = (question: string, rest = '') => `assignments/${assignment}/questions/${question}${rest}`;
  const press = (button: string) => (question: string, files: string | Record<string, string>) =>
    succeed('POST', at(question, `/${button}`), { files: typeof files === 'string' ? { 'work.ts': files } : files });
  return {
    send,
    succeed,
    at,
    get: (path: string) => succeed('GET', path),
    question: (id: string) => succeed('GET', at(id)),
    check: press('check'),
    precheck: press('precheck'),
  };
}

export type Client = ReturnType<typeof client>;

/** Runs `seedmark serve` on a free port, and waits until it can mark. The caller must stop it. */
export async function startSite(course: string, flags: string[] = [], env?: Record<string, string>) {
  const args = [bin, 'serve', '--course', course, '--port', '0', ...flags];
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env } });
  const ended = once(child, 'close');
  const printed = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (printed.stdout += text));
  child.stderr.on('data', (text) => (printed.stderr += text));
  await until(() => printed.stdout.includes('Ctrl-C') || child.exitCode !== null);
  const url = /listens at (http\S+)/.exec(printed.stdout)?.[1] ?? /is at (http\S+)/.exec(printed.stdout)?.[1];
  if (!url) throw new Error(printed.stderr);
  const staffLink = /staff: (\S+)/.exec(printed.stdout)?.[1] ?? '';
  await until(async () => (await fetch(`${url}/health`)).ok);
  return {
    url,
    printed,
    staffLink,
    staff: client(url, staffLink.split('/').at(-1)!),
    /** Invites students, and gives a client for each. */
    async students(...ids: string[]) {
      const rows = await invite(course, ids);
      return ids.map((id) => client(url, rows[id]!.token));
    },
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return (await ended)[0] as number | null;
    },
  };
}

export type StartedSite = Awaited<ReturnType<typeof startSite>>;
