// A changed draw can change a mark that was already given. Each digest covers the calls that one question draws, with
// the reference's answers. `seedmark validate --show` prints them, and tests/cases/pinned.test.ts pins the seeds.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { validate } from '../../harness/index.js';
import { repository } from '../support/folders.js';

const fixtures = join(import.meta.dirname, 'fixtures');
const pinned = JSON.parse(readFileSync(join(fixtures, 'drawn-digests.json'), 'utf8'));

const RELEASED_SAMPLES = ['coin-strip', 'coin-strip-game', 'coin-strip-tests', 'grid-game'];

/** The samples' random tests that the first release did not have. */
const ADDED_SINCE = ['Either end'];

async function digestsOf(course: string, assignments: (string | undefined)[] = [undefined]) {
  const validations = await Promise.all(assignments.map((assignment) => validate({ course, assignment })));
  const digests = validations.flat().flatMap(({ assignment, questions }) =>
    questions.flatMap(({ id, randomTests }) => {
      const drawn = randomTests.flatMap((random) => (ADDED_SINCE.includes(random.name) ? [] : random.drawn));
      const digest = createHash('sha256').update(drawn.join('\n')).digest('hex').slice(0, 16);
      return drawn.length > 0 ? [[`${assignment}/${id}`, `${drawn.length} cases, ${digest}`]] : [];
    }),
  );
  return Object.fromEntries(digests);
}

test('the sample assignments draw the cases that they drew in the first release', async () => {
  expect(await digestsOf(repository, RELEASED_SAMPLES)).toEqual(pinned.samples);
});

// Inference is allowed to improve. Write its digests again only in a change that is meant to draw other inputs.
test('inference draws the same cases', async () => {
  expect(await digestsOf(join(fixtures, 'inferred'))).toEqual(pinned.inferred);
});
