import { expect, test } from 'vitest';
import { sameObservation } from '../../harness/judge/identical.js';
import { brokenReference, pinProblems, reviewResults, settleComparison } from '../../harness/judge/reference-checks.js';
import { callWith, changed, ended, gave, instance, printed, termsOf, threw, toValue } from './support.js';

const seen = (expected, call?) => ({ input: call ? { call, seed: 0 } : callWith(), expected });
const sorts = changed([[2, 1]], [[1, 2]]);

test('the reference decides what the question leaves open', () => {
  expect(settleComparison({}, [seen(gave(1))])).toEqual({ prints: false, args: false, checksPromises: true });
  const busy = [seen(gave(1)), seen(printed('x')), seen(gave(1, sorts))];
  expect(settleComparison({}, busy)).toEqual({ prints: true, args: true, checksPromises: true });
  expect(settleComparison({ prints: false, args: false }, busy)).toEqual({
    prints: false,
    args: false,
    checksPromises: true,
  });
  expect(settleComparison({}, [seen(printed('x'), { kind: 'code', code: '' })]).prints).toBe(false);
  expect(settleComparison({}, [seen(printed(''), { kind: 'program' })]).prints).toBe(true);
});

test('a reference may throw or exit, but not crash', () => {
  for (const fine of [gave(1), ended(threw('TypeError')), ended({ kind: 'exited', code: 1 })])
    expect(brokenReference(fine)).toBeUndefined();
  const crash = threw('RangeError', 'Invalid array length', 'engine', { place: { file: 'a.ts', line: 2 } });
  expect(brokenReference(ended(crash))).toContain('crashed at a.ts:2 (RangeError: Invalid array length)');
  expect(brokenReference(ended({ kind: 'stopped', limit: 'steps' }))).toContain('too many steps');
  const moments = [{ ...gave(), observed: [['size', crash]], printedLength: 0 }];
  expect(brokenReference(gave(undefined, { moments }))).toContain('crashed');
});

test('pins are held against the reference', () => {
  const problems = (pins, expected) => pinProblems({ ...callWith([2, 1]), pins }, expected, termsOf().comparison);
  const all = { returns: null, prints: 'a\n', argsAfter: toValue([[1, 2]]) };
  expect(problems(all, gave(null, { printed: 'a \n', ...sorts }))).toEqual([]);
  expect(problems(all, gave(0))).toEqual([
    '"returns" says null, but the reference returns 0. Correct the pin or the reference.',
    `"prints" says 'a\\n', but the reference prints ''. Correct the pin or the reference.`,
    expect.stringContaining('"argsAfter" says [[1, 2]], but the reference leaves [[2, 1]].'),
  ]);
  expect(problems({ returns: 1 }, ended(threw('Error')))).toEqual([expect.stringContaining('does not return')]);
});

test('results that any answer would match are reported', () => {
  const review = (expected, compare = {}) => {
    const { errors, warnings } = reviewResults({ compare }, [seen(expected)]);
    return [errors.length, warnings.length];
  };
  expect(review(gave({ add: () => 1 }))).toEqual([1, 0]);
  expect(review(gave({ add: () => 1 }), { checker: 'check' })).toEqual([0, 0]);
  expect(review(gave([instance({ _items: [] })]))).toEqual([0, 1]);
  expect(review(gave(1, sorts))).toEqual([0, 1]);
  expect(review(gave(1, sorts), { args: false })).toEqual([0, 0]);
  expect(review(gave(undefined, sorts))).toEqual([0, 0]);
  expect(review(printed('a'), { prints: { pattern: 'b', flags: '' } })).toEqual([1, 0]);
});

test('observations are the same whatever their steps and places', () => {
  const at = (line, steps) => ended(threw('Error', 'no', 'code', { place: { file: 'a.ts', line } }), { steps });
  expect(sameObservation(at(1, 5), { ...at(2, 9), branches: [1], second: gave() })).toBe(true);
  expect(sameObservation(gave({ steps: 1 }), gave({ steps: 2 }))).toBe(false);
  expect(sameObservation(gave(1), gave(1, sorts))).toBe(false);
  const wrote = (text) => gave(1, { written: { steps: text } });
  expect(sameObservation(wrote('a'), wrote('b'))).toBe(false);
  expect(sameObservation(gave(1, { written: {} }), gave(1, { written: { constructor: 'a' } }))).toBe(false);
});
