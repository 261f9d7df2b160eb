// Sample: getNextPlayerNum counts on to 3, and the banner is a star short.

export function displayBanner(): void {
  console.log('*'.repeat(14));
  console.log('COIN STRIP GAME');
  console.log('*'.repeat(14));
}

export function getPositionNumberFromUser(): number {
  return parseInt(prompt('Enter position number of coin: '));
}

export function getNumberPlacesToMove(): number {
  const message = 'Enter number of places to move coin: ';
  return +prompt(message);
}

export function getNextPlayerNum(player: number): number {
  return player + 1;
}

export function congratulatePlayer(player: number): void {
  const border = '='.repeat(29);
  const lines = [border, '** Y O U   H A V E   W O N **', `${' '.repeat(7)}PLAYER NUMBER: ${player}`, border];
  console.log(lines.join('\n'));
}

export function displayCoinsList(coins: string[]): void {
  let row = '';
  for (let i = 0; i < coins.length; i++) {
    row = row + coins[i];
  }
  console.log('123456789');
  console.log('---------');
  console.log(row);
}

export function checkGameFinished(coins: string[]): boolean {
  for (let i = 0; i < 4; i++) {
    if (coins[i] !== '$') {
      return false;
    }
  }
  return true;
}

export function moveRandomCharacterToEnd(coins: string[]): void {
  const [cell] = coins.splice(random.randrange(0, coins.length), 1);
  coins.push(cell);
}

export function createCoinsList(): string[] {
  const cells = Array.from({ length: 9 }, (_, i) => (i % 2 === 1 ? '$' : '-'));
  let left = 4;
  while (left > 0) {
    moveRandomCharacterToEnd(cells);
    left--;
  }
  return cells;
}

export function validateIndex(coins: string[], position: number): boolean {
  return position >= 1 && position <= coins.length && coins[position - 1] === '$';
}

export function validateMove(coins: string[], position: number, places: number): boolean {
  if (places < 1 || position - places < 1) {
    return false;
  }
  for (let step = 1; step <= places; step++) {
    if (coins[position - 1 - step] === '$') {
      return false;
    }
  }
  return true;
}

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  const [i, j] = [position - 1, position - places - 1];
  [coins[i], coins[j]] = [coins[j], coins[i]];
}
