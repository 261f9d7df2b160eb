// Keeps a game for each open page. Each load of the page reads the solution again, and gets its own sandbox.
import { randomUUID } from 'node:crypto';
import { InputError } from '../../model/problem.js';
import { type Value, valueFromJson } from '../../model/value.js';
import { Game, problemText, type GameScreen } from '../game.js';
import type { PlaySession } from '../session.js';
import { CannotStartError } from '../stage-solution.js';
import type { PageAnswer, PageOrder } from './messages.js';
import { wrongResult } from './wrong-result.js';

/** If more games than this are open, the one that was used longest ago is ended. */
const MOST_GAMES = 4;

interface OpenGame {
  game: Game;
  queue: Promise<unknown>;
  /** The class of each instance, by the instance's number. */
  classes: Map<Value | undefined, string>;
}

export function isPageOrder(data: unknown): data is PageOrder {
  const { game, waitedMs, kind, name, instance, args } = (data ?? {}) as Partial<PageOrder>;
  const hasTarget =
    kind === 'call' || kind === 'create' || ((kind === 'method' || kind === 'get') && Number.isInteger(instance));
  const hasTime = Number.isSafeInteger(waitedMs) && Number(waitedMs) >= 0;
  return hasTarget && hasTime && typeof game === 'string' && typeof name === 'string' && Array.isArray(args);
}

async function answerOf(game: Game): Promise<PageAnswer> {
  const { kind, outcome } = await game.advance();
  if (!outcome || outcome.kind === 'returned') return { value: outcome?.value ?? null };
  return { problem: game.describe(outcome) + (kind === 'over' ? '\nReload the page to start again.' : '') };
}

export class Games {
  private readonly open = new Map<string, OpenGame>();

  constructor(
    private readonly session: PlaySession,
    private readonly screen: GameScreen,
  ) {}

  /** Gives the new game's id. */
  async start(): Promise<PageAnswer> {
    try {
      const game = await Game.start(this.session, this.screen, { echoes: false });
      const loaded = await answerOf(game);
      if ('problem' in loaded) return await game.close().then(() => loaded);
      const id = randomUUID();
      this.open.set(id, { game, queue: Promise.resolve(), classes: new Map() });
      for (const [oldId, old] of [...this.open].slice(0, -MOST_GAMES)) {
        this.open.delete(oldId);
        void old.game.close();
      }
      return { value: id };
    } catch (error) {
      if (error instanceof CannotStartError) return { problem: problemText(error.problem) };
      if (error instanceof InputError) return { problem: error.problems.map(problemText).join('\n') };
      throw error;
    }
  }

  async carryOut(asked: PageOrder): Promise<PageAnswer> {
    const { game: id, waitedMs, kind, name, instance = 0, args: json } = asked;
    const entry = this.open.get(id);
    if (!entry) return { problem: 'This game is no longer running. Reload the page to start again.' };
    this.open.delete(id);
    this.open.set(id, entry);
    const args = json.map(valueFromJson);
    const order = kind === 'call' || kind === 'create' ? { kind, name, args } : { kind, name, args, instance };
    const answer = entry.queue.then(async () => {
      entry.game.tell({ waitedMs, order });
      const given = await answerOf(entry.game);
      if ('problem' in given) return given;
      if (kind === 'create') entry.classes.set(given.value, name);
      return this.checked(given.value, asked, entry);
    });
    entry.queue = answer.catch(() => {});
    return answer;
  }

  /** A result reaches the page only if it has the type that the reference's has. */
  private checked(value: Value, { kind, name: own, instance, args }: PageOrder, open: OpenGame): PageAnswer {
    const className = open.classes.get(instance);
    const name = className === undefined ? own : `${className}.${own}`;
    const call = kind === 'get' ? { name } : { name, args: args.map(valueFromJson) };
    const type = new Map(this.session.driver.resultTypes).get(call.args ? `${name}()` : name);
    const problem = type && wrongResult(call, value, type);
    return problem ? { problem: problemText({ ...problem, place: open.game.placeOf(className ?? own) }) } : { value };
  }
}
