import { expect, test } from 'vitest';
import { gradeSamples, marksOf, type Stated } from './sample-class.js';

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

test('each coin-strip-game sample gets its stated marks', async () => {
  expect(marksOf(await gradeSamples('coin-strip-game'))).toEqual(stated);
});
