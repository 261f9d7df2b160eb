// Sample: validateMove allows a move of no places, and checkGameFinished looks at three cells.

export function displayBanner(): void {
  console.log('***************');
  console.log('COIN STRIP GAME');
  console.log('***************');
}

export function getPositionNumberFromUser(): number {
  return parseInt(prompt('Enter position number of coin: '));
}

export function getNumberPlacesToMove(): number {
  return parseInt(prompt('Enter number of places to move coin: '));
}

export function getNextPlayerNum(player: number): number {
  return (player % 2) + 1;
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
  for (let i = 0; i < 3; i++) {
    if (coins[i] === '-') return false;
  }
  return true;
}

export function moveRandomCharacterToEnd(coins: string[]): void {
  const index = random.randrange(coins.length);
  const character = coins[index];
  for (let i = index; i < coins.length - 1; i++) {
    coins[i] = coins[i + 1];
  }
  coins[coins.length - 1] = character;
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
  return coins.some((cell, i) => cell === '$' && i + 1 === position);
}

export function validateMove(coins: string[], position: number, places: number): boolean {
  if (places < 0 || position - places < 1) return false;
  return coins.slice(position - 1 - places, position - 1).every((cell) => cell === '-');
}

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  const from = position - 1;
  const to = from - places;
  coins[to] = '$';
  coins[from] = '-';
}
