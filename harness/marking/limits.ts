import type { Limit, Observation } from '../model/observation.js';

export function limitPassed({ outcome, moments = [], second }: Observation): Limit | undefined {
  const stop = [outcome, ...moments.map((moment) => moment.outcome)].find((one) => one.kind === 'stopped');
  return stop?.limit ?? (second && limitPassed(second));
}

/** Limits that depend on the machine, and are slow to reach. */
export function isMachineLimit(limit: Limit | undefined): boolean {
  return limit === 'cpu' || limit === 'memory' || limit === 'stack';
}
