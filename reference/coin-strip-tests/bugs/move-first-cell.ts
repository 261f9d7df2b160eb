// validateMove refuses a move to the first cell
import { validateMove as rightly } from '../coin-strip.js';

export function validateMove(coins: string[], position: number, places: number): boolean {
  return position - places > 1 && rightly(coins, position, places);
}
