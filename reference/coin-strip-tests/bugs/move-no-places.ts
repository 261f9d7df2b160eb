// validateMove accepts a move of no places
import { validateMove as rightly } from '../coin-strip.js';

export function validateMove(coins: string[], position: number, places: number): boolean {
  return places === 0 || rightly(coins, position, places);
}
