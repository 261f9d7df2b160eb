// The matchers ask any object with an `asymmetricMatch` whether it is equal, so an answer could declare itself right.
import { AsymmetricMatcher } from '@vitest/expect';
import * as chai from 'chai';

/** Getters can make up objects without end. */
const MOST_INSPECTED = 100_000;

function membersOf(value: object): unknown[] {
  return value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
}

/** Every object in a value, without looking inside matchers. */
function* objectsIn(root: unknown): Generator<object> {
  const seen = new Set<object>();
  const add = (value: unknown): void => {
    const isOpen = typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
    if (isOpen && seen.size < MOST_INSPECTED) seen.add(value);
  };
  add(root);
  for (const value of seen) {
    yield value;
    try {
      if (!(value instanceof AsymmetricMatcher)) membersOf(value).forEach(add);
    } catch {
      // A getter that throws is the matcher's to report, if it reads that member at all.
    }
  }
}

export const holdsMatcher = (value: unknown): boolean =>
  [...objectsIn(value)].some((part) => part instanceof AsymmetricMatcher);

export function refuseFakeMatchers(got: unknown): void {
  for (const value of objectsIn(got)) {
    const matches = 'asymmetricMatch' in value && typeof value.asymmetricMatch === 'function';
    if (matches && !(value instanceof AsymmetricMatcher))
      chai.assert.fail('expected a value, but got an object that poses as a matcher');
  }
}
