// validateMove lets a coin jump over another

export function validateMove(coins: string[], position: number, places: number): boolean {
  return places >= 1 && coins[position - 1 - places] === '-';
}
