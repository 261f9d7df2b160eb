// The main process's side of a live job, which runs in a sandbox process of its own.
import type { Subprocess } from '../isolate/subprocess.js';
import type { Outcome } from '../model/observation.js';
import type { Launcher } from './launcher.js';
import type { BatchConfig, LiveInput, LiveJob, LiveReply, Reply } from './protocol.js';
import { requestLine } from './request-line.js';
import { OUTCOMES, type Skipped } from './sandbox.js';
import { isAnswerTo, isLiveReply, isSkip, parseReply } from './validate-reply.js';

export type LiveEvent = LiveReply | { kind: 'skipped'; skipped: Skipped } | { kind: 'over'; outcome: Outcome };

/** This stops work that counts no steps. No mark depends on it, so it need not be exact. */
const LONGEST_SILENCE_MS = 60_000;

export class LiveRun {
  /** The replies still to be read, last first. */
  private replies: Reply[] = [];
  private ending?: Outcome;

  private constructor(
    private readonly child: Subprocess,
    private readonly config: BatchConfig,
    private readonly job: LiveJob,
  ) {}

  static async start(launcher: Launcher, config: BatchConfig, job: LiveJob): Promise<LiveRun> {
    const child = await launcher.start(config.limits.memoryMb);
    child.send(
      requestLine({
        newModules: [...config.modules.entries()],
        batches: [{ config: { ...config, modules: config.modules.map(({ path }, id) => [path, id]) }, jobs: [job] }],
        skips: [],
        realm: 'new',
        endsAtLimit: false,
        unbuffered: true,
      }),
    );
    return new LiveRun(child, config, job);
  }

  /** Gives the next event. After `listening`, none comes until `tell` is called. After `over`, every call gives `over`. */
  async next(): Promise<LiveEvent> {
    while (!this.ending) {
      if (this.replies.length === 0)
        this.replies = (await this.child.receive(LONGEST_SILENCE_MS)).map(parseReply).reverse();
      const reply = this.replies.pop();
      if (isLiveReply(reply)) return reply;
      if (reply?.kind === 'skip' && isSkip(reply.skip)) {
        const { module: id, statement, outcome } = reply.skip;
        const module = this.config.modules[id];
        if (module) return { kind: 'skipped', skipped: { module, line: module.statements[statement]?.line, outcome } };
      } else if (reply?.kind !== 'loading') this.ending = this.endingFrom(reply);
    }
    return { kind: 'over', outcome: this.ending };
  }

  tell(input: LiveInput): void {
    this.child.send(JSON.stringify(input));
  }

  close(): Promise<void> {
    return this.child.end();
  }

  private endingFrom(reply: Reply | undefined): Outcome {
    if (!reply) return this.child.hasTimedOut ? OUTCOMES.cpu : OUTCOMES.died;
    return reply.kind === 'answer' && isAnswerTo(this.job, reply.answer) ? (reply.answer as Outcome) : OUTCOMES.broken;
  }
}
