// Sample: the higher score always wins, and the minutes go past 59.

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
  return [seconds / 3600, seconds / 60, seconds % 60].map((n) => `${Math.floor(n)}`.padStart(2, '0')).join(':');
}

export function decideWinner(first: Result, second: Result): 1 | 2 | 'tie' {
  if (first.score !== second.score) return first.score > second.score ? 1 : 2;
  if (first.seconds !== second.seconds) return first.seconds < second.seconds ? 1 : 2;
  return 'tie';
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
    return Math.floor(((this.#stop ?? Date.now()) - this.#start) / 1000);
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
