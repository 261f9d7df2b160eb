// validateIndex refuses a coin in the last cell
import { validateIndex as rightly } from '../coin-strip.js';

export function validateIndex(coins: string[], position: number): boolean {
  return position < coins.length && rightly(coins, position);
}
