import { SystemError } from '../model/problem.js';
import type { Subprocess } from './subprocess.js';

/** Owns a set of processes. It keeps idle ones for the next user, and ends them all when it is closed. */
export class ProcessPool {
  private readonly running = new Set<Subprocess>();
  /** The processes that nobody is using, next first. A start that failed gives `undefined`. */
  private readonly idle: Promise<Subprocess | undefined>[] = [];
  private isClosed = false;

  /** `create` gives a process that is ready for work, which it must start with `add`. */
  constructor(private readonly create: () => Promise<Subprocess>) {}

  get isEmpty(): boolean {
    return this.running.size + this.idle.length === 0;
  }

  /** Starts a process, and owns it until it ends. */
  add(start: () => Subprocess): Subprocess {
    if (this.isClosed) throw new SystemError('Marking was stopped.');
    const child = start();
    this.running.add(child);
    void child.closed.then(() => this.running.delete(child));
    return child;
  }

  /** Gives an idle process that is still running, or else a new one. */
  async take(): Promise<Subprocess> {
    while (this.idle.length > 0) {
      const child = await this.idle.shift();
      if (child?.isRunning) return child;
    }
    return this.create();
  }

  release(child: Subprocess): void {
    this.idle.unshift(Promise.resolve(child));
  }

  /** Starts processes in the background until `count` are idle. */
  keepStarted(count: number): void {
    while (this.idle.length < count) this.idle.push(this.create().catch(() => undefined));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.idle.splice(0), ...[...this.running].map((child) => child.end())]);
  }
}
