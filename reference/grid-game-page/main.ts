import { rollDice } from './dice.js';

interface Round {
  startedAt: number;
  endedAt?: number;
  ending?: 'Full grid' | 'Three the same';
  score: number;
  /** Each roll as it is shown, such as "2, 3". */
  rolls: string[];
  /** The colour of each coloured square, by the roll that names it. */
  colours: Map<string, string>;
}

const COLOURS = ['green', 'yellow', 'red'];
const SIDE = [1, 2, 3, 4];

const rounds: Round[] = [];
const squares = new Map<string, HTMLElement>();
let ticking: ReturnType<typeof setInterval> | undefined;

const element = (id: string): HTMLElement => document.getElementById(id)!;

const secondsOf = ({ startedAt, endedAt = Date.now() }: Round): number => Math.floor((endedAt - startedAt) / 1000);

const running = (): Round | undefined => rounds.find(({ ending }) => !ending);

function mayColour(square: string): boolean {
  const round = running();
  return round?.rolls.at(-1) === square && !round.colours.has(square);
}

function resultOf(first: Round, second: Round): string {
  const higher = Math.sign(first.score - second.score);
  const quicker = Math.sign(secondsOf(second) - secondsOf(first));
  const lead = higher + quicker;
  return lead === 0 ? 'Tie' : `Player ${lead > 0 ? 1 : 2} wins`;
}

function show(): void {
  const round = rounds.at(-1);
  const [first, second] = rounds;
  element('player').textContent = String(rounds.length || 1);
  element('score').textContent = String(round?.score ?? 0);
  element('timer').textContent = new Date(round ? secondsOf(round) * 1000 : 0).toISOString().slice(11, 19);
  element('dice').textContent = round?.rolls.at(-1) ?? '';
  element('ending').textContent = round?.ending ?? '';
  element('result').textContent = first && second?.ending ? resultOf(first, second) : '';
  element('start').toggleAttribute('disabled', running() !== undefined || rounds.length === 2);
  element('roll').toggleAttribute('disabled', !running());
  for (const [square, button] of squares) {
    button.style.backgroundColor = round?.colours.get(square) ?? '';
    button.classList.toggle('rolled', mayColour(square));
  }
}

function end(round: Round, ending: Round['ending']): void {
  Object.assign(round, { ending, endedAt: Date.now() });
  clearInterval(ticking);
}

function start(): void {
  rounds.push({ startedAt: Date.now(), score: 0, rolls: [], colours: new Map() });
  ticking = setInterval(show, 1000);
  show();
}

function roll(): void {
  const round = running()!;
  const rolled = rollDice().join(', ');
  round.rolls.push(rolled);
  if (round.rolls.at(-2) === rolled && round.rolls.at(-3) === rolled) end(round, 'Three the same');
  show();
}

function colour(row: number, column: number): void {
  const [round, square] = [running(), `${row}, ${column}`];
  if (!round || !mayColour(square)) return;
  round.colours.set(square, COLOURS[round.colours.size % COLOURS.length]!);
  round.score += row * column;
  if (round.colours.size === squares.size) end(round, 'Full grid');
  show();
}

for (const row of SIDE) {
  for (const column of SIDE) {
    const button = element('grid').appendChild(document.createElement('button'));
    Object.assign(button, { id: `r${row}c${column}`, className: 'square', ariaLabel: `Row ${row}, column ${column}` });
    button.addEventListener('click', () => colour(row, column));
    squares.set(`${row}, ${column}`, button);
  }
}
element('start').addEventListener('click', start);
element('roll').addEventListener('click', roll);
show();
