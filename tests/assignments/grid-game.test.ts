import { expect, test } from 'vitest';
import { gradeSamples, marksOf, type Stated } from './sample-class.js';

const stated: Stated = {
  s001: [12],
  s002: [12],
  s003: [12],
  s004: [11, { 'roll-dice': 'wrong' }],
  s005: [10, { 'square-score': 'wrong', 'next-colour': 'wrong' }],
  s006: [10, { 'format-time': 'wrong', 'decide-winner': 'wrong' }],
  s007: [11, { 'round-timer': 'wrong' }],
  s008: [11, { 'round-timer': 'wrong' }],
  s009: [11, { 'round-three-same': 'wrong' }],
  s010: [11, { 'round-second-player': 'wrong' }],
  s011: [11, { 'round-squares': 'wrong' }],
  s012: [10, { 'round-full-grid': 'wrong', 'round-timer': 'wrong' }],
  s013: [11, { 'round-colours': 'wrong' }],
  s014: [11, { 'round-score': 'wrong' }],
};

test('each grid-game sample gets its stated marks', async () => {
  expect(marksOf(await gradeSamples('grid-game'))).toEqual(stated);
});
