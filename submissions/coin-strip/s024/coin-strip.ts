// Sample: moveRandomCharacterToEnd gives its parameter a new array, so the strip stays as it was.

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
  const answer = prompt('Enter position number of coin: ');
  return Number(answer);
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
  console.log('=============================');
  console.log('** Y O U   H A V E   W O N **');
  console.log('       PLAYER NUMBER: ' + player);
  console.log('=============================');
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
  const index = random.randrange(coins.length);
  coins = [...coins.slice(0, index), ...coins.slice(index + 1), coins[index]];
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
  if (!validateMove(coins, position, places)) return;
  coins.splice(position - 1, 1);
  coins.splice(position - 1 - places, 0, '$');
}
