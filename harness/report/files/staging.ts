// New files are written to a staging folder, and moved into place once all are complete. That folder is also a lock: a
// run that finds another run's folder waits, so that the reports always come from one run.
import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf, SystemError } from '../../model/problem.js';

/** Writes the new text of one file, whole or in pieces, to the staging folder, and returns its path there. */
export type StageFile = (path: string, text: string | Iterable<string>) => string;

const STAGING = /^\.seedmark-writing-(\w*)-(\d+)-\w+$/;
/** A folder that has not grown for this long was abandoned, whatever machine it is from. */
const ABANDONED_MS = 60_000;
const WRONG_PLACE = ['EACCES', 'EEXIST', 'EISDIR', 'ELOOP', 'ENAMETOOLONG', 'ENOENT', 'ENOTDIR', 'EPERM', 'EROFS'];

const thisHost = (): string => hostname().replace(/\W/g, '').slice(0, 40);

/** Replaces the files that `write` stages, in that order, and then removes those that it returns. Paths are within `dir`. */
export async function replaceFiles(dir: string, write: (stage: StageFile) => Promise<string[]>): Promise<void> {
  let staging: string | undefined;
  try {
    mkdirSync(dir, { recursive: true });
    const folder = (staging = await acquireLock(dir));
    const targets: string[] = [];
    const obsolete = await write((path, text) => {
      const target = join(dir, path);
      if (statSync(target, { throwIfNoEntry: false })?.isDirectory()) {
        throw new InputError([
          { place: { file: target }, message: 'A report goes here, but this is a folder. Move it away.' },
        ]);
      }
      const staged = join(folder, `${targets.length}`);
      for (const piece of typeof text === 'string' ? [text] : text) appendFileSync(staged, piece);
      targets.push(target);
      return staged;
    });
    for (const parent of new Set(targets.map((target) => dirname(target)))) mkdirSync(parent, { recursive: true });
    targets.forEach((target, at) => renameSync(join(folder, `${at}`), target));
    for (const path of obsolete) rmSync(join(dir, path), { force: true });
  } catch (error) {
    throw explained(error, dir);
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}

/** If two runs see each other's folders, both wait for a random time and try again. */
async function acquireLock(dir: string): Promise<string> {
  for (;;) {
    const own = mkdtempSync(join(dir, `.seedmark-writing-${thisHost()}-${process.pid}-`));
    const others = readdirSync(dir).filter((name) => STAGING.test(name) && join(dir, name) !== own);
    const abandoned = others.filter((name) => isAbandoned(dir, name));
    for (const name of abandoned) rmSync(join(dir, name), { recursive: true, force: true });
    if (abandoned.length === others.length) return own;
    rmSync(own, { recursive: true });
    await sleep(20 + 80 * Math.random());
  }
}

function isAbandoned(dir: string, name: string): boolean {
  const [, host, pid] = STAGING.exec(name) ?? [];
  const changedAt = statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.abs(Date.now() - changedAt) > ABANDONED_MS || (host === thisHost() && !isRunning(Number(pid)));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function explained(error: unknown, dir: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) return error;
  const message = `Nothing can be written here (${messageOf(error)}).`;
  return WRONG_PLACE.includes(code)
    ? new InputError([{ place: { file: dir }, message: `${message} Choose another place with --out.` }])
    : new SystemError(`${dir}  ${message}`);
}
