// A strip is an array of '$' (a coin) and '-' (an empty cell). Positions count from 1.

export function getNextPlayerNum(player: number): number {
  return player === 1 ? 2 : 1;
}

export function checkGameFinished(coins: string[]): boolean {
  return coins.join('').startsWith('$$$$');
}

export function validateIndex(coins: string[], position: number): boolean {
  return coins[position - 1] === '$';
}

export function validateMove(coins: string[], position: number, places: number): boolean {
  const start = position - 1;
  // There is no empty cell off the strip, so a move past its end fails here too.
  for (let index = start - places; index < start; index++) {
    if (coins[index] !== '-') return false;
  }
  return places >= 1;
}

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  coins[position - 1] = '-';
  coins[position - 1 - places] = '$';
}
