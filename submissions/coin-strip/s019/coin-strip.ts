// Sample: validateIndex crashes on a position off the strip.

export function displayBanner(): void {
  let line = '';
  for (let i = 0; i < 15; i++) {
    line += '*';
  }
  console.log(line);
  console.log('COIN STRIP GAME');
  console.log(line);
}

export function getPositionNumberFromUser(): number {
  return parseInt(prompt('Enter position number of coin: '));
}

export function getNumberPlacesToMove(): number {
  const message = 'Enter number of places to move coin: ';
  return +prompt(message);
}

export function getNextPlayerNum(player: number): number {
  if (player === 1) {
    return 2;
  } else {
    return 1;
  }
}

export function congratulatePlayer(player: number): void {
  const rule = ''.padEnd(29, '=');
  console.log(rule);
  console.log('**', 'YOU HAVE WON'.split('').join(' '), '**');
  console.log('       PLAYER NUMBER:', player);
  console.log(rule);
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
  return coins.slice(0, 4).every((cell) => cell === '$');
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
  return coins[position - 1].includes('$');
}

export function validateMove(coins: string[], position: number, places: number): boolean {
  if (!validateIndex(coins, position)) return false;
  let room = 0;
  while (coins[position - 2 - room] === '-') room++;
  return places >= 1 && places <= room;
}

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  const from = position - 1;
  const to = from - places;
  coins[to] = '$';
  coins[from] = '-';
}
