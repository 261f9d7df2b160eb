// Runs one request's jobs, under the CPU limit.
import { cpuMs, firstWait, interruptAfter, longerWait } from '../../model/cpu-limit.js';
import type { CompiledModule } from '../../model/program.js';
import { cpuLimitMs, type Job, type Position, type Reply, type Request, type Skip } from '../protocol.js';
import { send } from './channel.js';
import { createRealm, type Realm } from './realm.js';

const WORKING = JSON.stringify({ kind: 'working' } satisfies Reply);

const modules = new Map<number, CompiledModule>();
let realm: Realm | undefined;
let report: (reply: string) => void = () => {};

let hasRejection = false;
let isListening = false;
process.on('unhandledRejection', (reason) => {
  hasRejection = true;
  if (isListening) realm?.guest.noteRejection(reason);
});

/** Node tells of a promise that was rejected and never caught only between turns of its own loop. */
const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

let lastReading = { at: -Infinity, cpuMs: 0 };

/** Asking for the CPU time takes as long as a small case, so a reading serves for a moment. */
function recentCpuMs(): number {
  const now = Date.now();
  if (Math.abs(now - lastReading.at) > 20) lastReading = { at: now, cpuMs: cpuMs() };
  return lastReading.cpuMs;
}

class CutShort extends Error {
  constructor(readonly reason: 'cpu' | 'broken') {
    super(reason);
  }
}

/** One attempt at a request. A patient one lets Node's loop turn at every pause, which is many times slower. */
class Attempt {
  readonly unsent: string[] = [];
  private answered = 0;
  private isOver = false;
  private isClean?: boolean;
  private needsRealm: boolean;
  private needsSettings = true;
  private jobStartMs?: number;
  private readonly skips: Skip[];

  constructor(
    private readonly request: Request,
    private readonly isPatient: boolean,
  ) {
    this.needsRealm = request.realm !== 'shared';
    this.skips = [...request.skips];
    report = (reply) => {
      if (reply.startsWith('{"kind":"skip"')) this.skips.push((JSON.parse(reply) as { skip: Skip }).skip);
      // Each test of a suite has the CPU limit afresh.
      if (reply === WORKING) this.jobStartMs = recentCpuMs();
      else this.post(reply);
    };
  }

  private get job(): Job | undefined {
    return this.isOver ? undefined : this.request.jobs[this.answered];
  }

  private post(reply: string): void {
    if (this.request.careful) send([reply]);
    else this.unsent.push(reply);
  }

  private begin(job: Job): Realm {
    if (this.needsRealm || !realm) {
      realm = createRealm(modules, (reply) => report(reply));
      this.needsSettings = true;
    }
    const { stage, careful } = this.request;
    if (this.needsSettings) realm.guest.configure(JSON.stringify({ stage, careful, skips: this.skips }));
    this.needsSettings = false;
    this.needsRealm = this.request.realm === 'each';
    this.jobStartMs = recentCpuMs();
    realm.guest.begin(JSON.stringify(job));
    return realm;
  }

  /** Runs the current job up to its next pause, or to its end. */
  private advance(job: Job): void {
    const { guest, drain } = this.jobStartMs === undefined || !realm ? this.begin(job) : realm;
    const answer: unknown = guest.resume();
    if (typeof answer !== 'string' || answer.includes('\n')) throw new CutShort('broken');
    if (answer === '') return drain();
    this.post(`{"kind":"answer","answer":${answer}}`);
    this.answered++;
    this.jobStartMs = undefined;
    this.isOver = this.request.endsAtLimit && guest.wasStopped();
  }

  private advanceAll(): void {
    for (let job = this.job; job; job = this.job) {
      this.advance(job);
      if (this.isPatient) break;
    }
    // This may run a student's getter, so it is done under the time limit too.
    if (!this.job) this.isClean = realm?.guest.isTainted() === false;
  }

  /** Gives whether the realm was tainted. */
  async run(): Promise<boolean> {
    let wallMs = 0;
    while (this.job) {
      wallMs = Math.max(wallMs, firstWait(cpuLimitMs(this.job)));
      const finished = interruptAfter(wallMs, () => this.advanceAll());
      const usedMs = this.jobStartMs === undefined ? 0 : recentCpuMs() - this.jobStartMs;
      if (this.job && usedMs >= cpuLimitMs(this.job)) throw new CutShort('cpu');
      if (this.isPatient) await nextTurn();
      if (finished || !this.job) continue;
      // The time went on earlier jobs or on other programs, so this job starts again.
      wallMs = longerWait(wallMs, Math.max(usedMs, wallMs / 2), cpuLimitMs(this.job));
      [this.needsRealm, this.jobStartMs] = [true, undefined];
      send([WORKING]);
    }
    return this.isClean !== true;
  }
}

function cutShort(error: unknown): Reply {
  const position = JSON.parse(realm?.guest.position() ?? 'null') as Position | null;
  if (error instanceof CutShort) return { kind: 'cut-short', cause: error.reason, position };
  if (interruptAfter(1_000, () => realm?.guest.isTainted() ?? false)?.result !== false)
    return { kind: 'cut-short', cause: 'broken', position };
  // Reading the error could run the realm's code, so only a plain message is taken from it.
  const message: unknown = Object.getOwnPropertyDescriptor(Object(error), 'message')?.value;
  return { kind: 'fault', message: typeof message === 'string' ? message.slice(0, 500) : 'It gave no reason.' };
}

async function attempt(request: Request, isPatient: boolean): Promise<string[]> {
  const running = new Attempt(request, isPatient);
  [hasRejection, isListening] = [false, isPatient];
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

export async function serve(request: Request): Promise<void> {
  for (const [id, module] of request.newModules) modules.set(id, module);
  const replies = await attempt(request, request.careful);
  const isSuspect = hasRejection && !request.careful && request.jobs.some(({ kind }) => kind === 'case');
  send(isSuspect ? await attempt(request, true) : replies);
}
