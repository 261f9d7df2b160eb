// The compiler reads hostile text, so it runs in processes of its own, which can die without harm.
import pLimit from 'p-limit';
import { ProcessPool } from '../isolate/pool.js';
import { SystemError } from '../model/problem.js';
import { findSnapshot, startCompiler } from './process/start.js';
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

function replyAfterExit(stderr: string): TaskReply {
  if (/out of memory|invalid (size|array length)/i.test(stderr)) return { kind: 'overflow' };
  return { kind: 'failed', message: `Its process ended. ${stderr.slice(-500)}` };
}

/** Runs up to `size` processes, and starts each when there is work for it. */
export function openCompiler(size: number): Compiler {
  const limit = pLimit(size);
  let snapshot: Promise<string | undefined> | undefined;
  const pool: ProcessPool = new ProcessPool(async () => {
    const path = await (snapshot ??= findSnapshot());
    return pool.add(() => startCompiler(path));
  });

  const attempt = async (request: TaskRequest): Promise<TaskReply> => {
    const child = await pool.take();
    child.stderr = '';
    child.send(JSON.stringify(request));
    const [line] = await child.receive(LONGEST_TASK_MS);
    const reply = line === undefined ? replyAfterExit(child.stderr) : (JSON.parse(line) as TaskReply);
    if (reply.kind === 'done') pool.release(child);
    else child.kill();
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
      if (pool.isEmpty) pool.keepStarted(1);
    },
    close: async () => void (await Promise.all([pool.close(), snapshot])),
  };
}
