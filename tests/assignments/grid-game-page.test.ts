import { expect, test } from 'vitest';
import { chromiumPath } from '../support/browser.js';
import { gradeSamples, marksOf, type Stated } from './sample-class.js';

const stated: Stated = {
  s001: [7],
  s002: [7],
  s003: [2, { squares: 'wrong', score: 'wrong', timer: 'wrong', 'full-grid': 'wrong', 'second-player': 'wrong' }],
  s004: [5, { 'three-same': 'wrong', announcement: 'wrong' }],
  s005: [5, { 'full-grid': 'runtime-error', 'second-player': 'wrong' }],
};

// This is some thousands of steps in a browser, which a busy machine slows more than it does other tests.
test.skipIf(!chromiumPath)('each grid-game-page sample gets its stated marks', { timeout: 900_000 }, async () => {
  expect(marksOf(await gradeSamples('grid-game-page'))).toEqual(stated);
});
