// Sample: thorough, with a table for each rule.
import { describe, expect, it } from 'vitest';
import { checkGameFinished, getNextPlayerNum, moveDollarToTheLeft, validateIndex, validateMove } from './coin-strip';

it('swaps the players', () => {
  expect(getNextPlayerNum(1)).toBe(2);
  expect(getNextPlayerNum(2)).toBe(1);
});

it.each([
  ['$$$$-----', true],
  ['$$$-$----', false],
  ['-$$$$----', false],
])('%s is finished: %s', (strip, expected) => {
  expect(checkGameFinished([...strip])).toBe(expected);
});

it.each([[1, true], [2, false], [9, true], [0, false], [10, false]])('position %i is valid: %s', (position, expected) => {
  expect(validateIndex([...'$-$-$---$'], position)).toBe(expected);
});

describe('validateMove', () => {
  it.each([
    ['to the first cell', 3, 2, true],
    ['over a coin', 5, 3, false],
    ['onto a coin', 5, 2, false],
    ['off the strip', 3, 3, false],
    ['of no places', 5, 0, false],
    ['to the right', 5, -1, false],
  ])('judges a move %s', (_, position, places, expected) => {
    expect(validateMove([...'--$-$-$-$'], position, places)).toBe(expected);
  });
});

it('moves the coin in place', () => {
  const coins = [...'$---$-$-$'];
  moveDollarToTheLeft(coins, 5, 3);
  expect(coins.join('')).toBe('$$----$-$');
});
