// Sample: moveDollarToTheLeft returns a new array instead of changing its own.

export function displayBanner(): void {
  console.log('***************');
  console.log('COIN STRIP GAME');
  console.log('***************');
}

export function getPositionNumberFromUser(): number {
  const answer = prompt('Enter position number of coin: ');
  return Number(answer);
}

export function getNumberPlacesToMove(): number {
  const answer = prompt('Enter number of places to move coin: ');
  return Number(answer);
}

export function getNextPlayerNum(player: number): number {
  if (player === 1) {
    return 2;
  } else {
    return 1;
  }
}

export function congratulatePlayer(player: number): void {
  console.log('=============================');
  console.log('** Y O U   H A V E   W O N **');
  console.log('       PLAYER NUMBER: ' + player);
  console.log('=============================');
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
  const coins = ['-', '$', '-', '$', '-', '$', '-', '$', '-'];
  for (let i = 0; i < 4; i++) {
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
  if (!validateIndex(coins, position)) return false;
  let room = 0;
  while (coins[position - 2 - room] === '-') room++;
  return places >= 1 && places <= room;
}

export function moveDollarToTheLeft(coins: string[], position: number, places: number): string[] {
  const moved = [...coins];
  moved[position - 1] = '-';
  moved[position - 1 - places] = '$';
  return moved;
}
