// vitest's own matchers, wired up as vitest does it.
import {
  addCustomEqualityTesters,
  ASYMMETRIC_MATCHERS_OBJECT,
  AsymmetricMatcher,
  ChaiStyleAssertions,
  customMatchers,
  type ExpectStatic,
  getState,
  GLOBAL_EXPECT,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  setState,
} from '@vitest/expect';
import * as chai from 'chai';

/** What the test that is running has asserted, and has promised to. */
export interface Ledger {
  assertions: number;
  promised?: number | 'some';
  /** Assertions on promises that were not awaited. vitest's matchers add to this. */
  promises?: Promise<unknown>[];
}

const MOST_INSPECTED = 10_000;

let ledger: Ledger = { assertions: 0 };

export function openLedger(): Ledger {
  return (ledger = { assertions: 0 });
}

export function countAssertion(): void {
  ledger.assertions++;
}

/** The matchers ask any object with an `asymmetricMatch` whether it is equal, so an answer could vouch for itself. */
function refuseFakeMatchers(value: unknown): void {
  const seen = new Set([value]);
  for (const next of seen) {
    if (typeof next !== 'object' || next === null || seen.size > MOST_INSPECTED || ArrayBuffer.isView(next)) continue;
    if (next instanceof AsymmetricMatcher) continue;
    if ('asymmetricMatch' in next) chai.assert.fail('expected a value, but got an object that poses as a matcher');
    const members = Object.values(Object.getOwnPropertyDescriptors(next)).map((member) => member.value as unknown);
    for (const member of next instanceof Map || next instanceof Set ? [...next] : members) seen.add(member);
  }
}

function start(value: unknown, message?: string): Chai.Assertion {
  countAssertion();
  refuseFakeMatchers(value);
  const assertion = chai.expect(value, message);
  chai.util.flag(assertion, 'vitest-test', ledger);
  return assertion;
}

export function createExpect(): ExpectStatic {
  for (const plugin of [JestExtend, JestChaiExpect, ChaiStyleAssertions, JestAsymmetricMatchers]) chai.use(plugin);
  const expect = ((value: unknown, message?: string) => start(value, message)) as unknown as ExpectStatic;
  const extensible = chai.expect as unknown as { extend(target: ExpectStatic, matchers: object): void };
  Object.assign(expect, chai.expect, Reflect.get(globalThis, ASYMMETRIC_MATCHERS_OBJECT), {
    getState: () => getState(expect),
    setState: (state: object) => setState(state, expect),
    extend: (matchers: object) => extensible.extend(expect, matchers),
    addEqualityTesters: addCustomEqualityTesters,
    // A soft assertion lets its test go on, which cannot change that it fails.
    soft: start,
    unreachable: (message = '') => chai.assert.fail(`expected ${message} not to be reached`),
    assertions: (count: number) => void (ledger.promised = count),
    hasAssertions: () => void (ledger.promised = 'some'),
  });
  Reflect.set(globalThis, GLOBAL_EXPECT, expect);
  setState({}, expect);
  expect.extend(customMatchers);
  return expect;
}

export async function closeLedger({ promises = [] }: Ledger): Promise<void> {
  await Promise.all(promises);
  const { assertions, promised } = ledger;
  if (promised === 'some' ? assertions === 0 : promised !== undefined && promised !== assertions) {
    chai.assert.fail(`expected ${promised} assertions, but ${assertions} ran`);
  }
}

export const { assert, should } = chai;
