// Sample: right, in JavaScript with module.exports.

function displayBanner() {
  let line = '';
  for (let i = 0; i < 15; i++) {
    line += '*';
  }
  console.log(line);
  console.log('COIN STRIP GAME');
  console.log(line);
}

function getPositionNumberFromUser() {
  return parseInt(prompt('Enter position number of coin: '));
}

function getNumberPlacesToMove() {
  const answer = prompt('Enter number of places to move coin: ');
  return Number(answer);
}

function getNextPlayerNum(player) {
  return 3 - player;
}

function congratulatePlayer(player) {
  console.log('=============================');
  console.log('** Y O U   H A V E   W O N **');
  console.log('       PLAYER NUMBER: ' + player);
  console.log('=============================');
}

function displayCoinsList(coins) {
  let row = '';
  for (let i = 0; i < coins.length; i++) {
    row = row + coins[i];
  }
  console.log('123456789');
  console.log('---------');
  console.log(row);
}

function checkGameFinished(coins) {
  for (let i = 0; i < 4; i++) {
    if (coins[i] !== '$') {
      return false;
    }
  }
  return true;
}

function moveRandomCharacterToEnd(coins) {
  const index = random.randint(0, coins.length - 1);
  coins.push(coins[index]);
  coins.splice(index, 1);
}

function createCoinsList() {
  const cells = Array.from({ length: 9 }, (_, i) => (i % 2 === 1 ? '$' : '-'));
  let left = 4;
  while (left > 0) {
    moveRandomCharacterToEnd(cells);
    left--;
  }
  return cells;
}

function validateIndex(coins, position) {
  return position >= 1 && position <= coins.length && coins[position - 1] === '$';
}

function validateMove(coins, position, places) {
  if (!validateIndex(coins, position)) return false;
  let room = 0;
  while (coins[position - 2 - room] === '-') room++;
  return places >= 1 && places <= room;
}

function moveDollarToTheLeft(coins, position, places) {
  const [i, j] = [position - 1, position - places - 1];
  [coins[i], coins[j]] = [coins[j], coins[i]];
}

module.exports = {
  displayBanner,
  getPositionNumberFromUser,
  getNumberPlacesToMove,
  getNextPlayerNum,
  congratulatePlayer,
  displayCoinsList,
  checkGameFinished,
  moveRandomCharacterToEnd,
  createCoinsList,
  validateIndex,
  validateMove,
  moveDollarToTheLeft,
};
