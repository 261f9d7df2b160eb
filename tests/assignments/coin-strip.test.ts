import { beforeAll, expect, test } from 'vitest';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import type { Results } from '../../harness/model/results.js';
import { repository } from '../support/folders.js';
import { gradeSamples, marksOf, pointersOf, resultOf, type Stated } from './sample-class.js';

const stated: Stated = {
  s001: [12],
  s002: [12],
  s003: [12],
  s004: [12],
  s005: [12],
  s006: [12],
  s007: [11, { 'validate-index': 'wrong' }],
  s008: [11, { 'move-dollar-to-the-left': 'wrong' }],
  s009: [11, { 'check-game-finished': 'wrong' }],
  s010: [10, { 'get-next-player-num': 'wrong', 'display-coins-list': 'wrong' }],
  s011: [11, { 'validate-move': 'wrong' }],
  s012: [11, { 'validate-move': 'missing' }],
  s013: [11, { 'validate-move': 'limit-exceeded' }],
  s014: [11, { 'move-random-character-to-end': 'wrong' }],
  s015: [10, { 'get-position-number-from-user': 'wrong', 'get-number-places-to-move': 'wrong' }],
  s016: [11, { 'check-game-finished': 'wrong' }],
  s017: [11, { 'congratulate-player': 'compile-error' }],
  s018: [10, { 'display-banner': 'wrong', 'get-next-player-num': 'wrong' }],
  s019: [11, { 'validate-index': 'runtime-error' }],
  s020: [11, { 'create-coins-list': 'wrong' }],
  s021: [
    6,
    {
      'check-game-finished': 'missing',
      'move-random-character-to-end': 'missing',
      'create-coins-list': 'missing',
      'validate-index': 'missing',
      'validate-move': 'missing',
      'move-dollar-to-the-left': 'missing',
    },
  ],
  s022: [10, { 'check-game-finished': 'wrong', 'validate-move': 'wrong' }],
  s023: [12],
  s024: [11, { 'move-random-character-to-end': 'wrong' }],
};

let results: Results;

beforeAll(async () => {
  results = await gradeSamples('coin-strip');
});

test('each coin-strip sample gets its stated marks', () => {
  expect(marksOf(results)).toEqual(stated);
});

test('each failure points to the function that is wrong', () => {
  expect(pointersOf(results)).toEqual({
    's007 validate-index': 'validateIndex',
    's008 move-dollar-to-the-left': 'moveDollarToTheLeft',
    's009 check-game-finished': 'checkGameFinished',
    's010 get-next-player-num': 'getNextPlayerNum',
    's010 display-coins-list': 'displayCoinsList',
    's011 validate-move': 'validateMove',
    's012 validate-move': expect.stringContaining('validatemove('),
    's013 validate-move': 'validateMove',
    's014 move-random-character-to-end': 'moveRandomCharacterToEnd',
    's015 get-position-number-from-user': 'getPositionNumberFromUser',
    's015 get-number-places-to-move': 'getNumberPlacesToMove',
    's016 check-game-finished': 'checkGameFinished',
    's017 congratulate-player': expect.stringContaining('PLAYER NUMBER'),
    's018 display-banner': 'displayBanner',
    's018 get-next-player-num': 'getNextPlayerNum',
    's019 validate-index': 'validateIndex',
    's020 create-coins-list': 'createCoinsList',
    's022 check-game-finished': 'checkGameFinished',
    's022 validate-move': 'validateMove',
    's024 move-random-character-to-end': 'moveRandomCharacterToEnd',
  });
});

test('a student who counts on to 3 is shown the call', () => {
  const { counterexample } = resultOf(results, 's018', 'get-next-player-num')!;
  expect(counterexample).toMatchObject({ call: 'getNextPlayerNum(2)', expected: '1', got: '3' });
});

// A reference that disagreed with a pin would have stopped the grading above.
test.each([
  ['display-coins-list', '-$-$-$--$', { pins: { prints: '123456789\n---------\n-$-$-$--$\n' } }],
  ['display-coins-list', '$-$-$---$', { pins: { prints: '123456789\n---------\n$-$-$---$\n' } }],
  ['check-game-finished', '-$-$-$--$', { pins: { returns: false } }],
  ['check-game-finished', '$$$$-----', { pins: { returns: true } }],
  ['move-random-character-to-end', '-$-$-$--$', { seed: 10, pins: { argsAfter: [[...'$-$-$--$-']] } }],
  ['move-random-character-to-end', '$$$$-----', { seed: 20, pins: { argsAfter: [[...'$$$-----$']] } }],
  ['move-random-character-to-end', '$-$-', { seed: 60, pins: { argsAfter: [[...'$--$']] } }],
])('%s pins the example on %s', async (id, strip, pinned) => {
  const { questions } = await readAssignment(repository, 'coin-strip');
  const example = { example: true, call: { kind: 'function', args: [[...strip]] }, ...pinned };
  expect(questions).toContainEqual(
    expect.objectContaining({ id, tests: expect.arrayContaining([expect.objectContaining(example)]) }),
  );
});
