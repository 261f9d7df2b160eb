import { SystemError } from '../model/problem.js';
import type { Wall } from '../model/results.js';
import { Connection } from './connection.js';
import { type Launch, launches } from '../isolate/walls.js';

export const DEFAULT_MEMORY_MB = 256;

const START_PATIENCE_MS = 120_000;

/** Starts sandbox processes. The first start finds out which walls this machine can raise. */
export class Launcher {
  private chosen?: Promise<Launch>;
  /** The process that proved the launch, which nobody has used yet. */
  private spare?: Connection;
  private readonly living = new Set<Connection>();
  /** The realm's own code, compiled. V8 takes it only under the same flags, and the memory limit is one of them. */
  private readonly codeCaches = new Map<number, Buffer>();
  private isClosed = false;

  constructor(private readonly requireIsolation = false) {}

  private async tryStart(launch: Launch, memoryMb: number): Promise<Connection | string> {
    if (this.isClosed) throw new SystemError('Marking was stopped.');
    const connection = new Connection(launch.command(memoryMb));
    this.living.add(connection);
    void connection.closed.then(() => this.living.delete(connection));
    connection.sendBytes(this.codeCaches.get(memoryMb) ?? Buffer.alloc(0));
    const [reply] = await connection.receive(START_PATIENCE_MS);
    if (reply?.kind === 'ready') {
      if (reply.codeCache) this.codeCaches.set(memoryMb, Buffer.from(reply.codeCache, 'base64'));
      return connection;
    }
    connection.kill();
    return connection.complaint.trim().split('\n')[0] || 'It ended without a word.';
  }

  private async choose(): Promise<Launch> {
    let complaint = process.platform === 'linux' ? 'bwrap is not on PATH.' : 'It runs only on Linux.';
    for (const launch of launches()) {
      if (this.requireIsolation && !launch.walls.includes('bubblewrap')) {
        throw new SystemError(
          `bubblewrap does not work here: ${complaint} Install it, or leave out --require-isolation to mark behind the other two walls.`,
        );
      }
      const started = await this.tryStart(launch, DEFAULT_MEMORY_MB);
      if (typeof started === 'string') complaint = started;
      else return ((this.spare = started), launch);
    }
    throw new SystemError(`The sandbox cannot start: ${complaint}`);
  }

  async walls(): Promise<Wall[]> {
    return (await (this.chosen ??= this.choose())).walls;
  }

  async start(memoryMb: number): Promise<Connection> {
    const launch = await (this.chosen ??= this.choose());
    const { spare } = this;
    if (spare && memoryMb === DEFAULT_MEMORY_MB) {
      this.spare = undefined;
      return spare;
    }
    const first = await this.tryStart(launch, memoryMb);
    const started = typeof first === 'string' ? await this.tryStart(launch, memoryMb) : first;
    if (typeof started === 'string') throw new SystemError(`The sandbox cannot start: ${started}`);
    return started;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.living].map((connection) => connection.finish()));
  }
}
