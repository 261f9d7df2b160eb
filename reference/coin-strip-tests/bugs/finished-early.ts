// checkGameFinished ends the game with only three coins in place

export function checkGameFinished(coins: string[]): boolean {
  return coins.join('').startsWith('$$$');
}
