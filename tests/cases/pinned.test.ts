import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drawTest } from './instructor.js';
import { PINNED_SOURCES } from './pinned-sources.js';

// The first release wrote this file. Never write it again: a change here would change marks that were already given.
const released = JSON.parse(readFileSync(new URL('fixtures/released-draws.txt', import.meta.url), 'utf8'));

test.each(Object.keys(PINNED_SOURCES))('the inputs and seeds are those of the first release: %s', async (name) => {
  const { cases, inputs } = await drawTest({ ...PINNED_SOURCES[name], count: 60 });
  expect(cases.map(({ input }, at) => [input.seed, inputs[at]])).toEqual(released[name]);
});
