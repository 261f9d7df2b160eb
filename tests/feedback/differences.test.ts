import { expect, test } from 'vitest';
import { judgeOdds } from '../../harness/judge/odds.js';
import { caseDifference } from '../../harness/report/difference/case-difference.js';
import { callWith, flat, gave, judge, printed, termsOf } from '../judge/support.js';

/** The marked text of Expected, and that of Got. */
function marked(report) {
  const rows = caseDifference(report, true);
  return ['expected', 'got'].map((side) =>
    rows
      .flatMap((row) => row[side] ?? [])
      .flatMap(({ kind, text }) => (kind === 'changed' ? text : []))
      .join(''),
  );
}

const mapOf = (object) => new Map(Object.entries(object));

test.each([
  ['a Map', mapOf({ kiwi: 4, banana: 6, plum: 4 }), mapOf({ plum: 4, banana: 5, kiwi: 4 })],
  ['a Set', new Set([1, 6, 3]), new Set([3, 1, 5])],
  ['an object', { a: 1, b: 6 }, { b: 5, a: 1 }],
  ['a Map inside a list', [mapOf({ a: 1, b: 2 }), 6], [mapOf({ b: 2, a: 1 }), 5]],
  ['a list in any order', [1, 6, 3], [3, 1, 5], { unordered: true }],
  ['numbers within the tolerance', [0.3, 6], [0.1 + 0.2, 5]],
  ['a field that may have any value', { id: 1, n: 6 }, { id: 2, n: 5 }, { anyValue: ['id'] }],
])('only what differs is marked in %s', (_, expected, got, comparison?) => {
  expect(marked(judge(gave(expected), gave(got), comparison))).toEqual(['6', '5']);
});

test('capitals that do not count are not marked', () => {
  const report = judge(printed('Your Score\nTotal 6'), printed('YOUR  SCORE\ntotal 5'), { prints: 'loose' });
  expect(marked(report)).toEqual(['6', '5']);
});

test('wrong odds lead with the outcome that is most wrong', () => {
  const tally = (counts) => counts.map((count, at) => [gave(at + 1), count]);
  const report = flat(judgeOdds(termsOf(), callWith(), tally([500, 500, 500, 500]), tally([650, 650, 50, 650]), 1));
  expect(report.message).toContain('was 3 in 2.5%');
  expect(marked(report)).toEqual(['25.0%', '2.5%']);
});
