// Sample: right, with a type error that does not change what the code does.

export function displayBanner(): void {
  const stars = '*'.repeat(15);
  console.log(`${stars}\nCOIN STRIP GAME\n${stars}`);
}

export function getPositionNumberFromUser(): number {
  return parseInt(prompt('Enter position number of coin: '));
}

export function getNumberPlacesToMove(): number {
  return parseInt(prompt('Enter number of places to move coin: '));
}

export function getNextPlayerNum(player: number): string {
  return player === 1 ? 2 : 1;
}

export function congratulatePlayer(player: number): void {
  const border = '='.repeat(29);
  const lines = [border, '** Y O U   H A V E   W O N **', `${' '.repeat(7)}PLAYER NUMBER: ${player}`, border];
  console.log(lines.join('\n'));
}

export function displayCoinsList(coins: string[]): void {
  console.log(coins.map((_, i) => i + 1).join(''));
  console.log('-'.repeat(coins.length));
  console.log(coins.join(''));
}

export function checkGameFinished(coins: string[]): boolean {
  return coins.slice(0, 4).every((cell) => cell === '$');
}

export function moveRandomCharacterToEnd(coins: string[]): void {
  const index = random.randint(0, coins.length - 1);
  coins.push(coins[index]);
  coins.splice(index, 1);
}

export function createCoinsList(): string[] {
  const strip = '-$-$-$-$-'.split('');
  [1, 2, 3, 4].forEach(() => moveRandomCharacterToEnd(strip));
  return strip;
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

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  const from = position - 1;
  const to = from - places;
  coins[to] = '$';
  coins[from] = '-';
}
