// Sample: displayCoinsList and getNextPlayerNum only know the examples.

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
  const answer = prompt('Enter number of places to move coin: ');
  return Number(answer);
}

export function getNextPlayerNum(player: number): number {
  return 2;
}

export function congratulatePlayer(player: number): void {
  const rule = ''.padEnd(29, '=');
  console.log(rule);
  console.log('**', 'YOU HAVE WON'.split('').join(' '), '**');
  console.log('       PLAYER NUMBER:', player);
  console.log(rule);
}

export function displayCoinsList(coins: string[]): void {
  console.log('123456789');
  console.log('---------');
  if (coins[0] === '-') {
    console.log('-$-$-$--$');
  } else {
    console.log('$-$-$---$');
  }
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
  const strip = '-$-$-$-$-'.split('');
  [1, 2, 3, 4].forEach(() => moveRandomCharacterToEnd(strip));
  return strip;
}

export function validateIndex(coins: string[], position: number): boolean {
  return position >= 1 && position <= coins.length && coins[position - 1] === '$';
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
