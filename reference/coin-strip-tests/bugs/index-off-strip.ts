// validateIndex accepts a position that is off the strip

export function validateIndex(coins: string[], position: number): boolean {
  return coins[position - 1] !== '-';
}
