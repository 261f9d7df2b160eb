// Sample: checkGameFinished takes cells out of the strip, with splice for slice.

export const displayBanner = (): void => {
  const stars = '*'.repeat(15);
  console.log(`${stars}\nCOIN STRIP GAME\n${stars}`);
};

export const getPositionNumberFromUser = (): number => {
  const answer = prompt('Enter position number of coin: ');
  return Number(answer);
};

export const getNumberPlacesToMove = (): number => {
  const answer = prompt('Enter number of places to move coin: ');
  return Number(answer);
};

export const getNextPlayerNum = (player: number): number => {
  return 3 - player;
};

export const congratulatePlayer = (player: number): void => {
  const border = '='.repeat(29);
  const lines = [border, '** Y O U   H A V E   W O N **', `${' '.repeat(7)}PLAYER NUMBER: ${player}`, border];
  console.log(lines.join('\n'));
};

export const displayCoinsList = (coins: string[]): void => {
  let row = '';
  for (let i = 0; i < coins.length; i++) {
    row = row + coins[i];
  }
  console.log('123456789');
  console.log('---------');
  console.log(row);
};

export const checkGameFinished = (coins: string[]): boolean => {
  return coins.splice(0, 4).join('') === '$$$$';
};

export const moveRandomCharacterToEnd = (coins: string[]): void => {
  const index = random.randrange(coins.length);
  const character = coins[index];
  for (let i = index; i < coins.length - 1; i++) {
    coins[i] = coins[i + 1];
  }
  coins[coins.length - 1] = character;
};

export const createCoinsList = (): string[] => {
  const strip = '-$-$-$-$-'.split('');
  [1, 2, 3, 4].forEach(() => moveRandomCharacterToEnd(strip));
  return strip;
};

export const validateIndex = (coins: string[], position: number): boolean => {
  return coins.some((cell, i) => cell === '$' && i + 1 === position);
};

export const validateMove = (coins: string[], position: number, places: number): boolean => {
  if (!validateIndex(coins, position)) return false;
  let room = 0;
  while (coins[position - 2 - room] === '-') room++;
  return places >= 1 && places <= room;
};

export const moveDollarToTheLeft = (coins: string[], position: number, places: number): void => {
  const [i, j] = [position - 1, position - places - 1];
  [coins[i], coins[j]] = [coins[j], coins[i]];
};
