import { randomBytes } from 'node:crypto';
import type { JsonObject } from './spec-text.js';

/** What every new assignment.json starts with. The seed is 128 random bits, so students cannot guess it. */
export function newSettings(): JsonObject {
  return { seed: randomBytes(16).toString('hex'), disputes: 'hold' };
}
