// Starts sandbox processes, behind as many walls as this machine allows.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { builtFile } from '../files/built-file.js';
import { refuseUnsupportedNode } from '../files/node-version.js';
import { lateOptimiser } from '../isolate/v8-flags.js';
import { ProcessPool } from '../isolate/pool.js';
import { type ProcessOptions, Subprocess } from '../isolate/subprocess.js';
import {
  type Isolation,
  restrictedNodeFlags,
  whyNoBubblewrap,
  withBubblewrap,
  withoutBubblewrap,
} from '../isolate/walls.js';
import { SystemError } from '../model/problem.js';
import type { Wall } from '../model/results.js';
import { MAKE_CODE_CACHE } from './protocol.js';
import { parseReply } from './validate-reply.js';

export const DEFAULT_MEMORY_MB = 256;

const START_TIMEOUT_MS = 120_000;
/** A course seldom has more than two memory limits, and each needs a code cache of its own. */
const MOST_CODE_CACHES = 8;
/** Making a code cache pays only if many processes follow, and a precheck starts at most two. */
const STARTS_WITHOUT_CACHE = 2;

/** Room for the sandbox's own code and a request's cases, beside what a solution may use. */
const OVERHEAD_MB = 48;
/** Twice Node's own, since counted code has larger frames. */
const STACK_KB = 2000;

const TUNING = [
  ...lateOptimiser(45),
  // Seeding V8's hash tables is a seventh of Node's start. Code that floods them spends only its own CPU limit.
  '--no-rehash-snapshot',
  // The other cores have sandboxes of their own to run.
  '--single-threaded-gc',
];

interface Launch {
  isolation: Isolation;
  tuning: string[];
}

/** The ways to start a sandbox, the strongest first. Each is also tried without the tuning, which V8 may refuse. */
function launches(): Launch[] {
  const folder = realpathSync(builtFile('sandbox'));
  return [withBubblewrap(folder), [withoutBubblewrap(folder)]].flatMap((isolations) =>
    [TUNING, []].flatMap((tuning) => isolations.map((isolation) => ({ isolation, tuning }))),
  );
}

function optionsFor({ isolation, tuning }: Launch, memoryMb: number, args: string[]): ProcessOptions {
  const { folder } = isolation;
  const limits = [`--max-old-space-size=${Math.ceil(memoryMb) + OVERHEAD_MB}`, `--stack-size=${STACK_KB}`];
  const flags = [...restrictedNodeFlags(folder), ...limits, ...tuning];
  return isolation.wrap([process.execPath, ...flags, join(folder, 'child.cjs'), ...args]);
}

/** Gives each caller a process that no other code has run in. The first start finds out which walls work here. */
export class Launcher {
  private chosen?: Promise<Launch>;
  /** Its idle processes have the default memory limit. */
  private readonly pool = new ProcessPool(() => this.startNew(DEFAULT_MEMORY_MB));
  /** The realm's own code, compiled, by memory limit. V8 accepts a cache only under the flags that it was made with. */
  private readonly codeCaches = new Map<number, Buffer>();
  private starts = 0;

  /** `spares` is how many processes are kept started for later callers, once one has been asked for. */
  constructor(
    private readonly requireIsolation = false,
    private readonly spares = 0,
  ) {}

  async walls(): Promise<Wall[]> {
    return ['realm', ...(await this.launch()).isolation.walls];
  }

  async start(memoryMb: number): Promise<Subprocess> {
    await this.launch();
    const started = memoryMb === DEFAULT_MEMORY_MB ? this.pool.take() : this.startNew(memoryMb);
    this.pool.keepStarted(this.spares);
    return started;
  }

  /** Has a process ready for the next caller. */
  warmUp(): void {
    this.launch()
      .then(() => this.pool.keepStarted(1))
      .catch(() => {});
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private launch(): Promise<Launch> {
    return (this.chosen ??= this.choose());
  }

  private async choose(): Promise<Launch> {
    refuseUnsupportedNode();
    let reason: string | undefined;
    for (const launch of launches()) {
      if (this.requireIsolation && !launch.isolation.walls.includes('bubblewrap')) {
        throw new SystemError(
          `${whyNoBubblewrap(reason)} Or leave out --require-isolation, to mark behind the other two walls.`,
        );
      }
      const started = await this.tryStart(launch, DEFAULT_MEMORY_MB);
      if (typeof started !== 'string') {
        this.pool.release(started);
        return launch;
      }
      reason = started;
    }
    throw new SystemError(`The sandbox cannot start: ${reason}`);
  }

  private async startNew(memoryMb: number): Promise<Subprocess> {
    const launch = await this.launch();
    const first = await this.tryStart(launch, memoryMb);
    const started = typeof first === 'string' ? await this.tryStart(launch, memoryMb) : first;
    if (typeof started === 'string') throw new SystemError(`The sandbox cannot start: ${started}`);
    return started;
  }

  /** Gives a process that is ready, or the reason why it did not start. */
  private async tryStart(launch: Launch, memoryMb: number): Promise<Subprocess | string> {
    const args = ++this.starts > STARTS_WITHOUT_CACHE ? [MAKE_CODE_CACHE] : [];
    const child = this.pool.add(() => new Subprocess(optionsFor(launch, memoryMb, args)));
    child.sendBytes(this.codeCaches.get(memoryMb) ?? Buffer.alloc(0));
    const [reply] = (await child.receive(START_TIMEOUT_MS)).map(parseReply);
    if (reply?.kind !== 'ready') {
      child.kill();
      return child.stderr.trim().split('\n')[0] || 'It ended without a word.';
    }
    if (reply.codeCache) {
      if (this.codeCaches.size >= MOST_CODE_CACHES) this.codeCaches.clear();
      this.codeCaches.set(memoryMb, Buffer.from(reply.codeCache, 'base64'));
    }
    return child;
  }
}
