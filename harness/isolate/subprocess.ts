// A child process that exchanges lines of text with this one. Seedmark starts every process through this file.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { type Usage, usageOf } from './usage.js';

export type Argv = [program: string, ...args: string[]];

export interface ProcessOptions {
  argv: Argv;
  cwd?: string;
  /** The whole environment. Nothing is inherited. */
  env?: Record<string, string>;
  /** Gives the process its own process group. Ctrl-C then does not reach it, and its children are killed with it. */
  detached?: boolean;
}

/** A process that writes a longer line is killed. No honest reply comes near this, since values and output have limits. */
const LONGEST_LINE = 200_000_000;
const LONGEST_STDERR = 10_000;

const INTERVAL_MS = 1_000;

/**
 * Calls `expire` once the process has run or slept for `limitMs`. Time in which it waits for a core does not count.
 * Cancel the timeout with `clearInterval`.
 */
export function setProcessTimeout(pid: number | undefined, limitMs: number, expire: () => void): NodeJS.Timeout {
  let spentMs = 0;
  let last: Usage | undefined;
  const timer = setInterval(() => {
    const usage = usageOf(pid);
    spentMs += usage.isAsleep && !usage.isStopped ? INTERVAL_MS : usage.cpuMs - (last ?? usage).cpuMs;
    last = usage;
    if (spentMs < limitMs) return;
    clearInterval(timer);
    expire();
  }, INTERVAL_MS);
  return timer;
}

export class Subprocess {
  /** Gives the exit code once the process has ended. */
  readonly closed: Promise<number | null>;
  /** The start of what the process wrote to its error stream. */
  stderr = '';
  isRunning = true;
  hasTimedOut = false;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly hasOwnGroup: boolean;
  private readonly lines: string[] = [];
  private partialLine = '';
  private wake = (): void => {};

  constructor({ argv: [program, ...args], cwd, env = {}, detached = false }: ProcessOptions) {
    this.hasOwnGroup = detached && process.platform !== 'win32';
    this.child = spawn(program, args, { cwd, env, windowsHide: true, detached: this.hasOwnGroup });
    const addToStderr = (text: string): void => void (this.stderr = (this.stderr + text).slice(0, LONGEST_STDERR));
    this.child.on('error', (error) => addToStderr(error.message));
    // The streams are missing if the system has run out of file descriptors.
    this.child.stdin?.on('error', () => {});
    this.child.stderr?.setEncoding('utf8').on('data', addToStderr);
    this.child.stdout?.setEncoding('utf8').on('data', (text: string) => this.addOutput(text));
    this.closed = new Promise((resolve) =>
      this.child.on('close', (code) => {
        this.isRunning = false;
        this.wake();
        resolve(code);
      }),
    );
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  private addOutput(text: string): void {
    const [first = '', ...rest] = text.split('\n');
    this.partialLine += first;
    for (const next of rest) {
      this.lines.push(this.partialLine);
      this.partialLine = next;
    }
    if (this.partialLine.length > LONGEST_LINE) this.kill();
    if (this.lines.length > 0) this.wake();
  }

  send(line: string): void {
    this.child.stdin?.write(`${line}\n`);
  }

  closeInput(): void {
    this.child.stdin?.end();
  }

  /** Sends the number of bytes, and then the bytes. */
  sendBytes(bytes: Buffer): void {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(bytes.length);
    this.child.stdin?.write(length);
    if (bytes.length > 0) this.child.stdin?.write(bytes);
  }

  /**
   * Gives the lines that have arrived, and waits if there are none yet. An empty list means that the process has ended.
   * The timeout and the signal both kill the process. The signal also makes this call reject with its reason.
   */
  async receive(timeoutMs: number, signal?: AbortSignal): Promise<string[]> {
    const kill = (): void => this.kill();
    if (this.lines.length === 0 && this.isRunning && !signal?.aborted) {
      const timer = setProcessTimeout(this.child.pid, timeoutMs, () => {
        this.hasTimedOut = true;
        kill();
      });
      signal?.addEventListener('abort', kill);
      await new Promise<void>((resolve) => (this.wake = resolve));
      signal?.removeEventListener('abort', kill);
      clearInterval(timer);
    }
    if (signal?.aborted) kill();
    signal?.throwIfAborted();
    return this.lines.splice(0);
  }

  kill(): void {
    const { pid } = this.child;
    try {
      if (this.isRunning && pid !== undefined) process.kill(this.hasOwnGroup ? -pid : pid, 'SIGKILL');
    } catch {
      // The process has already ended.
    }
  }

  /** Ends the process. A detached one first gets time to exit by itself, so that bubblewrap leaves no orphan behind. */
  async end(): Promise<void> {
    this.closeInput();
    const timer = setTimeout(() => this.kill(), this.hasOwnGroup ? 2_000 : 0);
    await this.closed;
    clearTimeout(timer);
  }
}
