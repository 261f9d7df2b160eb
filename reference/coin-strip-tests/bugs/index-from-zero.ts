// validateIndex counts positions from 0

export function validateIndex(coins: string[], position: number): boolean {
  return coins[position] === '$';
}
