// moveDollarToTheLeft does not change the array that it is given
import { moveDollarToTheLeft as rightly } from '../coin-strip.js';

export function moveDollarToTheLeft(coins: string[], position: number, places: number): void {
  rightly([...coins], position, places);
}
