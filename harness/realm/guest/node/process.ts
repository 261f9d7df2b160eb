import type { Streams } from '../library/streams.js';
import type { World } from '../world.js';
import { defineLazy } from './lazy.js';
import { createOutput, type Output } from './output.js';
import { createProcessEvents, type ProcessEvents } from './process-events.js';
import { WORKING_FOLDER } from './working-folder.js';

export interface Process extends ProcessEvents {
  stdout: Output;
  exitCode?: number | string;
  exit(code?: number | string): never;
}

/** Fixed, like all else that code can learn of the machine, so that marks do not depend on it. */
const VERSION = '20.20.0';
const EXECUTABLE = '/usr/bin/node';

function createHrtime(world: World): object {
  const nanoseconds = (): number => Math.round(world.elapsed() * 1e6);
  const hrtime = ([seconds, rest]: [number, number] = [0, 0]): number[] => {
    const passed = nanoseconds() - seconds * 1e9 - rest;
    return [Math.floor(passed / 1e9), passed % 1e9];
  };
  return Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) });
}

/** `mainFile` gives the absolute path of the program, while the case is a program's. */
export function createProcess(world: World, mainFile: () => string | undefined): Process {
  let hasPrinted = false;
  let isExiting = false;
  const forget = (): void => void (hasPrinted = isExiting = false);
  world.on('reset', forget);
  world.on('loaded', forget);

  const announceExit = (): number => {
    if (!isExiting) {
      isExiting = true;
      process.emit('exit', Number(process.exitCode ?? 0));
    }
    return Number(process.exitCode ?? 0);
  };

  const process: Process & Record<string, unknown> = {
    ...createProcessEvents(world),
    stdout: createOutput(world, 1, (text) => {
      hasPrinted = true;
      world.print(text);
    }),
    stderr: createOutput(world, 2, () => {}),
    exit(code) {
      process.exitCode = code ?? process.exitCode;
      return world.exit(announceExit());
    },
    nextTick: (callback: (...args: unknown[]) => void, ...args: unknown[]) => world.nextTick(() => callback(...args)),
    openStdin: () => process.stdin,
    cwd: () => WORKING_FOLDER,
    hrtime: createHrtime(world),
    uptime: () => world.elapsed() / 1000,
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
  defineLazy(world, process, {
    stdin: () => world.library<Streams>('streams').openStdin(() => hasPrinted),
    argv: () => [EXECUTABLE, mainFile() ?? '/seedmark'],
    execArgv: () => [],
    env: () => ({}),
    versions: () => ({ node: VERSION }),
    exitCode: () => undefined,
  });
  Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });

  world.on('idle', () => {
    if (mainFile() === undefined || world.loading || isExiting) return;
    if (process.listenerCount('exit') > 0 || process.exitCode) world.later(() => process.exit());
  });
  world.watch(process);
  return process;
}
