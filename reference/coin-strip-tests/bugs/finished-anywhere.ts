// checkGameFinished takes four coins in a row anywhere for a win

export function checkGameFinished(coins: string[]): boolean {
  return coins.join('').includes('$$$$');
}
