import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { compileSuite } from '../../harness/compile/suite.js';
import type { CompiledModule } from '../../harness/model/program.js';
import { setProcessTimeout } from '../../harness/isolate/subprocess.js';
import { Launcher } from '../../harness/realm/launcher.js';
import type { Job, Reply } from '../../harness/realm/protocol.js';
import { requestLine } from '../../harness/realm/request-line.js';
import { parseReply } from '../../harness/realm/validate-reply.js';
import { compileProgram } from '../support/sandbox.js';

const LIMIT_MS = 400;
const ENDLESS = "/^(a+)+$/.test('a'.repeat(60) + 'b');";
/** Work that counts no steps, and takes a small part of the limit. */
const SHORT = "/^(a+)+$/.test('a'.repeat(21) + 'b');";

const childrenOf = (pid: number) =>
  (readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []).map(Number);

/** Gives a process group at most a sixth of a core, until the work ends. */
async function starved<Result>(group: number, work: Promise<Result>) {
  let isOver = false;
  const ended = work.finally(() => (isOver = true));
  while (!isOver) {
    process.kill(-group, 'SIGSTOP');
    await sleep(100);
    process.kill(-group, 'SIGCONT');
    await sleep(20);
  }
  return ended;
}

/** The last two replies of a starved sandbox to one job. The request has a lower CPU limit, to keep the test short. */
async function repliesTo(modules: CompiledModule[], job: Job) {
  const launcher = new Launcher();
  const before = childrenOf(process.pid);
  try {
    const connection = await launcher.start(256);
    const group = childrenOf(process.pid).find((pid) => !before.includes(pid))!;
    const config = {
      modules: modules.map(({ path }, id): [string, number] => [path, id]),
      ...{ scope: [], lent: [], observe: [], provide: [], comparesOutput: true },
      program: job.kind === 'case' ? modules[0]!.path : undefined,
      limits: { memoryMb: 256, outputKb: 64 },
    };
    const line = requestLine({
      newModules: [...modules.entries()],
      batches: [{ config, jobs: [job] }],
      ...{ skips: [], realm: 'new', endsAtLimit: false, unbuffered: false },
    });
    expect(line).toContain('"cpuLimitsMs":[4000]');
    connection.send(line.replace('"cpuLimitsMs":[4000]', `"cpuLimitsMs":[${LIMIT_MS}]`));
    const receiveAll = async () => {
      const replies: Reply[] = [];
      while (!replies.some(({ kind }) => ['done', 'cut-short', 'fault'].includes(kind))) {
        const more = (await connection.receive(60_000)).map(parseReply);
        expect(more).not.toEqual([]);
        replies.push(...more);
      }
      return replies.filter(({ kind }) => kind !== 'working');
    };
    return await starved(group, receiveAll());
  } finally {
    await launcher.close();
  }
}

describe.runIf(process.platform === 'linux')('on a small share of a core', () => {
  test('endless work is stopped by the CPU limit', async () => {
    const input = { call: { kind: 'program' as const }, seed: 1 };
    const { modules } = compileProgram({ 'main.js': ENDLESS });
    expect(await repliesTo(modules, { kind: 'case', input, needs: [], steps: 1_000 })).toMatchObject([
      { kind: 'cut-short', cause: 'cpu' },
    ]);
  });

  test('a suite finishes although its tests together need more than the first wait', async () => {
    const text = `for (let n = 0; n < 20; n++) it('works', () => { ${SHORT} });`;
    const { suite } = compileSuite({
      files: [{ path: 'a.test.js', text }],
      file: 'a.test.js',
      surfaces: [],
      settings: { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] },
      owner: 'test',
    });
    const job = { kind: 'suite' as const, module: suite.modules[0]!.path, needs: [], steps: 1_000, seed: 1 };
    expect(await repliesTo(suite.modules, job)).toMatchObject([
      { answer: { tests: Array(20).fill({ outcome: { kind: 'returned' } }) } },
      { kind: 'done' },
    ]);
  });

  test('a timeout ends a process that runs or sleeps, and spares one that gets no core', async () => {
    const children = ['for (;;);', 'setInterval(() => {}, 1e6);', 'for (;;);'].map((code) =>
      spawn(process.execPath, ['-e', code]),
    );
    const [running, sleeping, held] = children;
    held!.kill('SIGSTOP');
    const timers = children.map((child) => setProcessTimeout(child.pid, 100, () => child.kill('SIGKILL')));
    try {
      await Promise.all([once(running!, 'exit'), once(sleeping!, 'exit')]);
      expect(children.map(({ signalCode }) => signalCode)).toEqual(['SIGKILL', 'SIGKILL', null]);
    } finally {
      timers.forEach(clearInterval);
      for (const child of children) child.kill('SIGKILL');
    }
  });
});
