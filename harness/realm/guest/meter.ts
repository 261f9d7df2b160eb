// The step budget, and the one way in which a case is ended early.
import type { Limit, Outcome } from '../../model/observation.js';
import { placeOf } from './errors.js';
import { max, min } from './primordials.js';

/** The counter is refilled in portions, so that it stays a small integer, which is quickest. */
const PORTION = 2 ** 29;

const HALT = Object.freeze({ name: 'Halt', message: 'The sandbox has stopped this code.' });

let unspent = 0;
let budget = 0;
let ending: Outcome | undefined;
let offBudgetDepth = 0;

export const meter = {
  left: 0,
  refill(): void {
    // Every further step throws as well, so a `catch` cannot keep the code running.
    if (ending) throw HALT;
    unspent += meter.left;
    meter.left = 0;
    if (unspent < 0) stop('steps');
    meter.left = min(unspent, PORTION);
    unspent -= meter.left;
  },
};

export function startBudget(steps: number): void {
  budget = steps;
  meter.left = min(steps, PORTION);
  unspent = steps - meter.left;
  ending = undefined;
}

export function stepsUsed(): number {
  return min(budget, budget - unspent - max(meter.left, 0));
}

export function charge(steps: number): void {
  if ((meter.left -= steps) < 0) meter.refill();
}

/** Runs the sandbox's own work, such as reading a result, without spending the case's steps on it. */
export function offBudget<Result>(steps: number, work: () => Result): Result {
  if (ending) throw HALT;
  const { left } = meter;
  const reserve = unspent;
  meter.left = 0;
  unspent = steps;
  offBudgetDepth++;
  try {
    return work();
  } finally {
    offBudgetDepth--;
    if (!ending) {
      meter.left = left;
      unspent = reserve;
    }
  }
}

export function isOffBudget(): boolean {
  return offBudgetDepth > 0;
}

/** Gives the reason why the case has ended, or `undefined` while it is running. */
export function endingSoFar(): Outcome | undefined {
  return ending;
}

export function end(outcome: Outcome): void {
  ending ??= outcome;
  unspent += max(meter.left, 0);
  meter.left = -1;
}

export function halt(outcome: Outcome): never {
  end(outcome);
  throw HALT;
}

export function stop(limit: Limit): never {
  // Where memory runs out depends on the collector, and results must be the same each time.
  const place = ending || limit === 'memory' ? undefined : placeOf(new Error());
  return halt({ kind: 'stopped', limit, place });
}
