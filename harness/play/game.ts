// One run of a solution in the sandbox, with whatever goes wrong in it put into words.
import type { Outcome } from '../model/observation.js';
import { plainText } from '../model/plain-text.js';
import { describeProblem, type Problem } from '../model/problem.js';
import { LiveRun } from '../realm/live-run.js';
import type { LiveInput, LiveReply } from '../realm/protocol.js';
import type { Skipped } from '../realm/sandbox.js';
import type { Session } from './session.js';
import { type Staged, stageSolution } from './stage-solution.js';

/** Where the code's printing and our notes go. Both are free of terminal escapes by then. */
export interface Screen {
  print(text: string): void;
  note(text: string): void;
  /** Called where the code lets time pass. Without it, the code runs on at once. */
  pause?(ms: number): Promise<void>;
}

type Halt = Extract<LiveReply, { kind: 'listening' }> | { kind: 'over'; outcome: Outcome };

export function problemText(problem: Problem & { hint?: string }): string {
  return plainText([describeProblem(problem), ...(problem.hint ? [problem.hint] : [])].join('\n'));
}

export class Game {
  private constructor(
    private readonly session: Session,
    private readonly staged: Staged,
    private readonly run: LiveRun,
    private readonly screen: Screen,
  ) {}

  /** Throws `Unplayable` for a solution that cannot be started. */
  static async start(session: Session, screen: Screen, { echoes }: { echoes: boolean }): Promise<Game> {
    const { launcher, driver } = session;
    const [staged] = await Promise.all([stageSolution(session), launcher.walls()]);
    const { stage, call, needs } = staged;
    const input = { call, seed: session.nextSeed() };
    const run = await LiveRun.start(launcher, stage, {
      kind: 'live',
      input,
      needs,
      steps: driver.limits.steps,
      echoes,
    });
    return new Game(session, staged, run, screen);
  }

  /** Lets the code run until it listens or is over. */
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

  /** CaseRun calls that ask for input or exit are common at a top level, and harmless. A crash there is worth a word. */
  private noteSkip({ module, line, outcome }: Skipped): void {
    if (outcome.kind !== 'threw' && outcome.kind !== 'stopped') return;
    const { message } = this.session.badEnding(outcome);
    const place = { file: module.path, line };
    this.screen.note(
      problemText({ place, message: `This line failed while the file was loaded, and is left out. ${message}` }),
    );
  }
}
