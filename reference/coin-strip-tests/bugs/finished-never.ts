// checkGameFinished never ends the game

export function checkGameFinished(coins: string[]): boolean {
  return coins.join('').startsWith('$$$$$');
}
