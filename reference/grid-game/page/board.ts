// The grid and the dice.
import type { Colour } from '../grid-game.js';
import { ALL_PAIRS, type Pair } from './rules.js';
import { elementAt } from './view.js';

/** Each colour has a shape too, which the styles draw. */
export class BoardView {
  private readonly squares = new Map<string, HTMLButtonElement>();
  private readonly axes = { row: [] as HTMLElement[], column: [] as HTMLElement[] };

  constructor(onChoose: (pair: Pair) => void) {
    const board = elementAt('#board');
    board.append(document.createElement('span'), ...[1, 2, 3, 4].map((column) => this.axis('column', column)));
    for (const pair of ALL_PAIRS) {
      const square = Object.assign(document.createElement('button'), { type: 'button', className: 'square' });
      square.tabIndex = this.squares.size === 0 ? 0 : -1;
      square.addEventListener('click', () => onChoose(pair));
      square.addEventListener('keydown', (event) => this.move(pair, event));
      this.squares.set(pair.join(), square);
      if (pair[1] === 1) board.append(this.axis('row', pair[0]));
      board.append(square);
    }
    this.clear();
  }

  clear(): void {
    for (const pair of ALL_PAIRS) this.paint(pair, null);
    this.showRoll();
  }

  paint(pair: Pair, colour: Colour | null, points?: number): void {
    const square = this.squares.get(pair.join());
    if (!square) return;
    square.dataset.colour = colour ?? '';
    square.textContent = String(points ?? '');
    square.ariaLabel = `Row ${pair[0]}, column ${pair[1]}: ${colour ?? 'empty'}${points === undefined ? '' : `, scored ${points}`}`;
  }

  /** `isOpen`: the rolled square may be coloured. */
  showRoll(roll?: Pair, isOpen = false): void {
    for (const [name, square] of this.squares) {
      square.classList.toggle('rolled', name === roll?.join());
      square.ariaDisabled = String(!(isOpen && name === roll?.join()));
    }
    (['row', 'column'] as const).forEach((side, index) => {
      elementAt(`#${side}-die`).textContent = String(roll?.[index] ?? '–');
      this.axes[side].forEach((axis, at) => axis.classList.toggle('rolled', at + 1 === roll?.[index]));
    });
  }

  /** The grid is one stop for the Tab key. */
  focus(pair: Pair): void {
    const target = this.squares.get(pair.join());
    if (!target) return;
    for (const square of this.squares.values()) square.tabIndex = square === target ? 0 : -1;
    target.focus({ preventScroll: true });
  }

  private axis(side: 'row' | 'column', number: number): HTMLElement {
    const label = { className: 'axis', textContent: String(number), ariaHidden: 'true' };
    return (this.axes[side][number - 1] = Object.assign(document.createElement('span'), label));
  }

  private move([row, column]: Pair, event: KeyboardEvent): void {
    const neighbours: Record<string, Pair | undefined> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
    };
    const next = neighbours[event.key];
    if (!next) return;
    event.preventDefault();
    this.focus(next);
  }
}
