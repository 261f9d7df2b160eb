// Sample: stopped after the first six functions.

function displayBanner(): void {
  console.log('***************');
  console.log('COIN STRIP GAME');
  console.log('***************');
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
  console.log(coins.map((_, i) => i + 1).join(''));
  console.log('-'.repeat(coins.length));
  console.log(coins.join(''));
}
