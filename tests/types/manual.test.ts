import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';

/** Marks the course that a guide's examples make. Each starts with a comment that holds its path. */
async function sampleOf(guide: string, assignment: string) {
  const page = readFileSync(join(repository, 'docs/guides', guide), 'utf8');
  const blocks = [...page.matchAll(/```\w+\n\/\/ (\S+)\n([^]*?)```/g)];
  const course = makeFolder(Object.fromEntries(blocks.map(([, path, text]) => [path, text])));
  symlinkSync(join(repository, 'node_modules'), join(course, 'node_modules'), 'junction');
  const { code, stderr } = await seedmark(['grade', assignment, '--course', course]);
  expect(code, stderr).toBe(0);
  return JSON.parse(readFileSync(join(course, 'reports', assignment, 'results.json'), 'utf8')).students[0];
}

test('the sample in the guide to types earns what the guide says', async () => {
  const [first, last] = (await sampleOf('types.md', 'lists')).questions;
  expect(first.mark).toBe(2);
  expect(first.tests.filter(({ outcome }) => outcome === 'failed').map(({ name }) => name)).toEqual([
    'keeps the type',
    'fits a number',
  ]);
  expect(last.counterexample).toMatchObject({ expected: '2', got: '1' });
});

test('the sample in the guide to lint earns what the guide says', async () => {
  const { mark, questions } = await sampleOf('lint.md', 'style');
  expect([mark, questions[0].diagnostics.map(({ place }) => place.line)]).toEqual([1.5, [2, 2]]);
});
