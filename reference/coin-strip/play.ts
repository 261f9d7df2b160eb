// The game, played with the twelve functions. At the end of the input prompt() throws, which ends it quietly.
import {
  checkGameFinished,
  congratulatePlayer,
  createCoinsList,
  displayBanner,
  displayCoinsList,
  getNextPlayerNum,
  getNumberPlacesToMove,
  getPositionNumberFromUser,
  moveDollarToTheLeft,
  validateIndex,
  validateMove,
} from './coin-strip.js';

function deal(): string[] {
  for (let deals = 0; deals < 1000; deals++) {
    const coins = createCoinsList();
    if (!checkGameFinished(coins)) return coins;
  }
  throw new Error('checkGameFinished says that every strip from createCoinsList is already finished.');
}

// The functions are only ever asked about whole numbers, so any other entry is refused here.
function playTurn(coins: string[], player: number): void {
  displayCoinsList(coins);
  console.log(`PLAYER NUMBER: ${player}`);
  const position = getPositionNumberFromUser();
  if (!Number.isInteger(position) || !validateIndex(coins, position)) {
    console.log('ERROR: Invalid position number!');
    return;
  }
  const places = getNumberPlacesToMove();
  if (Number.isInteger(places) && validateMove(coins, position, places)) moveDollarToTheLeft(coins, position, places);
  else console.log('ERROR: Invalid move!');
}

function playGame(): void {
  displayBanner();
  const coins = deal();
  let player = 1;
  playTurn(coins, player);
  while (!checkGameFinished(coins)) {
    player = getNextPlayerNum(player);
    playTurn(coins, player);
  }
  congratulatePlayer(player);
}

playGame();
