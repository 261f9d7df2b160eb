// The compiler reads hostile text, so it runs in processes of its own, which can die without harm.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import pLimit from 'p-limit';
import { startCompiler } from '../isolate/compiler-process.js';
import { findSnapshot } from '../isolate/compiler-snapshot.js';
import { SystemError } from '../model/problem.js';
import { setProcessTimeout } from '../isolate/process-timeout.js';
import type { TaskReply, TaskRequest, Tasks } from './tasks.js';

export interface Compiler {
  run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  /** Starts a process ahead of the first task. */
  warmUp(): void;
  close(): Promise<void>;
}

/** The code overflowed the compiler's stack or memory. */
export class TooComplexError extends Error {}

/** Only a hang comes near this. The type checker has a far lower limit of its own, in CPU time. */
const LONGEST_TASK_MS = 300_000;

function ask(child: ChildProcess, request: TaskRequest): Promise<TaskReply> {
  return new Promise((resolve) => {
    let complaint = '';
    const listen = (text: Buffer): void => void (complaint = (complaint + text.toString()).slice(0, 10_000));
    const timer = setProcessTimeout(child.pid, LONGEST_TASK_MS, () => child.kill('SIGKILL'));
    const finish = (reply: TaskReply): void => {
      clearInterval(timer);
      child.off('message', finish).off('close', died).stderr?.off('data', listen);
      resolve(reply);
    };
    const died = (): void => {
      const overflowed = /out of memory|invalid (size|array length)/i.test(complaint);
      finish(
        overflowed ? { kind: 'overflow' } : { kind: 'failed', message: `Its process ended. ${complaint.slice(-500)}` },
      );
    };
    child.on('message', finish).on('close', died).stderr?.on('data', listen);
    child.send(request, () => {});
  });
}

/** Up to `size` processes, each started when there is work for it. */
export function openCompiler(size: number): Compiler {
  const limit = pLimit(size);
  const living = new Set<ChildProcess>();
  let idle: ChildProcess[] = [];
  let snapshot: Promise<string | undefined> | undefined;
  let warming: Promise<unknown> | undefined;
  let isClosed = false;

  const startOne = async (): Promise<ChildProcess> => {
    const from = await (snapshot ??= findSnapshot());
    if (isClosed) throw new SystemError('Marking was stopped.');
    const child = startCompiler(from);
    living.add(child);
    return child.on('close', () => {
      living.delete(child);
      idle = idle.filter((other) => other !== child);
    });
  };

  const attempt = async (request: TaskRequest): Promise<TaskReply> => {
    await warming;
    const child = idle.pop() ?? (await startOne());
    const reply = await ask(child, request);
    if (reply.kind === 'done' && child.connected) idle.push(child);
    else child.kill('SIGKILL');
    return reply;
  };

  return {
    run: (name, input) =>
      limit(async () => {
        const first = await attempt({ name, input });
        // The process may have been ended from outside, or its snapshot may be damaged.
        if (first.kind === 'failed') snapshot = Promise.resolve(undefined);
        const reply = first.kind === 'failed' ? await attempt({ name, input }) : first;
        if (reply.kind === 'overflow')
          throw new TooComplexError('The code is too large or too deeply nested to compile.');
        if (reply.kind === 'failed') throw new SystemError(`The compiler failed. ${reply.message}`);
        return reply.output as never;
      }),
    warmUp() {
      if (living.size === 0)
        warming ??= startOne().then(
          (child) => idle.push(child),
          () => {},
        );
    },
    async close() {
      isClosed = true;
      await snapshot;
      await Promise.all([...living].map((child) => (child.kill('SIGKILL') ? once(child, 'close') : undefined)));
    },
  };
}
