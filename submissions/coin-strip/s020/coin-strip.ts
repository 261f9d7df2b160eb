// Sample: createCoinsList makes three moves, not four.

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
  const message = 'Enter position number of coin: ';
  return +prompt(message);
}

export function getNumberPlacesToMove(): number {
  return parseInt(prompt('Enter number of places to move coin: '));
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
  const [cell] = coins.splice(random.randrange(0, coins.length), 1);
  coins.push(cell);
}

export function createCoinsList(): string[] {
  const coins = '-$-$-$-$-'.split('');
  for (let i = 1; i < 4; i++) {
    moveRandomCharacterToEnd(coins);
  }
  return coins;
}

export function validateIndex(coins: string[], position: number): boolean {
  if (position < 1 || position > 9) {
    return false;
  }
  return coins[position - 1] === '$';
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
