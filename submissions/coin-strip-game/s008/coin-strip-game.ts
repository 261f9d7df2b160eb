// Sample: main is never called.

function displayBanner(): void {
  console.log('***************');
  console.log('COIN STRIP GAME');
  console.log('***************');
}

function getPositionNumberFromUser(): number {
  const message = 'Enter position number of coin: ';
  return +prompt(message);
}

function getNumberPlacesToMove(): number {
  return parseInt(prompt('Enter number of places to move coin: '));
}

function getNextPlayerNum(player: number): number {
  return (player % 2) + 1;
}

function congratulatePlayer(player: number): void {
  const border = '='.repeat(29);
  const lines = [border, '** Y O U   H A V E   W O N **', `${' '.repeat(7)}PLAYER NUMBER: ${player}`, border];
  console.log(lines.join('\n'));
}

function displayCoinsList(coins: string[]): void {
  console.log('123456789\n---------');
  for (const cell of coins) process.stdout.write(cell);
  process.stdout.write('\n');
}

function checkGameFinished(coins: string[]): boolean {
  return coins.slice(0, 4).every((cell) => cell === '$');
}

function moveRandomCharacterToEnd(coins: string[]): void {
  const [cell] = coins.splice(random.randrange(0, coins.length), 1);
  coins.push(cell);
}

function createCoinsList(): string[] {
  const coins = ['-', '$', '-', '$', '-', '$', '-', '$', '-'];
  for (let i = 0; i < 4; i++) {
    moveRandomCharacterToEnd(coins);
  }
  return coins;
}

function validateIndex(coins: string[], position: number): boolean {
  if (position < 1 || position > 9) {
    return false;
  }
  return coins[position - 1] === '$';
}

function validateMove(coins: string[], position: number, places: number): boolean {
  const target = position - places;
  return places > 0 && target > 0 && !coins.slice(target - 1, position - 1).includes('$');
}

function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  const from = position - 1;
  const to = from - places;
  coins[to] = '$';
  coins[from] = '-';
}

function main(): void {
  displayBanner();
  let coins = createCoinsList();
  while (checkGameFinished(coins)) {
    coins = createCoinsList();
  }
  let player = 1;
  while (true) {
    displayCoinsList(coins);
    console.log('PLAYER NUMBER: ' + player);
    const position = getPositionNumberFromUser();
    if (!validateIndex(coins, position)) {
      console.log('ERROR: Invalid position number!');
    } else {
      const places = getNumberPlacesToMove();
      if (Number.isInteger(places) && validateMove(coins, position, places)) {
        moveDollarToTheLeft(coins, position, places);
      } else {
        console.log('ERROR: Invalid move!');
      }
    }
    if (checkGameFinished(coins)) {
      break;
    }
    player = getNextPlayerNum(player);
  }
  congratulatePlayer(player);
}
