// Sample: the seconds are rounded to the nearest, not down.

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

export class Round {
  #start = Date.now();
  #stop: number | undefined;
  #rolls: number[] = [];
  #taken: number[] = [];

  get score() {
    return this.#taken.reduce((sum, id) => sum + squareScore(Math.floor(id / 10), id % 10), 0);
  }

  get seconds() {
    return Math.round(((this.#stop ?? Date.now()) - this.#start) / 1000);
  }

  get ending() {
    if (this.#taken.length === 16) return 'full-grid';
    const [a, b, c] = this.#rolls;
    return c !== undefined && a === b && b === c ? 'three-same' : null;
  }

  roll(row: number, column: number) {
    if (this.ending) return;
    this.#rolls.unshift(row * 10 + column);
    if (this.ending) this.#stop = Date.now();
  }

  colour(row: number, column: number) {
    const id = row * 10 + column;
    if (this.ending || this.#rolls[0] !== id || this.#taken.includes(id)) return false;
    this.#taken.push(id);
    if (this.ending) this.#stop = Date.now();
    return true;
  }

  colourAt(row: number, column: number) {
    const turn = this.#taken.indexOf(row * 10 + column);
    return turn < 0 ? null : nextColour(turn);
  }
}
