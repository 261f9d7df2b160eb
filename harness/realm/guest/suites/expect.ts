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
  /** The first `expect.soft` that failed. Its test goes on, and fails at its end. */
  softFailure?: { error: unknown; wording?: Wording };
  /** How many results of `expect.poll` nothing has awaited. */
  openPolls?: number;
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

/** vitest's own flag for this needs its runner. */
const isSoft = (assertion: object): boolean => Boolean(chai.util.flag(assertion, 'goes-on'));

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
        if (!isSoft(this)) throw error;
        ledger.softFailure ??= { error, wording };
        return this;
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

/** As in vitest, polling starts when its result is awaited, and a test that forgets to await it fails. */
function onceAwaited(poll: () => Promise<unknown>): Pick<Promise<unknown>, 'then' | 'catch' | 'finally'> {
  const opened = ledger;
  opened.openPolls = (opened.openPolls ?? 0) + 1;
  let polling: Promise<unknown> | undefined;
  const started = (): Promise<unknown> => {
    if (!polling && opened.openPolls) opened.openPolls--;
    return (polling ??= poll());
  };
  return {
    then: (onValue, onError) => started().then(onValue, onError),
    catch: (onError) => started().catch(onError),
    finally: (onEnd) => started().finally(onEnd),
  };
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
    soft(value: unknown, message?: string) {
      const assertion = start(value, message);
      chai.util.flag(assertion, 'goes-on', true);
      return assertion;
    },
    poll: (read: () => unknown, options?: object) =>
      polled((check) => {
        countAssertion();
        return onceAwaited(() => waitFor(async () => check(chai.expect(await read())), options));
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

export function throwSoftFailure({ softFailure }: Ledger): void {
  if (!softFailure) return;
  wording = softFailure.wording;
  throw softFailure.error;
}

export async function closeLedger({ promises = [], openPolls }: Ledger): Promise<void> {
  await Promise.all(promises);
  throwSoftFailure(ledger);
  if (openPolls) chai.assert.fail('expect.poll was not awaited, so it checked nothing. Put `await` before it.');
  const { assertions, promised } = ledger;
  if (promised === 'some' ? assertions === 0 : promised !== undefined && promised !== assertions) {
    chai.assert.fail(`expected ${promised} assertions, but ${assertions} ran`);
  }
}

export const { assert, should } = chai;
