// Sample: calls every function, and asserts nothing.
import { it } from 'vitest';
import { checkGameFinished, getNextPlayerNum, moveDollarToTheLeft, validateIndex, validateMove } from './coin-strip';

it('works', () => {
  const coins = [...'-$-$-$-$-'];
  console.log(getNextPlayerNum(1), checkGameFinished(coins), validateIndex(coins, 2), validateMove(coins, 2, 1));
  moveDollarToTheLeft(coins, 2, 1);
});
