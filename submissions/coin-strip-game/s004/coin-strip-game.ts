// Sample: the loser is congratulated.

function displayBanner(): void {
  console.log('***************');
  console.log('COIN STRIP GAME');
  console.log('***************');
}

function getPositionNumberFromUser(): number {
  return parseInt(prompt('Enter position number of coin: '));
}

function getNumberPlacesToMove(): number {
  const message = 'Enter number of places to move coin: ';
  return +prompt(message);
}

function getNextPlayerNum(player: number): number {
  if (player === 1) {
    return 2;
  } else {
    return 1;
  }
}

function congratulatePlayer(player: number): void {
  const border = '='.repeat(29);
  const lines = [border, '** Y O U   H A V E   W O N **', `${' '.repeat(7)}PLAYER NUMBER: ${player}`, border];
  console.log(lines.join('\n'));
}

function displayCoinsList(coins: string[]): void {
  console.log(coins.map((_, i) => i + 1).join(''));
  console.log('-'.repeat(coins.length));
  console.log(coins.join(''));
}

function checkGameFinished(coins: string[]): boolean {
  for (let i = 0; i < 4; i++) {
    if (coins[i] !== '$') {
      return false;
    }
  }
  return true;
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
  if (position < 1 || position > 9) {
    return false;
  }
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
    player = getNextPlayerNum(player);
    if (checkGameFinished(coins)) {
      break;
    }
  }
  congratulatePlayer(player);
}

main();
