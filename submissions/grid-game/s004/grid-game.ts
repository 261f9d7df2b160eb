// Sample: the dice give 1 and 4 half as often as 2 and 3.

type Colour = 'green' | 'yellow' | 'red';
type Result = { score: number; seconds: number };

export function rollDice(): [number, number] {
  return [Math.round(Math.random() * 3) + 1, Math.round(Math.random() * 3) + 1];
}

export function squareScore(row: number, column: number): number {
  return column * row;
}

export function nextColour(alreadyColoured: number): Colour {
  if (alreadyColoured % 3 === 0) return 'green';
  if (alreadyColoured % 3 === 1) return 'yellow';
  return 'red';
}

export function formatTime(seconds: number): string {
  return new Date(seconds * 1000).toISOString().slice(11, 19);
}

export function decideWinner(first: Result, second: Result): 1 | 2 | 'tie' {
  const lead = Math.sign(first.score - second.score) + Math.sign(second.seconds - first.seconds);
  if (lead === 0) return 'tie';
  return lead > 0 ? 1 : 2;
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
