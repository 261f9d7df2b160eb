import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { valuesAgree } from '../../harness/judge/compare-values.js';
import { gave, instance, judge, raw, toValue } from './support.js';

const agree = (expected, got, rules?) => valuesAgree(toValue(expected), toValue(got), rules);
const within = (absolute, relative = 0) => ({ tolerance: { absolute, relative } });
const upTo = (length) => Array.from({ length }, (_, index) => index);
const secret = { hasPrivateState: true };

// prettier-ignore
test.each([
  ['fields in another order', { a: 1, b: 2 }, { b: 2, a: 1 }],
  ['a Map in another order', new Map([[1, 'a'], [2, 'b']]), new Map([[2, 'b'], [1, 'a']])],
  ['a Set in another order', new Set([[1], [2]]), new Set([[2], [1]])],
  ['-0 and 0', [0, -0], [-0, 0]],
  ['NaN', new Set([NaN, 1]), new Set([1, NaN])],
  ['rounding errors', [0.3, 3, 0], [0.1 + 0.2, 3.0000000000000004, 1e-13]],
  ['unsafe integers that are close', 2 ** 60, 2 ** 60 + 256],
  ['the edge of a tolerance', 1, 1.01, within(0.01)],
  ['integers within a stated tolerance', 1000, 1005, within(0, 0.01)],
  ['an instance and a plain object', instance({ x: 1 }), { x: 1 }],
  ['an undefined field and none', { a: undefined }, {}],
  ['no field and an undefined one', [{ b: {} }], [{ b: { a: undefined } }]],
  ['a method written as a field', instance({ x: 1 }), { x: 1, twice: () => 2 }],
  ['a getter for a field', instance({ x: 1 }), instance({ _x: 1 }, { x: 1, more: 2 })],
  ['a field for a getter', instance({}, { x: 1, y: 2 }), instance({ x: 1 })],
  ['other private fields', instance({ _a: 1, x: 1 }), instance({ x: 1, store: [] })],
  ['public fields for private ones', instance({ x: 1 }, {}, secret), instance({ x: 1, store: [] })],
  ['an unordered result', [1, 2, 2], [2, 1, 2], { unordered: true }],
  ['a deeply unordered result', { a: [[1, 2], [3]] }, { a: [[3], [2, 1]] }, { unordered: 'deep' }],
  ['any value of the right type', [{ id: 1, n: 1 }, { id: 2, n: 2 }], [{ id: 9, n: 2 }, { id: 8, n: 1 }], { anyValue: ['id'], unordered: true }],
  ['a pairing that sorting misses', [[0, 0], [1, 2]], [[0, 1], [1, -1]], { unordered: true, ...within(1) }],
])('equal: %s', (_, expected, got, rules?) => expect(agree(expected, got, rules)).toBe(true));

// prettier-ignore
test.each([
  ['a string and a number', 1, '1'],
  ['null and undefined', null, undefined],
  ['a Map and an object', new Map([['a', 1]]), { a: 1 }],
  ['a Set and an array', new Set([1]), [1], { unordered: true }],
  ['a BigInt and a number', 1n, 1],
  ['large safe integers', 1e15, 1e15 + 1],
  ['Infinity and a large number', Infinity, Number.MAX_VALUE, within(1, 1)],
  ['NaN and a number', 0, NaN, within(1e9)],
  ['just past a tolerance', 1, 1.0101, within(0.01)],
  ['a null field and none', { a: null }, {}],
  ['no field and a null one', {}, { a: null }],
  ['a field with a value and an undefined one', { a: 1 }, { a: undefined }],
  ["a plain object's underscore field", { a: 1 }, { a: 1, _id: 2 }],
  ['an extra public field', instance({ x: 1 }), instance({ x: 1, y: 2 })],
  ['a getter that both have', instance({}, { x: 1 }), instance({}, { x: 2 })],
  ['dates', new Date(0), new Date(1)],
  ['kinds of typed array', new Uint8Array([1]), new Int8Array([1])],
  ['an iterator that goes on', raw({ kind: 'iterator', items: [1], more: false }), raw({ kind: 'iterator', items: [1], more: true })],
  ['cycles', [[raw({ kind: 'cycle', up: 1 })]], [[raw({ kind: 'cycle', up: 2 })]]],
  ['other repeats', [1, 1, 2], [1, 2, 2], { unordered: true }],
  ['inner order', [[1, 2]], [[2, 1]], { unordered: true }],
  ["a Map's key and value", new Map([[1, 2]]), new Map([[2, 1]]), { unordered: 'deep' }],
  ['any value of another type', { id: 1 }, { id: '1' }, { anyValue: ['id'] }],
  ['any value, but none', { id: 1 }, {}, { anyValue: ['id'] }],
])('unequal: %s', (_, expected, got, rules?) => expect(agree(expected, got, rules)).toBe(false));

test('order-free comparison under a tolerance agrees with trying every pairing', () => {
  const near = (a, b) => [a].flat().every((x, index) => Math.abs(x - [b].flat()[index]) <= 1);
  const canPair = ([first, ...rest], others) =>
    first === undefined || others.some((other, at) => near(first, other) && canPair(rest, others.toSpliced(at, 1)));
  const coordinate = fc.integer({ min: 0, max: 3 });
  for (const item of [coordinate, fc.tuple(coordinate, coordinate)]) {
    const property = fc.property(fc.array(fc.tuple(item, item), { maxLength: 7 }), (pairs) => {
      const [expected, got] = [pairs.map(([a]) => a), pairs.map(([, b]) => b)];
      expect(agree(expected, got, { unordered: true, ...within(1) })).toBe(canPair(expected, got));
    });
    fc.assert(property, { seed: 2, numRuns: 1_500 });
  }
});

// Quadratic work on these would not end within the test's timeout.
describe('large values', () => {
  const size = 200_000;
  test.each([
    ['numbers', (n) => n / 7],
    ['repeats', (n) => n % 2],
    ['strings', (n) => `item ${n}`],
    ['pairs', (n) => [n % 500, Math.floor(n / 500)]],
  ])('%s in any order', (_, item) => {
    const items = upTo(size).map(item);
    expect(agree(items, items.toReversed(), { unordered: 'deep' })).toBe(true);
    expect(agree(items, items.with(0, item(1)), { unordered: true })).toBe(false);
  });

  test.each([
    ['arrays', (inner) => [0, inner]],
    ['objects', (inner) => ({ kind: 'object', fields: [['next', inner]] })],
    ['sets', (inner) => ({ kind: 'set', items: [inner, 'other'] })],
    ['maps', (inner) => ({ kind: 'map', entries: [['next', inner]] })],
  ])('%s nested 1,100 deep', (_, wrap) => {
    const nested = (leaf) => gave(raw(upTo(1_100).reduce(wrap, leaf)));
    expect(judge(nested(0.3), nested(0.1 + 0.2), { unordered: 'deep' }).status).toBe('passed');
    const verdict = judge(nested(123), nested(456));
    expect(verdict.status).toBe('wrong');
    expect(JSON.stringify(verdict).length).toBeLessThan(10_000);
  });
});

describe('the place of a difference', () => {
  const message = (expected, got) => judge(gave(expected), gave(got)).message;

  // prettier-ignore
  test.each([
    [[1, { name: 'a' }], [1, { name: 'b' }], "at [1].name: expected 'a', but got 'b'."],
    [{ a: [1] }, { a: ['1'] }, "at .a[0]: expected a number, 1, but got a string, '1'."],
    [{ a: 1, b: 2 }, { a: 1 }, "The property 'b' is missing."],
    [{ a: 1 }, { a: 1, b: 2 }, "The property 'b' is extra."],
    [[1, 2], [1, 2, 3], 'Expected 2 items, but got 3.'],
    [new Set([1, 2]), new Set([3, 1]), 'The item 2 is missing.'],
    [new Map([['k', 1]]), new Map([['k', 2]]), "at .get('k'): expected 1, but got 2."],
    [new Map([['k', 1]]), new Map(), "The key 'k' is missing."],
    [new Map(), {}, 'It should be a Map, but it is an object.'],
  ])('is named: %#', (expected, got, text) => expect(message(expected, got)).toContain(text));

  test('is never cut', () => {
    const rows = (odd) =>
      upTo(5_000).map((id) => ({ id, text: 'x'.repeat(id === 4_000 ? 9_000 : 9) + (id === 4_000 ? odd : '') }));
    const verdict = judge(gave(rows('RIGHT')), gave(rows('WRONG')));
    expect(verdict.message).toContain('at [4000].text');
    expect(verdict.expected).toContain('xRIGHT');
    expect(verdict.got).toContain('xWRONG');
    expect(verdict.got.length).toBeLessThan(3_000);
  });
});
