// Sample: right, with arrow functions and array methods.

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
  console.log(coins.map((_, i) => i + 1).join(''));
  console.log('-'.repeat(coins.length));
  console.log(coins.join(''));
};

export const checkGameFinished = (coins: string[]): boolean => {
  return coins.slice(0, 4).every((cell) => cell === '$');
};

export const moveRandomCharacterToEnd = (coins: string[]): void => {
  const [cell] = coins.splice(random.randrange(0, coins.length), 1);
  coins.push(cell);
};

export const createCoinsList = (): string[] => {
  const strip = '-$-$-$-$-'.split('');
  [1, 2, 3, 4].forEach(() => moveRandomCharacterToEnd(strip));
  return strip;
};

export const validateIndex = (coins: string[], position: number): boolean => {
  return position >= 1 && position <= coins.length && coins[position - 1] === '$';
};

export const validateMove = (coins: string[], position: number, places: number): boolean => {
  const target = position - places;
  return places > 0 && target > 0 && !coins.slice(target - 1, position - 1).includes('$');
};

export const moveDollarToTheLeft = (coins: string[], position: number, places: number): void => {
  const [i, j] = [position - 1, position - places - 1];
  [coins[i], coins[j]] = [coins[j], coins[i]];
};
