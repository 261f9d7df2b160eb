// Sample: thorough, in Jest's style and under other file names, on every strip.
const game = require('./game');

const strips = [];
for (let bits = 0; bits < 512; bits++) {
  const strip = bits.toString(2).padStart(9, '0').replaceAll('1', '$').replaceAll('0', '-');
  if (strip.replaceAll('-', '').length === 4) strips.push(strip);
}

test('players', () => expect([1, 2].map((player) => game.getNextPlayerNum(player))).toEqual([2, 1]));

test('one strip is finished', () => {
  expect(strips.filter((strip) => game.checkGameFinished([...strip]))).toEqual(['$$$$-----']);
});

test('positions', () => {
  const valid = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10].filter((at) => game.validateIndex([...'$--$-$--$'], at));
  expect(valid).toEqual([1, 4, 6, 9]);
});

test('moves of the first and the last coin', () => {
  for (const strip of strips) {
    for (const index of [strip.indexOf('$'), strip.lastIndexOf('$')]) {
      const room = /-*$/.exec(strip.slice(0, index))[0].length;
      const allowed = [-1, 0, 1, 2, 3, 4, 5, 6].filter((places) => game.validateMove([...strip], index + 1, places));
      expect(allowed.join()).toBe([1, 2, 3, 4, 5].slice(0, room).join());
    }
  }
});

test('a slide', () => {
  const coins = [...'--$$$$---'];
  game.moveDollarToTheLeft(coins, 3, 2);
  expect(coins).toEqual([...'$--$$$---']);
});
