// One live job in a process of its own, seen from outside.
import type { Subprocess } from '../isolate/subprocess.js';
import type { Outcome } from '../model/observation.js';
import { isAnswerTo, isLiveReply, isSkip, parseReply } from './validate-reply.js';
import type { Launcher } from './launcher.js';
import type { Heard, LiveJob, LiveReply, Reply, Stage } from './protocol.js';
import { requestLine } from './request-line.js';
import { OUTCOMES, type Skipped } from './sandbox.js';

export type LiveEvent = LiveReply | { kind: 'skipped'; skipped: Skipped } | { kind: 'over'; outcome: Outcome };

/** The backstop for work that counts no steps. No mark depends on it, so it can go by the wall clock. */
const LONGEST_SILENCE_MS = 60_000;

export class LiveRun {
  /** The replies still to be read, last first. */
  private replies: Reply[] = [];
  private ending?: Outcome;

  private constructor(
    private readonly child: Subprocess,
    private readonly stage: Stage,
    private readonly job: LiveJob,
  ) {}

  static async start(launcher: Launcher, stage: Stage, job: LiveJob): Promise<LiveRun> {
    const child = await launcher.start(stage.limits.memoryMb);
    child.send(
      requestLine({
        newModules: [...stage.modules.entries()],
        batches: [{ stage: { ...stage, modules: stage.modules.map(({ path }, id) => [path, id]) }, jobs: [job] }],
        skips: [],
        realm: 'new',
        endsAtLimit: false,
        careful: true,
      }),
    );
    return new LiveRun(child, stage, job);
  }

  /** What happens next. After `listening` nothing does, until the job is told something. `over` repeats. */
  async next(): Promise<LiveEvent> {
    while (!this.ending) {
      if (this.replies.length === 0)
        this.replies = (await this.child.receive(LONGEST_SILENCE_MS)).map(parseReply).reverse();
      const reply = this.replies.pop();
      if (isLiveReply(reply)) return reply;
      if (reply?.kind === 'skip' && isSkip(reply.skip)) {
        const { module: id, statement, outcome } = reply.skip;
        const module = this.stage.modules[id];
        if (module) return { kind: 'skipped', skipped: { module, line: module.statements[statement]?.line, outcome } };
      } else if (reply?.kind !== 'loading') this.ending = this.endingFrom(reply);
    }
    return { kind: 'over', outcome: this.ending };
  }

  tell(heard: Heard): void {
    this.child.send(JSON.stringify(heard));
  }

  close(): Promise<void> {
    return this.child.end();
  }

  private endingFrom(reply: Reply | undefined): Outcome {
    if (!reply) return this.child.hasTimedOut ? OUTCOMES.cpu : OUTCOMES.died;
    return reply.kind === 'answer' && isAnswerTo(this.job, reply.answer) ? (reply.answer as Outcome) : OUTCOMES.broken;
  }
}
