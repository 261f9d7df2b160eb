// A live job's line to the person who is using it.
import type { Outcome } from '../../model/observation.js';
import type { Heard, LiveJob, LiveReply } from '../protocol.js';
import { moveClockTo, now } from './clock.js';
import { askHost } from './host.js';
import { type Person, print } from './io.js';
import { endingSoFar, startBudget, stop } from './meter.js';
import { max, parse, toJson } from './primordials.js';
import { stage } from './stage.js';

const FRAMES_FOR_THE_HOST = 1_000;

/** A stack that is nearly full must overflow here, and not in the process, halfway through a message. */
function claimStack(frames: number): number {
  return frames === 0 ? 0 : claimStack(frames - 1) + 1;
}

export class Conversation implements Person {
  private printedLength = 0;
  private lastSpokeAt = 0;
  private hasInput: boolean;

  constructor(
    private readonly job: LiveJob,
    { isTerminal }: { isTerminal: boolean },
  ) {
    this.hasInput = isTerminal;
  }

  print(text: string): void {
    this.printedLength += text.length;
    if (this.printedLength > stage.limits.outputKb * 1024) stop('output');
    this.report({ kind: 'printed', text, afterMs: this.pause() });
  }

  echo(answer: string): void {
    if (this.job.echoes) print(`${answer}\n`);
  }

  readLine(): string | null {
    if (!this.hasInput || endingSoFar()) return null;
    const { line, waitedMs } = this.listen();
    moveClockTo((this.lastSpokeAt = now() + waitedMs));
    this.hasInput = line !== undefined;
    return line ?? null;
  }

  /** Waits to be told something, and gives the code a fresh budget for it. */
  listen(outcome?: Outcome): Heard {
    this.report({ kind: 'listening', outcome, afterMs: this.pause() });
    const heard = parse(askHost((host) => host.hear())) as Heard;
    this.printedLength = 0;
    startBudget(this.job.steps);
    return heard;
  }

  private pause(): number {
    const since = this.lastSpokeAt;
    this.lastSpokeAt = now();
    return max(0, now() - since);
  }

  private report(reply: LiveReply): void {
    claimStack(FRAMES_FOR_THE_HOST);
    askHost((host) => host.report(toJson(reply)));
  }
}
