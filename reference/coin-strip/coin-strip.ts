// A strip is an array of '$' (a coin) and '-' (an empty cell). Positions count from 1.

export function displayBanner(): void {
  console.log('*'.repeat(15));
  console.log('COIN STRIP GAME');
  console.log('*'.repeat(15));
}

export function getPositionNumberFromUser(): number {
  return Number(prompt('Enter position number of coin: '));
}

export function getNumberPlacesToMove(): number {
  return Number(prompt('Enter number of places to move coin: '));
}

export function getNextPlayerNum(player: number): number {
  return player === 1 ? 2 : 1;
}

export function congratulatePlayer(player: number): void {
  console.log('='.repeat(29));
  console.log('** Y O U   H A V E   W O N **');
  console.log(`       PLAYER NUMBER: ${player}`);
  console.log('='.repeat(29));
}

export function displayCoinsList(coins: string[]): void {
  console.log('123456789');
  console.log('---------');
  console.log(coins.join(''));
}

export function checkGameFinished(coins: string[]): boolean {
  return coins.join('').startsWith('$$$$');
}

export function moveRandomCharacterToEnd(coins: string[]): void {
  const taken = coins.splice(random.randrange(coins.length), 1);
  coins.push(...taken);
}

export function createCoinsList(): string[] {
  const coins = [...'-$-$-$-$-'];
  for (let moves = 0; moves < 4; moves++) moveRandomCharacterToEnd(coins);
  return coins;
}

export function validateIndex(coins: string[], position: number): boolean {
  return coins[position - 1] === '$';
}

export function validateMove(coins: string[], position: number, places: number): boolean {
  const start = position - 1;
  // There is no empty cell off the strip, so a move past its end fails here too.
  for (let index = start - places; index < start; index++) {
    if (coins[index] !== '-') return false;
  }
  return places >= 1;
}

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  coins[position - 1] = '-';
  coins[position - 1 - places] = '$';
}
