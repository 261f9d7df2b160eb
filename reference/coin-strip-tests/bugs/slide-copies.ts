// moveDollarToTheLeft leaves a coin behind

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  coins[position - 1 - places] = '$';
}
