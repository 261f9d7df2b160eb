// One sandbox process, seen from the marker: requests go in, and lines of JSON come out.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { setProcessTimeout } from '../isolate/process-timeout.js';
import type { Reply } from './protocol.js';

/** No honest reply comes near this, since values and output have limits. */
const LONGEST_REPLY = 200_000_000;

const ENVIRONMENT = { TZ: 'UTC', LC_ALL: 'en_US.UTF-8' };

/** In a group of its own, bubblewrap is safe from a Ctrl-C halfway through its start, and can be ended whole. */
const HAS_GROUPS = process.platform !== 'win32';

export class Connection {
  /** Settles once the process is gone. */
  readonly closed: Promise<void>;
  /** The start of what it wrote to its error stream. */
  complaint = '';
  wasSilent = false;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: string[] = [];
  private partial = '';
  private isOpen = true;
  private wake = (): void => {};

  constructor([program, ...args]: [string, ...string[]]) {
    this.child = spawn(program, args, { env: ENVIRONMENT, windowsHide: true, detached: HAS_GROUPS });
    const complain = (text: string): void => void (this.complaint = (this.complaint + text).slice(0, 4_000));
    this.child.on('error', (error) => complain(error.message));
    this.child.stdin?.on('error', () => {});
    this.child.stderr?.setEncoding('utf8').on('data', complain);
    this.child.stdout?.setEncoding('utf8').on('data', (text: string) => this.take(text));
    this.closed = new Promise((resolve) =>
      this.child.on('close', () => {
        this.isOpen = false;
        this.wake();
        resolve();
      }),
    );
  }

  private take(text: string): void {
    const [first = '', ...rest] = text.split('\n');
    this.partial += first;
    for (const next of rest) {
      this.lines.push(this.partial);
      this.partial = next;
    }
    if (this.partial.length > LONGEST_REPLY) this.kill();
    if (this.lines.length > 0) this.wake();
  }

  send(line: string): void {
    this.child.stdin?.write(`${line}\n`);
  }

  sendBytes(bytes: Buffer): void {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(bytes.length);
    this.child.stdin?.write(length);
    if (bytes.length > 0) this.child.stdin?.write(bytes);
  }

  /** The replies that have come, waiting for one if need be. None means that the process is gone. */
  async receive(patienceMs: number): Promise<Reply[]> {
    if (this.lines.length === 0 && this.isOpen) {
      const timer = setProcessTimeout(this.child.pid, patienceMs, () => {
        this.wasSilent = true;
        this.kill();
      });
      await new Promise<void>((resolve) => (this.wake = resolve));
      clearInterval(timer);
    }
    return this.lines.splice(0).map(parseReply);
  }

  kill(): void {
    const { pid } = this.child;
    try {
      if (this.isOpen && pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
  }

  /** Ends an idle process by ending its input, so that bubblewrap sees it out and nothing is left an orphan. */
  async finish(): Promise<void> {
    this.child.stdin?.end();
    const timer = setTimeout(() => this.kill(), 2_000);
    await this.closed;
    clearTimeout(timer);
  }
}

function parseReply(line: string): Reply {
  try {
    const reply = JSON.parse(line) as Reply;
    if (typeof reply.kind === 'string') return reply;
  } catch {
    // Only code that has broken its realm can cause this.
  }
  return { kind: 'cut-short', cause: 'broken', position: null };
}
