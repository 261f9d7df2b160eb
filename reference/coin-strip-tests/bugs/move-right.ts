// validateMove accepts a move to the right
import { validateMove as rightly } from '../coin-strip.js';

export function validateMove(coins: string[], position: number, places: number): boolean {
  return places < 0 || rightly(coins, position, places);
}
