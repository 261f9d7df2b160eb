import type { Limit, Observation } from './observation.js';

/** The realm uses this too, where a student's code may have replaced the methods of arrays. */
export function limitPassed({ outcome, moments, second }: Observation): Limit | undefined {
  if (outcome.kind === 'stopped') return outcome.limit;
  for (let index = 0; moments && index < moments.length; index++) {
    const ending = moments[index]?.outcome;
    if (ending?.kind === 'stopped') return ending.limit;
  }
  return second && limitPassed(second);
}

/** Limits that depend on the machine, and are slow to reach. */
export function isMachineLimit(limit: Limit | undefined): boolean {
  return limit === 'cpu' || limit === 'memory' || limit === 'stack';
}
