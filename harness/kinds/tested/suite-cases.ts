// A suite's tests are cases of their own in a plan, but they are run together.
import type { Call } from '../../model/case.js';
import type { Observation, Outcome } from '../../model/observation.js';
import { type SuiteRun, testKeys } from '../../model/suite.js';

interface Order {
  input: { call: Call };
}

const NOT_DECLARED: Outcome = {
  kind: 'threw',
  error: {
    name: 'Error',
    ancestors: [],
    origin: 'sandbox',
    message: 'With your code, the suite did not get to run this test.',
  },
};

const runOf = ({ input: { call } }: Order): string =>
  call.kind === 'suite' ? JSON.stringify([call.file, call.describe]) : '';

/** Splits orders into stretches: the tests of one suite, or other cases. */
export function batchesOf<Asked extends Order>(orders: Asked[]): Asked[][] {
  const batches: Asked[][] = [];
  for (const order of orders) {
    const last = batches.at(-1);
    if (last?.[0] && runOf(last[0]) === runOf(order)) last.push(order);
    else batches.push([order]);
  }
  return batches;
}

/** Where the run was cut short, the tests that it did not reach have no observation. */
export function observationsOf(orders: Order[], { failure, tests, isCutShort }: SuiteRun): Observation[] {
  const byKey = new Map(testKeys(tests).map((key, index) => [key, tests[index]]));
  const found = orders.map(({ input: { call } }) => {
    if (call.kind !== 'suite') return undefined;
    // A title may be made from the solution, such as from a class's name, and then only the order is the same.
    const { index = -1, of } = call.position ?? {};
    return byKey.get(call.name) ?? (of === tests.length || isCutShort ? tests[index] : undefined);
  });
  const reached = isCutShort ? found.slice(0, Math.max(1, found.findLastIndex(Boolean) + 1)) : found;
  return reached.map((test) => ({
    outcome: failure ?? test?.outcome ?? NOT_DECLARED,
    printed: '',
    steps: test?.steps ?? 0,
  }));
}
