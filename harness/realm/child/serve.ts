// Runs one request's jobs, under the CPU limit.
import { cpuMs, firstWait, interruptAfter, longerWait, withCpuLimit } from '../../isolate/cpu-limit.js';
import { setFlags, USUAL_OPTIMISER } from '../../isolate/v8-flags.js';
import type { CompiledModule } from '../../model/program.js';
import type { Position, Reply, Skip } from '../protocol.js';
import type { PackedJob, PackedRequest } from '../request-line.js';
import { send } from '../../isolate/channel.js';
import { createRealm, type Realm } from './realm.js';

const WORKING = JSON.stringify({ kind: 'working' } satisfies Reply);

/** Jobs that are run ahead are small, so only faulty code takes this long. */
const LONGEST_AHEAD_MS = 500;

const modules = new Map<number, CompiledModule>();
let realm: Realm | undefined;
let report: (reply: string) => void = () => {};

let hasRejection = false;
let isListening = false;
process.on('unhandledRejection', (reason) => {
  hasRejection = true;
  if (isListening) realm?.guest.noteRejection(reason);
});

/** Node reports a promise that was rejected and never caught only between turns of its own loop. */
const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

let lastReading = { at: -Infinity, cpuMs: 0 };

/** Asking for the CPU time takes as long as a small case, so a reading serves for a moment. */
function recentCpuMs(): number {
  const now = Date.now();
  if (Math.abs(now - lastReading.at) > 20) lastReading = { at: now, cpuMs: cpuMs() };
  return lastReading.cpuMs;
}

function isRealmClean(): boolean {
  return withCpuLimit(1_000, () => realm?.guest.isTainted() ?? false)?.result === false;
}

class CutShort extends Error {
  constructor(readonly reason: 'cpu' | 'broken') {
    super(reason);
  }
}

/** One run of a request. With `yieldsToEventLoop`, Node's loop turns at every pause, which is many times slower. */
class RequestRun {
  readonly unsent: string[] = [];
  private answered = 0;
  private isOver = false;
  private isClean?: boolean;
  private needsRealm: boolean;
  private configured?: PackedJob['config'];
  private hasLateSkip = false;
  private jobStartMs?: number;
  private readonly skips: Skip[];

  constructor(
    private readonly request: PackedRequest,
    private readonly yieldsToEventLoop: boolean,
  ) {
    this.needsRealm = request.realm !== 'shared';
    this.skips = [...request.skips];
    report = (reply) => {
      if (reply.startsWith('{"kind":"skip"')) {
        this.skips.push((JSON.parse(reply) as { skip: Skip }).skip);
        this.hasLateSkip = this.answered > 0;
      }
      // Each test of a suite has the CPU limit afresh.
      if (reply === WORKING) this.jobStartMs = recentCpuMs();
      else this.post(reply);
    };
  }

  private get job(): PackedJob | undefined {
    return this.isOver ? undefined : this.request.jobs[this.answered];
  }

  private post(reply: string): void {
    if (this.request.unbuffered) send([reply]);
    else this.unsent.push(reply);
  }

  private begin({ config, json }: PackedJob): Realm {
    if (this.needsRealm || !realm) {
      realm = createRealm(modules, (reply) => report(reply));
      this.configured = undefined;
    }
    const { unbuffered } = this.request;
    // A later question could undo an earlier one's change to a built-in, so check now. The realm remembers the result.
    if (this.configured && this.configured !== config) realm.guest.isTainted();
    if (this.configured !== config) realm.guest.configure(JSON.stringify({ config, unbuffered, skips: this.skips }));
    this.configured = config;
    this.needsRealm = this.request.realm === 'each';
    this.jobStartMs = recentCpuMs();
    realm.guest.begin(json);
    return realm;
  }

  /** Runs the current job up to its next pause, or to its end. */
  private advance(job: PackedJob): void {
    const { guest, drain } = this.jobStartMs === undefined || !realm ? this.begin(job) : realm;
    const answer: unknown = guest.resume();
    if (typeof answer !== 'string' || answer.includes('\n')) throw new CutShort('broken');
    if (answer === '') return drain();
    // No call comes between storing the answer and counting it, so an interruption cannot cause a job to be answered twice.
    this.unsent[this.unsent.length] = `{"kind":"answer","answer":${answer}}`;
    this.answered++;
    this.jobStartMs = undefined;
    this.isOver = this.request.endsAtLimit && guest.wasStopped();
  }

  private advanceAll(): void {
    for (let job = this.job; job; job = this.job) {
      this.advance(job);
      if (this.yieldsToEventLoop) break;
    }
    // This may run a student's getter, so it is done under the time limit too.
    if (!this.job) this.isClean = realm?.guest.isTainted() === false;
  }

  /** Gives whether the realm was tainted. */
  async run(): Promise<boolean> {
    if (this.request.isAhead) {
      interruptAfter(LONGEST_AHEAD_MS, () => this.advanceAll());
      // A statement that fails only for a later question must not be reported for the earlier ones.
      return this.isClean !== true || this.hasLateSkip;
    }
    let wallMs = 0;
    let wasTainted = false;
    while (this.job) {
      wallMs = Math.max(wallMs, firstWait(this.job.cpuLimitMs));
      const [first, startMs] = [this.job, recentCpuMs()];
      const finished = interruptAfter(wallMs, () => this.advanceAll());
      if (this.request.unbuffered && this.unsent.length > 0) send(this.unsent.splice(0));
      const usedMs = this.jobStartMs === undefined ? 0 : recentCpuMs() - this.jobStartMs;
      if (this.job && usedMs >= this.job.cpuLimitMs) throw new CutShort('cpu');
      if (this.yieldsToEventLoop) await nextTurn();
      if (finished || !this.job) continue;
      // The job starts again. If no other job used part of the time, the time was too short.
      if (this.job === first) wallMs = longerWait(wallMs, recentCpuMs() - startMs, first.cpuLimitMs);
      wasTainted ||= !isRealmClean();
      [this.needsRealm, this.jobStartMs] = [true, undefined];
      send([WORKING]);
    }
    return wasTainted || this.isClean !== true;
  }
}

function cutShort(error: unknown): Reply {
  const position = JSON.parse(realm?.guest.position() ?? 'null') as Position | null;
  if (error instanceof CutShort) return { kind: 'cut-short', cause: error.reason, position };
  if (!isRealmClean()) return { kind: 'cut-short', cause: 'broken', position };
  // Reading the error could run the realm's code, so only a plain message is taken from it.
  const message: unknown = Object.getOwnPropertyDescriptor(Object(error), 'message')?.value;
  return { kind: 'fault', message: typeof message === 'string' ? message.slice(0, 500) : 'It gave no reason.' };
}

async function attempt(request: PackedRequest, yieldsToEventLoop: boolean): Promise<string[]> {
  const running = new RequestRun(request, yieldsToEventLoop);
  [hasRejection, isListening] = [false, yieldsToEventLoop];
  let last: Reply;
  try {
    const tainted = await running.run();
    if (tainted) realm = undefined;
    last = { kind: 'done', tainted };
  } catch (error) {
    last = cutShort(error);
    realm = undefined;
  }
  isListening = false;
  await nextTurn();
  return [...running.unsent, JSON.stringify(last)];
}

export async function serve(request: PackedRequest): Promise<void> {
  for (const [id, module] of request.newModules) modules.set(id, module);
  // The process starts with V8's optimiser held back. Thousands of samples run faster with its usual setting.
  if (request.hasManySamples) setFlags(USUAL_OPTIMISER);
  const replies = await attempt(request, request.unbuffered);
  if (!hasRejection || request.unbuffered || !request.hasCases) return send(replies);
  if (!request.isAhead) return send(await attempt(request, true));
  realm = undefined;
  send([JSON.stringify({ kind: 'done', tainted: true } satisfies Reply)]);
}
