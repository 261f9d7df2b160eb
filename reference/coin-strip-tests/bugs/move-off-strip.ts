// validateMove lets a coin slide off the strip
import { validateMove as rightly } from '../coin-strip.js';

export function validateMove(coins: string[], position: number, places: number): boolean {
  return places >= position || rightly(coins, position, places);
}
