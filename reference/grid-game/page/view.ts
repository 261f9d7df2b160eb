// The words and numbers around the grid.
import type { Standing } from './rules.js';

export function elementAt(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

export function showMessage(headline: string, detail: string, tone: 'plain' | 'result' = 'plain'): void {
  elementAt('#headline').textContent = headline;
  elementAt('#detail').textContent = detail;
  elementAt('#message').dataset.tone = tone;
}

export function showPlayerNumbers(player: number, { score, time }: Pick<Standing, 'score' | 'time'>): void {
  elementAt(`#player-${player} .score`).textContent = String(score);
  elementAt(`#player-${player} .time`).textContent = time;
}

export function showPlayerState(
  player: number,
  state: 'Waiting' | 'Next' | 'Playing' | 'Done' | 'Winner' | 'Tie',
): void {
  elementAt(`#player-${player}`).dataset.state = state;
  elementAt(`#player-${player} .standing`).textContent = state;
}

export function resultWords(
  winner: 1 | 2 | 'tie',
  first: Standing,
  second: Standing,
): [headline: string, detail: string] {
  const isLevel = first.score === second.score;
  if (winner !== 'tie')
    return [
      `Player ${winner} wins!`,
      isLevel ? 'The scores are equal, so the quicker round wins.' : 'The higher score took no longer.',
    ];
  const leader = first.score > second.score ? 1 : 2;
  return ['It is a tie.', isLevel ? 'Same score, same time.' : `Player ${leader} scored more, but also took longer.`];
}
