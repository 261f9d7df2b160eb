// The rules of grid-game.ts. They run in the sandbox, so the page has only their types and must wait for each answer.
import type { Bridge, RemoteInstance } from 'seedmark';
import type { Colour, Ending, Result } from '../grid-game.js';

declare const seedmark: Bridge;

export type Pair = [row: number, column: number];

export interface Standing extends Result {
  time: string;
  ending: Ending | null;
}

export const ALL_PAIRS = [1, 2, 3, 4].flatMap((row) => [1, 2, 3, 4].map((column): Pair => [row, column]));

export const askWinner = (first: Result, second: Result): Promise<1 | 2 | 'tie'> =>
  seedmark.call('decideWinner', ...[first, second].map(({ score, seconds }) => ({ score, seconds })));

export const askPoints = (pair: Pair): Promise<number> => seedmark.call('squareScore', ...pair);

export class RemoteRound {
  private constructor(private readonly round: RemoteInstance) {}

  static async start(): Promise<RemoteRound> {
    return new RemoteRound(await seedmark.create('Round'));
  }

  async roll(): Promise<Pair> {
    const [row, column] = await seedmark.call<Pair>('rollDice');
    await this.round.call('roll', row, column);
    return [row, column];
  }

  colour(pair: Pair): Promise<boolean> {
    return this.round.call('colour', ...pair);
  }

  colourAt(pair: Pair): Promise<Colour | null> {
    return this.round.call('colourAt', ...pair);
  }

  async standing(): Promise<Standing> {
    const ending = await this.round.get<Ending | null>('ending');
    const score = await this.round.get<number>('score');
    const seconds = await this.round.get<number>('seconds');
    return { ending, score, seconds, time: await seedmark.call('formatTime', seconds) };
  }
}
