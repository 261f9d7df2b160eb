// Sample: all rounds share one grid.

type Colour = 'green' | 'yellow' | 'red';
type Result = { score: number; seconds: number };

export function rollDice(): [number, number] {
  const row = Math.floor(Math.random() * 4) + 1;
  const column = Math.floor(Math.random() * 4) + 1;
  return [row, column];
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
  if (first.score > second.score) return first.seconds > second.seconds ? 'tie' : 1;
  if (second.score > first.score) return second.seconds > first.seconds ? 'tie' : 2;
  if (first.seconds === second.seconds) return 'tie';
  return first.seconds < second.seconds ? 1 : 2;
}

const grid: (Colour | null)[][] = [1, 2, 3, 4].map(() => [null, null, null, null]);

export class Round {
  score = 0;
  seconds = 0;
  ending: 'full-grid' | 'three-same' | null = null;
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
    grid[row - 1][column - 1] = nextColour(this.coloured);
    this.coloured++;
    this.score += squareScore(row, column);
    if (this.coloured === 16) this.stop('full-grid');
    return true;
  }

  colourAt(row: number, column: number): Colour | null {
    return grid[row - 1][column - 1];
  }

  private stop(ending: 'full-grid' | 'three-same'): void {
    this.ending = ending;
    clearInterval(this.timer);
  }
}
