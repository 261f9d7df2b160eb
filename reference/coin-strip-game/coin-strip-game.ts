// A strip is an array of '$' (a coin) and '-' (an empty cell). Positions count from 1.

function displayBanner(): void {
  console.log('*'.repeat(15));
  console.log('COIN STRIP GAME');
  console.log('*'.repeat(15));
}

function getPositionNumberFromUser(): number {
  return Number(prompt('Enter position number of coin: '));
}

function getNumberPlacesToMove(): number {
  return Number(prompt('Enter number of places to move coin: '));
}

function getNextPlayerNum(player: number): number {
  return player === 1 ? 2 : 1;
}

function congratulatePlayer(player: number): void {
  console.log('='.repeat(29));
  console.log('** Y O U   H A V E   W O N **');
  console.log(`       PLAYER NUMBER: ${player}`);
  console.log('='.repeat(29));
}

function displayCoinsList(coins: string[]): void {
  console.log('123456789');
  console.log('---------');
  console.log(coins.join(''));
}

function checkGameFinished(coins: string[]): boolean {
  return coins.join('').startsWith('$$$$');
}

function moveRandomCharacterToEnd(coins: string[]): void {
  const taken = coins.splice(random.randrange(coins.length), 1);
  coins.push(...taken);
}

function createCoinsList(): string[] {
  const coins = [...'-$-$-$-$-'];
  for (let moves = 0; moves < 4; moves++) moveRandomCharacterToEnd(coins);
  return coins;
}

function validateIndex(coins: string[], position: number): boolean {
  return coins[position - 1] === '$';
}

function validateMove(coins: string[], position: number, places: number): boolean {
  const start = position - 1;
  // There is no empty cell off the strip, so a move past its end fails here too.
  for (let index = start - places; index < start; index++) {
    if (coins[index] !== '-') return false;
  }
  return places >= 1;
}

function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  coins[position - 1] = '-';
  coins[position - 1 - places] = '$';
}

function playTurn(coins: string[], player: number): void {
  displayCoinsList(coins);
  console.log(`PLAYER NUMBER: ${player}`);
  const position = getPositionNumberFromUser();
  if (!validateIndex(coins, position)) {
    console.log('ERROR: Invalid position number!');
    return;
  }
  const places = getNumberPlacesToMove();
  if (validateMove(coins, position, places)) moveDollarToTheLeft(coins, position, places);
  else console.log('ERROR: Invalid move!');
}

// At the end of the input prompt() throws, which ends the game quietly.
function playGame(): void {
  displayBanner();
  let coins = createCoinsList();
  while (checkGameFinished(coins)) coins = createCoinsList();
  let player = 1;
  playTurn(coins, player);
  while (!checkGameFinished(coins)) {
    player = getNextPlayerNum(player);
    playTurn(coins, player);
  }
  congratulatePlayer(player);
}

playGame();
