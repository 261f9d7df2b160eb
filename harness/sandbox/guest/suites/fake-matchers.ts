// The matchers ask any object with an `asymmetricMatch` whether it is equal, so an answer could vouch for itself.
import { AsymmetricMatcher } from '@vitest/expect';
import { isMockFunction } from '@vitest/spy';
import * as chai from 'chai';

const COMPARES_DEEPLY = /^(to|last|nth).*(Equal|MatchObject|Property|With|OneOf)$/;
/** Getters can make up objects without end. */
const MOST_INSPECTED = 100_000;

function membersOf(value: object): unknown[] {
  return value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
}

function refuseFakeMatchers(roots: unknown[]): void {
  const seen = new Set<object>();
  const add = (value: unknown): void => {
    const isOpen = typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
    if (isOpen && seen.size < MOST_INSPECTED && !(value instanceof AsymmetricMatcher)) seen.add(value);
  };
  roots.forEach(add);
  for (const value of seen) {
    if ('asymmetricMatch' in value && typeof value.asymmetricMatch === 'function')
      chai.assert.fail('expected a value, but got an object that poses as a matcher');
    try {
      membersOf(value).forEach(add);
    } catch {
      // A getter that throws is the matcher's to report, if it reads that member at all.
    }
  }
}

/** Checks at the matcher, since by then a promise has given its value. */
export function guardMatchers(): void {
  const matchers = chai.Assertion.prototype as unknown as Record<string, (...args: unknown[]) => unknown>;
  for (const name of Object.getOwnPropertyNames(matchers).filter((key) => COMPARES_DEEPLY.test(key))) {
    const matcher = matchers[name];
    matchers[name] = function (this: object, ...args) {
      const got: unknown = chai.util.flag(this, 'object');
      refuseFakeMatchers(isMockFunction(got) ? [got.mock.calls, got.mock.results] : [got]);
      return matcher?.apply(this, args);
    };
  }
}
