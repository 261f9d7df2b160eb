// Sample: validateMove lets a coin jump over another.

export function displayBanner(): void {
  const stars = '*'.repeat(15);
  console.log(`${stars}\nCOIN STRIP GAME\n${stars}`);
}

export function getPositionNumberFromUser(): number {
  const message = 'Enter position number of coin: ';
  return +prompt(message);
}

export function getNumberPlacesToMove(): number {
  const answer = prompt('Enter number of places to move coin: ');
  return Number(answer);
}

export function getNextPlayerNum(player: number): number {
  return 3 - player;
}

export function congratulatePlayer(player: number): void {
  const rule = ''.padEnd(29, '=');
  console.log(rule);
  console.log('**', 'YOU HAVE WON'.split('').join(' '), '**');
  console.log('       PLAYER NUMBER:', player);
  console.log(rule);
}

export function displayCoinsList(coins: string[]): void {
  console.log('123456789\n---------');
  for (const cell of coins) process.stdout.write(cell);
  process.stdout.write('\n');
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
  return position >= 1 && position <= coins.length && coins[position - 1] === '$';
}

export function validateMove(coins: string[], position: number, places: number): boolean {
  const target = position - 1 - places;
  return places >= 1 && target >= 0 && coins[target] === '-';
}

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  if (!validateMove(coins, position, places)) return;
  coins.splice(position - 1, 1);
  coins.splice(position - 1 - places, 0, '$');
}
