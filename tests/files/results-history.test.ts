import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { earlierVersions, keepResults, versionFolder } from '../../harness/files/results-history.js';
import { makeFolder, writeTree } from '../support/folders.js';

const resultsOf = (mark: number, seconds = 1) => JSON.stringify({ run: { seconds }, students: [{ mark }] }, null, 2);

/** Replaces the results with each of the texts in turn. */
function afterRuns(texts: string[], limits = { versions: 3, bytes: 10_000 }) {
  const dir = makeFolder();
  for (const text of texts) {
    writeTree(dir, { next: text });
    keepResults(dir, join(dir, 'next'), limits);
    writeTree(dir, { 'results.json': text });
  }
  return dir;
}

test('keeps the results that a run changes, where git ignores them', () => {
  const dir = afterRuns([resultsOf(1), resultsOf(1, 5), resultsOf(2)]);
  expect(earlierVersions(dir)).toEqual([1]);
  expect(readFileSync(join(versionFolder(dir, 1), 'results.json'), 'utf8')).toBe(resultsOf(1, 5));
  expect(readFileSync(join(dir, '.history/.gitignore'), 'utf8')).toBe('*\n');
});

test('drops the oldest past either limit, but never the newest', () => {
  const texts = Array.from({ length: 12 }, (_, at) => resultsOf(10 + at));
  expect(earlierVersions(afterRuns(texts))).toEqual([11, 10, 9]);
  expect(earlierVersions(afterRuns(texts, { versions: 5, bytes: 2 * texts[0].length }))).toEqual([11, 10]);
  expect(earlierVersions(afterRuns(texts, { versions: 5, bytes: 1 }))).toEqual([11]);
});
