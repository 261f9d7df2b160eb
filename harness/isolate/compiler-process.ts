import { type ChildProcess, fork } from 'node:child_process';
import { COMPILER_FLAGS, COMPILER_SCRIPT, readySnapshot, SNAPSHOT_FLAGS } from './compiler-snapshot.js';

let early: ChildProcess | undefined;

function start(snapshot: string | undefined): ChildProcess {
  const child = fork(COMPILER_SCRIPT, {
    execArgv: snapshot === undefined ? COMPILER_FLAGS : [...SNAPSHOT_FLAGS, '--snapshot-blob', snapshot],
    env: {},
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  // A failure shows as the `close` that follows it.
  return child.on('error', () => {});
}

/** All marking waits for the compiler, so a command that marks starts it before it has loaded itself. */
export function startCompilerEarly(): void {
  const snapshot = readySnapshot();
  if (snapshot !== undefined) early = start(snapshot);
}

/** Ends the early process if nothing came to need it. */
export function dropEarlyCompiler(): void {
  early?.kill('SIGKILL');
}

export function startCompiler(snapshot: string | undefined): ChildProcess {
  const child = early?.connected ? early : start(snapshot);
  early = undefined;
  return child;
}
