// Sample: tests only what should be accepted, and nothing that should be refused.
import { expect, it } from 'vitest';
import { checkGameFinished, getNextPlayerNum, moveDollarToTheLeft, validateIndex, validateMove } from './coin-strip';

it('gives player 2 a turn', () => expect(getNextPlayerNum(1)).toBe(2));
it('sees a win', () => expect(checkGameFinished([...'$$$$-----'])).toBe(true));
it('finds a coin', () => expect(validateIndex([...'-$-$-$-$-'], 2)).toBe(true));
it('allows a move', () => expect(validateMove([...'-$-$-$-$-'], 4, 1)).toBe(true));

it('moves a coin', () => {
  const coins = [...'-$-$-$-$-'];
  moveDollarToTheLeft(coins, 4, 1);
  expect(coins).toEqual([...'-$$--$-$-']);
});
