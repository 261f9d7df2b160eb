// Sample: after an error the same player goes again.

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
  const index = random.randrange(coins.length);
  const character = coins[index];
  for (let i = index; i < coins.length - 1; i++) {
    coins[i] = coins[i + 1];
  }
  coins[coins.length - 1] = character;
}

function createCoinsList(): string[] {
  const cells = Array.from({ length: 9 }, (_, i) => (i % 2 === 1 ? '$' : '-'));
  let left = 4;
  while (left > 0) {
    moveRandomCharacterToEnd(cells);
    left--;
  }
  return cells;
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
  if (!validateMove(coins, position, places)) return;
  coins.splice(position - 1, 1);
  coins.splice(position - 1 - places, 0, '$');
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
      continue;
    } else {
      const places = getNumberPlacesToMove();
      if (Number.isInteger(places) && validateMove(coins, position, places)) {
        moveDollarToTheLeft(coins, position, places);
      } else {
        console.log('ERROR: Invalid move!');
        continue;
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
