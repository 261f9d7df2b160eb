// getNextPlayerNum goes on to a player 3

export function getNextPlayerNum(player: number): number {
  return player + 1;
}
