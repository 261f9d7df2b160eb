import { expect, test } from 'vitest';
import { gradeSamples, marksOf, resultOf, type Stated } from './sample-class.js';

const missesBugs = { 'catch-the-bugs': 'wrong' } as const;

const stated: Stated = {
  s001: [9],
  s002: [9],
  s003: [2.5, missesBugs],
  s004: [1, missesBugs],
  s005: [0, missesBugs],
  s006: [0, missesBugs],
  s007: [0, { 'catch-the-bugs': 'missing' }],
};

test('each coin-strip-tests sample gets its stated marks', async () => {
  const results = await gradeSamples('coin-strip-tests');
  expect(marksOf(results)).toEqual(stated);
  expect(resultOf(results, 's004', 'catch-the-bugs')?.tests.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['Mistaken: finds the first coin', 'Missed: validateIndex counts positions from 0']),
  );
});
