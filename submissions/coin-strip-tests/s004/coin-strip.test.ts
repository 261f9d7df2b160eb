// Sample: one test counts positions from 0, so it is mistaken. The other two still count.
import { expect, it } from 'vitest';
import { checkGameFinished, getNextPlayerNum, validateIndex } from './coin-strip';

it('finds the first coin', () => expect(validateIndex([...'$-$-$-$--'], 0)).toBe(true));
it('goes back to player 1', () => expect(getNextPlayerNum(2)).toBe(1));
it('plays on with three coins home', () => expect(checkGameFinished([...'$$$-----$'])).toBe(false));
