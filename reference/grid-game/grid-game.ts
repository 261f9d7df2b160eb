// The rules of the grid game. Rows and columns count from 1.

export type Colour = 'green' | 'yellow' | 'red';
export type Ending = 'full-grid' | 'three-same';

export interface Result {
  score: number;
  seconds: number;
}

export function rollDice(): [row: number, column: number] {
  const rollDie = (): number => Math.floor(Math.random() * 4) + 1;
  return [rollDie(), rollDie()];
}

export function squareScore(row: number, column: number): number {
  return row * column;
}

export function nextColour(alreadyColoured: number): Colour {
  const colours: Colour[] = ['green', 'yellow', 'red'];
  return colours[alreadyColoured % colours.length];
}

export function formatTime(seconds: number): string {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

export function decideWinner(first: Result, second: Result): 1 | 2 | 'tie' {
  const isNoWorse = (one: Result, other: Result): boolean => one.score >= other.score && one.seconds <= other.seconds;
  // Each is no worse when they are equal, and neither is when the higher score took longer.
  if (isNoWorse(first, second) === isNoWorse(second, first)) return 'tie';
  return isNoWorse(first, second) ? 1 : 2;
}

function squareName(row: number, column: number): string {
  return [row, column].join();
}

/** One player's round. Its timer starts when it is made. */
export class Round {
  private readonly startedAt = Date.now();
  private readonly rolls: string[] = [];
  private readonly colours = new Map<string, Colour>();
  private points = 0;
  private end?: { ending: Ending; at: number };

  get score(): number {
    return this.points;
  }

  get seconds(): number {
    return Math.floor(((this.end?.at ?? Date.now()) - this.startedAt) / 1000);
  }

  get ending(): Ending | null {
    return this.end?.ending ?? null;
  }

  roll(row: number, column: number): void {
    if (this.end) return;
    const square = squareName(row, column);
    if (square === this.rolls.at(-1) && square === this.rolls.at(-2)) this.finish('three-same');
    this.rolls.push(square);
  }

  colour(row: number, column: number): boolean {
    const square = squareName(row, column);
    if (this.end || square !== this.rolls.at(-1) || this.colours.has(square)) return false;
    this.colours.set(square, nextColour(this.colours.size));
    this.points += squareScore(row, column);
    if (this.colours.size === 16) this.finish('full-grid');
    return true;
  }

  colourAt(row: number, column: number): Colour | null {
    return this.colours.get(squareName(row, column)) ?? null;
  }

  private finish(ending: Ending): void {
    this.end = { ending, at: Date.now() };
  }
}
