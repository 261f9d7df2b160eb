// The dice are given. They draw from Math.random only once, so a page that uses it too still gets the same rolls.
let state = Math.floor(Math.random() * 2 ** 32);

function rollDie(): number {
  state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
  return 1 + (state >>> 30);
}

/** A row and a column, each from 1 to 4. */
export function rollDice(): [row: number, column: number] {
  return [rollDie(), rollDie()];
}
