// moveDollarToTheLeft always moves by one place
import { moveDollarToTheLeft as rightly } from '../coin-strip.js';

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  rightly(coins, position, Math.min(places, 1));
}
