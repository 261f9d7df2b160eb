import { beforeAll, expect, test } from 'vitest';
import type { Results } from '../../harness/model/results.js';
import { gradeSamples, marksOf, pointersOf, type Stated } from './sample-class.js';

const wrongGame: Stated[string] = [1, { 'whole-game': 'wrong' }];

const stated: Stated = {
  s001: [5],
  s002: [5],
  s003: wrongGame,
  s004: wrongGame,
  s005: wrongGame,
  s006: wrongGame,
  s007: [4, { 'create-coins-list': 'wrong' }],
  s008: wrongGame,
};

let results: Results;

beforeAll(async () => {
  results = await gradeSamples('coin-strip-game');
});

test('each coin-strip-game sample gets its stated marks', () => {
  expect(marksOf(results)).toEqual(stated);
});

test('each failure points to the function that is wrong', () => {
  expect(pointersOf(results)).toEqual({
    's003 whole-game': 'main',
    's004 whole-game': 'main, congratulatePlayer',
    's005 whole-game': 'validateMove, main, displayCoinsList',
    's006 whole-game': 'main, displayCoinsList',
    's007 create-coins-list': 'createCoinsList',
    's008 whole-game': 'function main(): void {',
  });
});
