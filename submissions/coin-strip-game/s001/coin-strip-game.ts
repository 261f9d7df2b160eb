// Sample: right, with a main function.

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
  return parseInt(prompt('Enter position number of coin: '));
}

function getNumberPlacesToMove(): number {
  const message = 'Enter number of places to move coin: ';
  return +prompt(message);
}

function getNextPlayerNum(player: number): number {
  return 3 - player;
}

function congratulatePlayer(player: number): void {
  const border = '='.repeat(29);
  const lines = [border, '** Y O U   H A V E   W O N **', `${' '.repeat(7)}PLAYER NUMBER: ${player}`, border];
  console.log(lines.join('\n'));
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
  return coins.some((cell, i) => cell === '$' && i + 1 === position);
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
  const [i, j] = [position - 1, position - places - 1];
  [coins[i], coins[j]] = [coins[j], coins[i]];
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

main();
