// Sample: checkGameFinished prints its answer instead of returning it.

function displayBanner(): void {
  const stars = '*'.repeat(15);
  console.log(`${stars}\nCOIN STRIP GAME\n${stars}`);
}

function getPositionNumberFromUser(): number {
  const message = 'Enter position number of coin: ';
  return +prompt(message);
}

function getNumberPlacesToMove(): number {
  const answer = prompt('Enter number of places to move coin: ');
  return Number(answer);
}

function getNextPlayerNum(player: number): number {
  return 3 - player;
}

function congratulatePlayer(player: number): void {
  console.log('=============================');
  console.log('** Y O U   H A V E   W O N **');
  console.log('       PLAYER NUMBER: ' + player);
  console.log('=============================');
}

function displayCoinsList(coins: string[]): void {
  let row = '';
  for (let i = 0; i < coins.length; i++) {
    row = row + coins[i];
  }
  console.log('123456789');
  console.log('---------');
  console.log(row);
}

function checkGameFinished(coins: string[]) {
  if (coins[0] === '$' && coins[1] === '$' && coins[2] === '$' && coins[3] === '$') {
    console.log(true);
  } else {
    console.log(false);
  }
}

function moveRandomCharacterToEnd(coins: string[]): void {
  const index = random.randrange(coins.length);
  const character = coins[index];
  for (let i = index; i < coins.length - 1; i++) {
    coins[i] = coins[i + 1];
  }
  coins[coins.length - 1] = character;
}

function createCoinsList(): string[] {
  const strip = '-$-$-$-$-'.split('');
  [1, 2, 3, 4].forEach(() => moveRandomCharacterToEnd(strip));
  return strip;
}

function validateIndex(coins: string[], position: number): boolean {
  return coins.some((cell, i) => cell === '$' && i + 1 === position);
}

function validateMove(coins: string[], position: number, places: number): boolean {
  const target = position - places;
  return places > 0 && target > 0 && !coins.slice(target - 1, position - 1).includes('$');
}

function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  if (!validateMove(coins, position, places)) return;
  coins.splice(position - 1, 1);
  coins.splice(position - 1 - places, 0, '$');
}
