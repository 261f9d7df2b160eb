// What a process and its descendants use, as Linux reports it.
import { readdirSync, readFileSync } from 'node:fs';

/** Linux reports CPU time in hundredths of a second. */
const TICK_MS = 10;

export interface Usage {
  /** This includes the children that have ended. */
  cpuMs: number;
  /** Every thread is waiting for input or for a timer, and none for a core. */
  isAsleep: boolean;
  /** A signal has stopped one of the processes, which counts as asleep too. */
  isStopped: boolean;
  memoryMb: number;
  processes: number;
}

const NONE: Usage = { cpuMs: 0, isAsleep: true, isStopped: false, memoryMb: 0, processes: 0 };

/** A process or thread may end at any moment, and other systems have no /proc. */
function unlessGone<Result>(read: () => Result, otherwise: Result): Result {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

const read = (path: string): string => unlessGone(() => readFileSync(path, 'utf8'), '');

/** The fields of proc(5), from the third on. The name before them may hold spaces. */
function statOf(folder: string): string[] {
  const stat = read(`${folder}/stat`);
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

/** On a system without /proc, every process seems to be asleep, so all of its time counts. */
export function usageOf(pid: number | string | undefined): Usage {
  const threads = unlessGone(() => readdirSync(`/proc/${pid}/task`), []).map((id) => `/proc/${pid}/task/${id}`);
  if (threads.length === 0) return NONE;
  const states = threads.map((thread) => statOf(thread)[0]);
  const own: Usage = {
    cpuMs: statOf(`/proc/${pid}`)
      .slice(11, 15)
      .reduce((sum, ticks) => sum + Number(ticks) * TICK_MS, 0),
    isAsleep: !states.includes('R') && !states.includes('D'),
    isStopped: states.includes('T'),
    memoryMb: Number(/^VmRSS:\s*(\d+)/m.exec(read(`/proc/${pid}/status`))?.[1] ?? 0) / 1024,
    processes: 1,
  };
  return threads
    .flatMap((thread) => read(`${thread}/children`).match(/\d+/g) ?? [])
    .map(usageOf)
    .reduce(
      (sum, child) => ({
        cpuMs: sum.cpuMs + child.cpuMs,
        isAsleep: sum.isAsleep && child.isAsleep,
        isStopped: sum.isStopped || child.isStopped,
        memoryMb: sum.memoryMb + child.memoryMb,
        processes: sum.processes + child.processes,
      }),
      own,
    );
}
