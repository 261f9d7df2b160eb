import type { StreamsLibrary } from '../library/streams.js';
import type { RealmRuntime } from '../runtime.js';
import { defineLazy } from './lazy.js';
import { createOutput, type Output } from './output.js';
import { WORKING_FOLDER } from './paths.js';

type Listener = (...args: unknown[]) => void;

interface ProcessEvents {
  on(event: string, listener: Listener): ProcessEvents;
  addListener(event: string, listener: Listener): ProcessEvents;
  once(event: string, listener: Listener): ProcessEvents;
  off(event: string, listener: Listener): ProcessEvents;
  removeListener(event: string, listener: Listener): ProcessEvents;
  removeAllListeners(event?: string): ProcessEvents;
  listenerCount(event: string): number;
  emit(event: string, ...args: unknown[]): boolean;
}

/** Makes the event methods of `process`. The listeners are private, and last for one case. */
function createProcessEvents(runtime: RealmRuntime): ProcessEvents {
  let entries: { event: string; listener: Listener; once: boolean }[] = [];
  const forget = (): void => void (entries = []);
  runtime.on('reset', forget);
  runtime.on('loaded', forget);

  function on<This>(this: This, event: string, listener: Listener): This {
    entries.push({ event, listener, once: false });
    return this;
  }
  function off<This>(this: This, event: string, listener: Listener): This {
    entries = entries.filter((entry) => entry.event !== event || entry.listener !== listener);
    return this;
  }
  return {
    on,
    addListener: on,
    once(event, listener) {
      entries.push({ event, listener, once: true });
      return this;
    },
    off,
    removeListener: off,
    removeAllListeners(event) {
      entries = entries.filter((entry) => event !== undefined && entry.event !== event);
      return this;
    },
    listenerCount: (event) => entries.filter((entry) => entry.event === event).length,
    emit(event, ...args) {
      const called = entries.filter((entry) => entry.event === event);
      entries = entries.filter((entry) => entry.event !== event || !entry.once);
      for (const { listener } of called) listener(...args);
      return called.length > 0;
    },
  };
}

export interface Process extends ProcessEvents {
  stdout: Output;
  exitCode?: number | string;
  exit(code?: number | string): never;
}

/** Fixed, like all else that code can learn of the machine, so that marks do not depend on it. */
const VERSION = '20.20.0';
const EXECUTABLE = '/usr/bin/node';

function createHrtime(runtime: RealmRuntime): object {
  const nanoseconds = (): number => Math.round(runtime.elapsed() * 1e6);
  const hrtime = ([seconds, rest]: [number, number] = [0, 0]): number[] => {
    const passed = nanoseconds() - seconds * 1e9 - rest;
    return [Math.floor(passed / 1e9), passed % 1e9];
  };
  return Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) });
}

/** `mainFile` gives the absolute path of the program, while the case is a program's. */
export function createProcess(runtime: RealmRuntime, mainFile: () => string | undefined): Process {
  let hasPrinted = false;
  let isExiting = false;
  const forget = (): void => void (hasPrinted = isExiting = false);
  runtime.on('reset', forget);
  runtime.on('loaded', forget);

  const announceExit = (): number => {
    if (!isExiting) {
      isExiting = true;
      process.emit('exit', Number(process.exitCode ?? 0));
    }
    return Number(process.exitCode ?? 0);
  };

  const process: Process & Record<string, unknown> = {
    ...createProcessEvents(runtime),
    stdout: createOutput(runtime, 1, (text) => {
      hasPrinted = true;
      runtime.print(text);
    }),
    stderr: createOutput(runtime, 2, () => {}),
    exit(code) {
      process.exitCode = code ?? process.exitCode;
      return runtime.exit(announceExit());
    },
    nextTick: (callback: (...args: unknown[]) => void, ...args: unknown[]) => runtime.nextTick(() => callback(...args)),
    openStdin: () => process.stdin,
    cwd: () => WORKING_FOLDER,
    hrtime: createHrtime(runtime),
    uptime: () => runtime.elapsed() / 1000,
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0, arrayBuffers: 0 }),
    cpuUsage: () => ({ user: 0, system: 0 }),
    emitWarning() {},
    setMaxListeners: () => process,
    title: 'node',
    platform: 'linux',
    arch: 'x64',
    pid: 1,
    execPath: EXECUTABLE,
    version: `v${VERSION}`,
  };
  defineLazy(runtime, process, {
    stdin: () => runtime.library<StreamsLibrary>('streams').openStdin(() => hasPrinted),
    argv: () => [EXECUTABLE, mainFile() ?? '/seedmark'],
    execArgv: () => [],
    env: () => ({}),
    versions: () => ({ node: VERSION }),
    exitCode: () => undefined,
  });
  Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });

  runtime.on('idle', () => {
    if (mainFile() === undefined || runtime.loading || isExiting) return;
    if (process.listenerCount('exit') > 0 || process.exitCode) runtime.later(() => process.exit());
  });
  runtime.trackChanges(process);
  return process;
}
