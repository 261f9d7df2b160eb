// Sample: a finished deal is not dealt again.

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
  return parseInt(prompt('Enter number of places to move coin: '));
}

function getNextPlayerNum(player: number): number {
  return (player % 2) + 1;
}

function congratulatePlayer(player: number): void {
  const rule = ''.padEnd(29, '=');
  console.log(rule);
  console.log('**', 'YOU HAVE WON'.split('').join(' '), '**');
  console.log('       PLAYER NUMBER:', player);
  console.log(rule);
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
  const [i, j] = [position - 1, position - places - 1];
  [coins[i], coins[j]] = [coins[j], coins[i]];
}

function main(): void {
  displayBanner();
  const coins = createCoinsList();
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
