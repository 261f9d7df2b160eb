// getNextPlayerNum never lets player 2 play

export function getNextPlayerNum(player: number): number {
  return Math.min(player, 1);
}
