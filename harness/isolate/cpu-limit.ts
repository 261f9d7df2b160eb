import { Script } from 'node:vm';

/** The most that Node accepts. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

const TASK = Symbol.for('seedmark.task');
/** Made on first use, since a startup snapshot cannot hold a script. */
let runTask: Script | undefined;

export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Runs synchronous work and interrupts it, even inside a regular expression, once `wallMs` have passed. */
export function interruptAfter<Result>(wallMs: number, task: () => Result): { result: Result } | undefined {
  runTask ??= new Script(`globalThis[Symbol.for('seedmark.task')]()`);
  Reflect.set(globalThis, TASK, task);
  try {
    return { result: runTask.runInThisContext({ timeout: Math.ceil(wallMs), displayErrors: false }) as Result };
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    Reflect.set(globalThis, TASK, undefined);
  }
}

/**
 * How long to let work run next time, when it used `usedMs` of CPU time in `wallMs` and did not finish. The wait always
 * grows, so the work finishes or reaches its limit on any share of a core.
 */
export function longerWait(wallMs: number, usedMs: number, limitMs: number): number {
  const needed = (1.3 * limitMs) / Math.max(usedMs, 1);
  return Math.min(wallMs * Math.min(8, Math.max(1.5, needed)), LONGEST_TIMEOUT_MS);
}

/** How long to first let work run that may use `limitMs` of CPU time. On an idle machine, this is always enough. */
export function firstWait(limitMs: number): number {
  return limitMs * 1.15;
}

/**
 * Gives up on work only once it has used `limitMs` of CPU time. Node can only interrupt by the wall clock, so work
 * that a busy machine held up is started again, with longer to run.
 */
export function withCpuLimit<Result>(limitMs: number, task: () => Result): { result: Result } | undefined {
  for (let wallMs = firstWait(limitMs); ;) {
    const start = cpuMs();
    const finished = interruptAfter(wallMs, task);
    const used = cpuMs() - start;
    if (finished || used >= limitMs) return finished;
    wallMs = longerWait(wallMs, used, limitMs);
  }
}
