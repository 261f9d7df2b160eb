// Expected and Got in words, for the matchers that ask for something other than equality.
import { isMockFunction } from '@vitest/spy';
import { inspect, stringify } from '@vitest/utils/display';
import { holdsMatcher } from './fake-matchers.js';
import type { Wording } from './tree.js';

export interface Assertion {
  matcher: string;
  args: unknown[];
  got: unknown;
  isNegated: boolean;
}

const ASKS_FOR_EQUALITY = /^to(Be|Equal|StrictEqual|MatchObject)$/;
const ROOM = 200;
const MOST_CALLS = 5;

function show(value: unknown): string {
  if (!holdsMatcher(value)) return inspect(value, { truncate: ROOM });
  return stringify(value, 5, { min: true }).slice(0, ROOM);
}

const showAll = (values: unknown[]): string => values.map(show).join(', ');

function showCalls(calls: unknown[][]): string {
  if (calls.length === 0) return 'no calls';
  const shown = calls.slice(0, MOST_CALLS).map((args) => `(${showAll(args)})`);
  const more = calls.length > MOST_CALLS ? ', …' : '';
  return `${calls.length} ${calls.length === 1 ? 'call' : 'calls'}: ${shown.join(', ')}${more}`;
}

/** Gives `undefined` if the error's own expected and actual values are clear enough. */
export function wordingOf({ matcher, args, got, isNegated }: Assertion, error: Error): Wording | undefined {
  if (ASKS_FOR_EQUALITY.test(matcher) && !isNegated && !holdsMatcher(args)) return undefined;
  const { message, actual } = error as Error & { actual?: unknown };
  const words = matcher.replace(/(?<!Na)[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace('naN', 'NaN');
  const expected = `${isNegated ? 'not ' : ''}${words} ${showAll(args)}`.trim();
  if (matcher.startsWith('toThrow'))
    return { message, expected, got: isNegated ? 'an error' : actual === undefined ? 'no error' : undefined };
  if (!isMockFunction(got)) return { message, expected };
  const returned = got.mock.results.map(({ value }): unknown => value);
  return {
    message,
    expected,
    got: /Return|Resolve/.test(matcher) ? `returned ${show(returned)}` : showCalls(got.mock.calls),
  };
}
