// The words and numbers around the grid.
import type { Ending } from '../grid-game.js';
import { ALL_PAIRS, type RemoteRound, type Standing } from './rules.js';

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

export function showPlayerScore(player: number, score: number): void {
  elementAt(`#player-${player} .score`).textContent = String(score);
}

export function showPlayerTime(player: number, time: string): void {
  elementAt(`#player-${player} .time`).textContent = time;
}

export function showPlayerState(
  player: number,
  state: 'Waiting' | 'Next' | 'Playing' | 'Done' | 'Winner' | 'Tie',
): void {
  elementAt(`#player-${player}`).dataset.state = state;
  elementAt(`#player-${player} .standing`).textContent = state;
}

/** Gives the rules' reason for the end of a round only if it is what the player has seen. */
export function endingWords(ending: Ending, { coloured, rolled }: RemoteRound): string {
  const lastRolls = rolled.slice(-3);
  const isFull = coloured.size === ALL_PAIRS.length;
  const isRepeated = lastRolls.length === 3 && new Set(lastRolls).size === 1;
  if (ending === 'full-grid' && isFull) return 'The grid is full!';
  if (ending === 'three-same' && isRepeated) return 'The same roll three times!';
  const fact =
    ending === 'full-grid'
      ? `only ${coloured.size} of the ${ALL_PAIRS.length} squares have been coloured`
      : `the last rolls were ${lastRolls.map((roll) => `[${roll}]`).join(', ')}`;
  reportError(new Error(`\`Round.ending\` is \`'${ending}'\`, but ${fact}.`));
  return 'The rules ended the round.';
}

/** Says only what the numbers show. It gives no reason for the result, since a student's rules may have another. */
function comparisonWords(first: Standing, second: Standing): string {
  const [lead, delay] = [first.score - second.score, first.seconds - second.seconds];
  if (Number.isNaN(lead + delay)) return '';
  if (lead === 0)
    return delay === 0
      ? 'Same score, same time.'
      : `The scores are equal, and player ${delay < 0 ? 1 : 2} was quicker.`;
  const time =
    delay === 0 ? ' in the same time' : lead * delay > 0 ? ', but also took longer' : ', and was quicker too';
  return `Player ${lead > 0 ? 1 : 2} scored more${time}.`;
}

export function resultWords(
  winner: 1 | 2 | 'tie' | undefined,
  first: Standing,
  second: Standing,
): [headline: string, detail: string] {
  const headline = winner === 'tie' ? 'It is a tie.' : winner ? `Player ${winner} wins!` : 'There is no result.';
  return [headline, comparisonWords(first, second)];
}
