import { createInterface, type Interface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Outcome } from '../model/observation.js';
import { Game, problemText, type GameScreen } from './game.js';
import type { PlaySession } from './session.js';
import { CannotStartError } from './stage-solution.js';

export interface TerminalStreams {
  input: Readable & { isTTY?: boolean };
  output: Writable;
  /** Seedmark's own messages are written here. */
  errors: Writable;
}

const LONGEST_PAUSE_MS = 2 ** 31 - 1;

/** `endLine` finishes a line that the code left open, such as a question. */
export function screenOf({ output, errors }: TerminalStreams): GameScreen & { endLine(): void; noteTypedLine(): void } {
  let isLineOpen = false;
  const print = (text: string): void => {
    output.write(text);
    if (text !== '') isLineOpen = !text.endsWith('\n');
  };
  const endLine = (): void => print(isLineOpen ? '\n' : '');
  return {
    print,
    endLine,
    noteTypedLine: () => void (isLineOpen = false),
    note(text) {
      endLine();
      errors.write(`${text}\n`);
    },
  };
}

/** The input is opened at the first question, so that a program that asks none leaves it unread. */
class Keyboard {
  private reader?: Interface;
  private lines?: AsyncIterator<string>;

  constructor(private readonly input: Readable) {}

  async readLine(): Promise<string | undefined> {
    this.reader ??= createInterface({ input: this.input, terminal: false, crlfDelay: Infinity });
    const isFirst = !this.lines;
    const next = await (this.lines ??= this.reader[Symbol.asyncIterator]()).next();
    if (next.done) return undefined;
    return isFirst ? next.value.replace(/^\uFEFF/, '') : next.value;
  }

  close(): void {
    this.reader?.close();
  }
}

function isQuiet(outcome: Outcome): boolean {
  return outcome.kind === 'out-of-input' || (outcome.kind === 'exited' && outcome.code === 0);
}

/** Plays to the end, and gives what went wrong, if anything did. */
export async function playAtTerminal(session: PlaySession, streams: TerminalStreams): Promise<string | undefined> {
  // A terminal echoes what is typed, and its timers run in real time. Piped input is echoed, and gets a repeatable clock.
  const isPerson = streams.input.isTTY === true;
  const screen = screenOf(streams);
  const pause = isPerson ? (ms: number): Promise<void> => sleep(Math.min(ms, LONGEST_PAUSE_MS)) : undefined;
  const keyboard = new Keyboard(streams.input);
  try {
    const game = await Game.start(session, { ...screen, pause }, { echoes: !isPerson });
    let halt = await game.advance();
    for (; halt.kind === 'listening'; halt = await game.advance()) {
      const askedAt = Date.now();
      const line = await keyboard.readLine();
      if (isPerson && line !== undefined) screen.noteTypedLine();
      game.tell({ line, waitedMs: isPerson ? Math.max(0, Date.now() - askedAt) : 0 });
    }
    const { outcome } = halt;
    return outcome.kind === 'returned' || isQuiet(outcome) ? undefined : game.describe(outcome);
  } catch (error) {
    if (error instanceof CannotStartError) return problemText(error.problem);
    throw error;
  } finally {
    keyboard.close();
    screen.endLine();
  }
}
