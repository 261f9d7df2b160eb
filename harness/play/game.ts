// Runs a solution once in the sandbox, and describes whatever goes wrong.
import type { Outcome } from '../model/observation.js';
import { plainText } from '../model/plain-text.js';
import { describeProblem, type Place, type Problem } from '../model/problem.js';
import { LiveRun } from '../realm/live-run.js';
import type { LiveInput, LiveReply } from '../realm/protocol.js';
import type { Skipped } from '../realm/sandbox.js';
import type { PlaySession } from './session.js';
import { type Staged, stageSolution } from './stage-solution.js';

/** Receives what the code prints, and Seedmark's notes. Terminal escapes have been removed from both. */
export interface GameScreen {
  print(text: string): void;
  note(text: string): void;
  /** This is called when the code waits for a timer. Without it, the code continues at once. */
  pause?(ms: number): Promise<void>;
}

type Halt = Extract<LiveReply, { kind: 'listening' }> | { kind: 'over'; outcome: Outcome };

export function problemText(problem: Problem & { hint?: string }): string {
  return plainText([describeProblem(problem), ...(problem.hint ? [problem.hint] : [])].join('\n'));
}

export class Game {
  private constructor(
    private readonly session: PlaySession,
    private readonly staged: Staged,
    private readonly run: LiveRun,
    private readonly screen: GameScreen,
  ) {}

  /** Throws `CannotStartError` for a solution that cannot be started. */
  static async start(session: PlaySession, screen: GameScreen, { echoes }: { echoes: boolean }): Promise<Game> {
    const { launcher, driver } = session;
    const [staged] = await Promise.all([stageSolution(session), launcher.walls()]);
    const { stage, call, needs } = staged;
    const input = { call, seed: session.nextSeed() };
    const { steps } = driver.limits;
    const run = await LiveRun.start(launcher, stage, { kind: 'live', input, needs, steps, echoes });
    return new Game(session, staged, run, screen);
  }

  /** Lets the code run until it waits for input or ends. */
  async advance(): Promise<Halt> {
    for (;;) {
      const event = await this.run.next();
      if ('afterMs' in event && event.afterMs > 0) await this.screen.pause?.(event.afterMs);
      if (event.kind === 'printed') this.screen.print(plainText(event.text.replaceAll('\r\n', '\n')));
      else if (event.kind === 'skipped') this.noteSkip(event.skipped);
      else return event;
    }
  }

  tell(heard: LiveInput): void {
    this.run.tell(heard);
  }

  close(): Promise<void> {
    return this.run.close();
  }

  placeOf(name: string): Place | undefined {
    return this.staged.places.get(name);
  }

  describe(outcome: Exclude<Outcome, { kind: 'returned' }>): string {
    if (outcome.kind === 'missing') {
      const message = `Your code has no \`${outcome.name.slice(0, 100)}\`. Check its spelling, capital letters included.`;
      return problemText(this.staged.absences.get(outcome.name) ?? { message });
    }
    if (outcome.kind === 'out-of-input')
      return problemText({ place: outcome.place, message: 'Your code asked for input, but a page has none to give.' });
    const { driver, badEnding } = this.session;
    if (outcome.kind === 'threw' && !outcome.error.place && driver.kind === 'terminal') {
      const { name, message } = outcome.error;
      const hint = 'Check that each of your functions returns what its question asks for.';
      return problemText({ place: { file: driver.entry }, message: `The driver stopped. ${name}: ${message}`, hint });
    }
    return problemText(badEnding(outcome));
  }

  /** Top-level calls that ask for input or exit are common and harmless. Only a crash or a passed limit gets a note. */
  private noteSkip({ module, line, outcome }: Skipped): void {
    if (outcome.kind !== 'threw' && outcome.kind !== 'stopped') return;
    const { message } = this.session.badEnding(outcome);
    const place = { file: module.path, line };
    this.screen.note(
      problemText({ place, message: `This line failed while the file was loaded, and is left out. ${message}` }),
    );
  }
}
