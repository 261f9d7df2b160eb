// Sample: moveRandomCharacterToEnd never picks the last index. createCoinsList is right.

export function displayBanner(): void {
  console.log('***************');
  console.log('COIN STRIP GAME');
  console.log('***************');
}

export function getPositionNumberFromUser(): number {
  const message = 'Enter position number of coin: ';
  return +prompt(message);
}

export function getNumberPlacesToMove(): number {
  const message = 'Enter number of places to move coin: ';
  return +prompt(message);
}

export function getNextPlayerNum(player: number): number {
  return (player % 2) + 1;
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
  const index = Math.floor(Math.random() * (coins.length - 1));
  coins.push(coins.splice(index, 1)[0]);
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
