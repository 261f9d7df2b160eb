// Loading has two step budgets. `setUp` is large, since a table that the code needs may be slow to build. `trial` is small,
// since a call that only tries the code out must be stopped soon if it never ends.
import { endingSoFar, startBudget, stepsUsed } from './meter.js';
import { max } from './primordials.js';

export const LOADING_STEPS = 10_000_000;
const SET_UP_STEPS = 300_000_000;

type Budget = 'trial' | 'setUp';

const left: Record<Budget, number> = { trial: 0, setUp: 0 };
let current: Budget = 'trial';
let spent = 0;

/** Neither budget is smaller than the case's own. */
export function startLoadingBudgets(caseSteps: number): void {
  left.trial = max(caseSteps, LOADING_STEPS);
  left.setUp = max(caseSteps, SET_UP_STEPS);
  current = 'trial';
  spent = 0;
  startBudget(left.trial);
}

export function loadingBudget(): Budget {
  return current;
}

/** The steps from now on come out of this budget. */
export function chargeLoadingTo(budget: Budget): void {
  if (budget === current || endingSoFar()) return;
  left[current] -= stepsUsed();
  spent += stepsUsed();
  current = budget;
  startBudget(left[budget]);
}

export function loadingStepsUsed(): number {
  return spent + stepsUsed();
}
