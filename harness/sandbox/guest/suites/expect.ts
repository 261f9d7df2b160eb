// vitest's own matchers, wired up as vitest does it.
import {
  addCustomEqualityTesters,
  ASYMMETRIC_MATCHERS_OBJECT,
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
import { isMockFunction } from '@vitest/spy';
import * as chai from 'chai';
import { refuseFakeMatchers } from './fake-matchers.js';
import type { Wording } from './tree.js';
import { wordingOf } from './wording.js';

/** What the test that is running has asserted, and has promised to. */
export interface Ledger {
  assertions: number;
  promised?: number | 'some';
  /** Assertions on promises that were not awaited. vitest's matchers add to this. */
  promises?: Promise<unknown>[];
}

export type WaitFor = (attempt: () => unknown, options?: object) => Promise<unknown>;

const COMPARES_DEEPLY = /(Equal|MatchObject|Property|With|OneOf)$/;

let ledger: Ledger = { assertions: 0 };
let wording: Wording | undefined;

export const lastWording = (): Wording | undefined => wording;

export function openLedger(): Ledger {
  return (ledger = { assertions: 0 });
}

export function countAssertion(): void {
  ledger.assertions++;
}

function start(value: unknown, message?: string): Chai.Assertion {
  countAssertion();
  const assertion = chai.expect(value, message);
  chai.util.flag(assertion, 'vitest-test', ledger);
  return assertion;
}

/** Checks and words each assertion at its matcher, since by then a promise has given its value. */
function wrapMatchers(): void {
  const matchers = chai.Assertion.prototype as unknown as Record<string, (...args: unknown[]) => unknown>;
  for (const matcher of Object.getOwnPropertyNames(matchers).filter((key) => /^(to|last|nth)[A-Z]/.test(key))) {
    const [original, isDeep] = [matchers[matcher], COMPARES_DEEPLY.test(matcher)];
    matchers[matcher] = function (this: object, ...args) {
      const got: unknown = chai.util.flag(this, 'object');
      if (isDeep) refuseFakeMatchers(isMockFunction(got) ? [got.mock.calls, got.mock.results] : got);
      try {
        return original?.apply(this, args);
      } catch (error) {
        const isNegated = Boolean(chai.util.flag(this, 'negate'));
        if (!(error instanceof chai.AssertionError)) throw error;
        wording = wordingOf({ matcher, args, got, isNegated }, error);
        // Not every matcher keeps the value that it was given.
        const actual = wording?.got ?? (matcher.startsWith('toThrow') ? (error.actual as unknown) : got);
        if (wording) Object.assign(error, { expected: wording.expected, actual });
        throw error;
      }
    };
  }
}

/** `expect.poll(read).not.toBe(1)`: notes the members that follow, and tries them until the matcher passes. */
function polled(attempt: (check: (assertion: unknown) => unknown) => unknown, path: string[] = []): unknown {
  return new Proxy(() => {}, {
    get: (_, key: string) => polled(attempt, [...path, key]),
    apply: (_, __, args) =>
      attempt((assertion) => {
        const holder = path.slice(0, -1).reduce((at, key) => Reflect.get(at, key) as object, assertion as object);
        return Reflect.apply(Reflect.get(holder, path.at(-1) ?? '') as () => unknown, holder, args);
      }),
  });
}

export function createExpect(waitFor: WaitFor): ExpectStatic {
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
    poll: (read: () => unknown, options?: object) =>
      polled((check) => {
        countAssertion();
        return waitFor(async () => check(chai.expect(await read())), options);
      }),
    unreachable: (message = '') => chai.assert.fail(`expected ${message} not to be reached`),
    assertions: (count: number) => void (ledger.promised = count),
    hasAssertions: () => void (ledger.promised = 'some'),
  });
  Reflect.set(globalThis, GLOBAL_EXPECT, expect);
  setState({}, expect);
  expect.extend(customMatchers);
  wrapMatchers();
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
