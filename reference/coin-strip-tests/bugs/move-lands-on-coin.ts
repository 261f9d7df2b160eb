// validateMove lets a coin land on another
import { validateMove as rightly } from '../coin-strip.js';

export function validateMove(coins: string[], position: number, places: number): boolean {
  const emptied = coins.map((cell, index) => (index === position - 1 - places ? '-' : cell));
  return rightly(emptied, position, places);
}
