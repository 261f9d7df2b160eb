// Sample: a full grid does not end the round.

type Colour = 'green' | 'yellow' | 'red';
type Result = { score: number; seconds: number };

export function rollDice(): [number, number] {
  const square = Math.floor(Math.random() * 16);
  return [(square % 4) + 1, Math.floor(square / 4) + 1];
}

export function squareScore(row: number, column: number): number {
  return column * row;
}

export function nextColour(alreadyColoured: number): Colour {
  return (['green', 'yellow', 'red'] as const)[alreadyColoured % 3];
}

export function formatTime(seconds: number): string {
  const two = (n: number) => (n < 10 ? '0' + n : '' + n);
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor((seconds % 3600) / 60);
  return two(hours) + ':' + two(minutes) + ':' + two(seconds % 60);
}

export function decideWinner(first: Result, second: Result): 1 | 2 | 'tie' {
  const lead = Math.sign(first.score - second.score) + Math.sign(second.seconds - first.seconds);
  if (lead === 0) return 'tie';
  return lead > 0 ? 1 : 2;
}

export class Round {
  score = 0;
  seconds = 0;
  ending: 'full-grid' | 'three-same' | null = null;
  private grid: (Colour | null)[][] = [1, 2, 3, 4].map(() => [null, null, null, null]);
  private lastRow = 0;
  private lastColumn = 0;
  private repeats = 0;
  private coloured = 0;
  private timer = setInterval(() => this.seconds++, 1000);

  roll(row: number, column: number): void {
    if (this.ending !== null) return;
    if (row === this.lastRow && column === this.lastColumn) {
      this.repeats++;
    } else {
      this.repeats = 1;
    }
    this.lastRow = row;
    this.lastColumn = column;
    if (this.repeats === 3) this.stop('three-same');
  }

  colour(row: number, column: number): boolean {
    if (this.ending !== null) return false;
    if (row !== this.lastRow || column !== this.lastColumn) return false;
    if (this.colourAt(row, column) !== null) return false;
    this.grid[row - 1][column - 1] = nextColour(this.coloured);
    this.coloured++;
    this.score += squareScore(row, column);
    return true;
  }

  colourAt(row: number, column: number): Colour | null {
    return this.grid[row - 1][column - 1];
  }

  private stop(ending: 'full-grid' | 'three-same'): void {
    this.ending = ending;
    clearInterval(this.timer);
  }
}
