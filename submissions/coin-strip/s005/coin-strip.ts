// Sample: right, with debug printing and trial calls left in.

function displayBanner(): void {
  let line = '';
  for (let i = 0; i < 15; i++) {
    line += '*';
  }
  console.log(line);
  console.log('COIN STRIP GAME');
  console.log(line);
}

function getPositionNumberFromUser(): number {
  const answer = prompt('Enter position number of coin: ');
  return Number(answer);
}

function getNumberPlacesToMove(): number {
  const message = 'Enter number of places to move coin: ';
  return +prompt(message);
}

function getNextPlayerNum(player: number): number {
  return 3 - player;
}

function congratulatePlayer(player: number): void {
  const rule = ''.padEnd(29, '=');
  console.log(rule);
  console.log('**', 'YOU HAVE WON'.split('').join(' '), '**');
  console.log('       PLAYER NUMBER:', player);
  console.log(rule);
}

function displayCoinsList(coins: string[]): void {
  console.log('123456789\n---------');
  for (const cell of coins) process.stdout.write(cell);
  process.stdout.write('\n');
}

function checkGameFinished(coins: string[]): boolean {
  return coins.lastIndexOf('$') === 3;
}

function moveRandomCharacterToEnd(coins: string[]): void {
  const index = random.randint(0, coins.length - 1);
  coins.push(coins[index]);
  coins.splice(index, 1);
}

function createCoinsList(): string[] {
  const coins = ['-', '$', '-', '$', '-', '$', '-', '$', '-'];
  for (let i = 0; i < 4; i++) {
    moveRandomCharacterToEnd(coins);
  }
  return coins;
}

function validateIndex(coins: string[], position: number): boolean {
  console.log('checking', position);
  return coins[position - 1] === '$';
}

function validateMove(coins: string[], position: number, places: number): boolean {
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

function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  if (!validateMove(coins, position, places)) return;
  coins.splice(position - 1, 1);
  coins.splice(position - 1 - places, 0, '$');
}

displayBanner();
const myCoins = createCoinsList();
displayCoinsList(myCoins);
console.log(validateIndex(myCoins, getPositionNumberFromUser()));
