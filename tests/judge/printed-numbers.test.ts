import { expect, test } from 'vitest';
import { settleComparison } from '../../harness/judge/reference-checks.js';
import { callWith, gave, judge, printed } from './support.js';

const near = { tolerance: { absolute: 0.01, relative: 0 } };

/** The comparison is settled from the expected text, as it is for a question. */
const verdict = (expected, got, spec = {}) =>
  judge(expected, got, settleComparison(spec, [{ input: callWith(), expected }]));

test.each([
  ['It is 2.667 m.', 'It is 2.67 m.', near, 'passed'],
  ['-0.001 and 1e-7', '0 and 0.0000001', near, 'passed'],
  ['AREA  2.667', 'area 2.67', { ...near, prints: 'loose' }, 'passed'],
  ['It is 2.667 m.', 'It is 2.7 m.', near, 'wrong'],
  ['It is 2.667 m.', 'It is 2.667 km.', near, 'wrong'],
  ['1.5 2.5', '1.5', near, 'wrong'],
  ['09:05', '9:5', near, 'wrong'],
  ['1.6666666666666667 and 25', '1.6666666666666665 and 25.000000000000004', {}, 'passed'],
  ['1.6666666666666667', '1.66667', {}, 'wrong'],
  ['0.3', '0.30000000000000004', {}, 'wrong'],
  ['1.6666666666666667 costs 3.50', '1.6666666666666667 costs 3.5', {}, 'wrong'],
])('%j against %j under %j is %s', (expected, got, spec, status) =>
  expect(verdict(printed(expected), printed(got), spec).status).toBe(status),
);

test('a failure names the line that is really wrong', () =>
  expect(verdict(printed('1.001\n2\n3'), printed('1\n2\n4'), near)).toMatchObject({
    expected: '1\n2\n3',
    message: expect.stringContaining('line 3'),
  }));

test('the tolerance holds in a written file', () => {
  const wrote = (text) => gave(undefined, { written: { 'out.csv': text } });
  expect(verdict(wrote('a,1.001'), wrote('a,1'), near).status).toBe('passed');
  expect(verdict(wrote('a,1.001'), wrote('a,2'), near).status).toBe('wrong');
});
