// validateIndex accepts an empty cell

export function validateIndex(coins: string[], position: number): boolean {
  return position >= 1 && position <= coins.length;
}
