// The rules of grid-game.ts. They run in the sandbox, so the page has only their types and must wait for each answer.
// The bridge refuses a result of the wrong type. This file checks what a type cannot say.
import type { Bridge, RemoteInstance } from 'seedmark';
import type { Colour, Ending, Result } from '../grid-game.js';

declare const seedmark: Bridge;

export type Pair = [row: number, column: number];

export interface Standing extends Result {
  time: string;
  ending: Ending | null;
}

export const ALL_PAIRS = [1, 2, 3, 4].flatMap((row) => [1, 2, 3, 4].map((column): Pair => [row, column]));

/** The bridge shows the error, and the game goes on. */
function wholeNumberFrom(source: string, value: number): number {
  if (!Number.isInteger(value) || value < 0)
    reportError(new Error(`\`${source}\` gave \`${value}\`, but it should give a whole number that is 0 or more.`));
  return value;
}

export const askWinner = (first: Result, second: Result): Promise<1 | 2 | 'tie'> =>
  seedmark.call('decideWinner', ...[first, second].map(({ score, seconds }) => ({ score, seconds })));

export const askPoints = async (pair: Pair): Promise<number> =>
  wholeNumberFrom(`squareScore(${pair.join(', ')})`, await seedmark.call('squareScore', ...pair));

/** It remembers what the player has seen, so that the page never says something that the grid contradicts. */
export class RemoteRound {
  readonly rolled: string[] = [];
  readonly coloured = new Set<string>();

  private constructor(private readonly round: RemoteInstance) {}

  static async start(): Promise<RemoteRound> {
    return new RemoteRound(await seedmark.create('Round'));
  }

  async roll(): Promise<Pair> {
    const pair = await seedmark.call<Pair>('rollDice');
    const shown = pair.join(', ');
    if (!ALL_PAIRS.some((square) => square.join(', ') === shown))
      throw new Error(`\`rollDice()\` returned \`[${shown}]\`, but each number should be 1, 2, 3 or 4.`);
    await this.round.call('roll', ...pair);
    this.rolled.push(shown);
    return pair;
  }

  async colour(pair: Pair): Promise<boolean> {
    const square = pair.join(', ');
    const isAccepted = await this.round.call<boolean>('colour', ...pair);
    if (isAccepted) this.coloured.add(square);
    else if (square === this.rolled.at(-1) && !this.coloured.has(square)) {
      throw new Error(
        `\`Round.colour(${square})\` returned \`false\`, but it should return \`true\`: that square is empty, and was just rolled.`,
      );
    }
    return isAccepted;
  }

  async colourAt(pair: Pair): Promise<Colour | null> {
    const square = pair.join(', ');
    const colour = await this.round.call<Colour | null>('colourAt', ...pair);
    if (this.coloured.has(square) === (colour !== null)) return colour;
    const wrong = colour
      ? `\`'${colour}'\`, but it should return \`null\`: that square has not been coloured in this round`
      : '`null`, but it should return a colour: that square has been coloured';
    throw new Error(`\`Round.colourAt(${square})\` returned ${wrong}.`);
  }

  /** If `formatTime` fails, the bridge says why, and the clock goes on in plain seconds. */
  async clock(): Promise<Pick<Standing, 'seconds' | 'time'>> {
    const seconds = wholeNumberFrom('Round.seconds', await this.round.get('seconds'));
    return { seconds, time: await seedmark.call<string>('formatTime', seconds).catch(() => `${seconds} s`) };
  }

  async standing(): Promise<Standing> {
    const ending = await this.round.get<Ending | null>('ending');
    if (!ending && this.coloured.size === ALL_PAIRS.length)
      throw new Error("`Round.ending` is `null`, but it should be `'full-grid'`: every square has been coloured.");
    const score = wholeNumberFrom('Round.score', await this.round.get('score'));
    return { ending, score, ...(await this.clock()) };
  }
}
