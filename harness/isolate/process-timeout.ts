// A timeout for another process, which does not count the time that the process waits for a core.
import { readFileSync } from 'node:fs';

const INTERVAL_MS = 1_000;
/** Linux reports CPU time in hundredths of a second. */
const TICK_MS = 10;

interface Usage {
  cpuMs: number;
  /** It is waiting for input or for a timer, and not for a core. */
  isAsleep: boolean;
}

/** The usage of a process and its descendants, since bubblewrap runs the sandbox as its child. */
function usageOf(pid: number | string): Usage {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  // The fields are those of proc(5), from the third on. The name before them may hold spaces.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const children = (readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []).map(usageOf);
  return {
    cpuMs: children.reduce((sum, { cpuMs }) => sum + cpuMs, (Number(fields[11]) + Number(fields[12])) * TICK_MS),
    isAsleep: fields[0] === 'S' && children.every(({ isAsleep }) => isAsleep),
  };
}

function readUsage(pid: number | undefined): Usage {
  try {
    if (pid !== undefined) return usageOf(pid);
  } catch {
    // This system does not say, so all time counts.
  }
  return { cpuMs: 0, isAsleep: true };
}

/** Calls `expire` once the process has run or slept for `limitMs`. Stop it with `clearInterval`. */
export function setProcessTimeout(pid: number | undefined, limitMs: number, expire: () => void): NodeJS.Timeout {
  let spentMs = 0;
  let last: Usage | undefined;
  const timer = setInterval(() => {
    const usage = readUsage(pid);
    spentMs += usage.isAsleep ? INTERVAL_MS : usage.cpuMs - (last ?? usage).cpuMs;
    last = usage;
    if (spentMs < limitMs) return;
    clearInterval(timer);
    expire();
  }, INTERVAL_MS);
  return timer;
}
