// Sample: validateMove loops for ever, since its counter never moves.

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
  console.log('123456789\n---------');
  for (const cell of coins) process.stdout.write(cell);
  process.stdout.write('\n');
}

export function checkGameFinished(coins: string[]): boolean {
  return coins.lastIndexOf('$') === 3;
}

export function moveRandomCharacterToEnd(coins: string[]): void {
  const index = random.randint(0, coins.length - 1);
  coins.push(coins[index]);
  coins.splice(index, 1);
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
  if (places < 1 || places >= position) return false;
  let step = 1;
  while (step <= places) {
    if (coins[position - 1 - step] === '$') return false;
  }
  return true;
}

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  if (!validateMove(coins, position, places)) return;
  coins.splice(position - 1, 1);
  coins.splice(position - 1 - places, 0, '$');
}
