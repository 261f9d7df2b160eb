import { beforeAll, expect, test } from 'vitest';
import type { Results } from '../../harness/model/results.js';
import { gradeSamples, marksOf, pointersOf, type Stated } from './sample-class.js';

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

let results: Results;

beforeAll(async () => {
  results = await gradeSamples('grid-game');
});

test('each grid-game sample gets its stated marks', () => {
  expect(marksOf(results)).toEqual(stated);
});

test('each failure points to the function that is wrong', () => {
  expect(pointersOf(results)).toEqual({
    's004 roll-dice': 'rollDice',
    's005 square-score': 'squareScore',
    's005 next-colour': 'nextColour',
    's006 format-time': 'formatTime',
    's006 decide-winner': 'decideWinner',
    's007 round-timer': 'seconds, stop, timer',
    's008 round-timer': 'seconds, roll, colour',
    's009 round-three-same': 'roll, ending, colour',
    's010 round-second-player': 'colourAt, grid, colour',
    's011 round-squares': 'colour, roll',
    's012 round-full-grid': 'colour, ending, roll',
    's012 round-timer': 'seconds, colour, timer',
    's013 round-colours': 'colourAt, colour',
    's014 round-score': 'colour, score, roll',
  });
});
