import { copyFileSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { digestOfPackages } from '../../harness/engine/cache/installed.js';
import { openStore } from '../../harness/engine/cache/store.js';
import { makeFolder, writeTree } from '../support/folders.js';

test('an entry that was cut short, changed or misplaced is never believed', () => {
  const folder = makeFolder();
  const value = { mark: 1, text: 'é\n\ud800' };
  openStore(folder).write('a', value);
  expect(openStore(folder).read('a')).toEqual(value);
  copyFileSync(join(folder, 'a'), join(folder, 'b'));
  expect(openStore(folder).read('b')).toBeUndefined();

  const sound = readFileSync(join(folder, 'a'));
  const damage = fc.property(fc.nat(sound.length - 1), fc.option(fc.integer({ min: 1, max: 255 })), (at, flip) => {
    writeFileSync(
      join(folder, 'a'),
      flip ? sound.map((byte, index) => (index === at ? byte ^ flip : byte)) : sound.subarray(0, at),
    );
    return openStore(folder).read('a') === undefined;
  });
  fc.assert(damage, { seed: 1, numRuns: 300 });
});

test('a place that cannot be written is no fault', () => {
  const store = openStore(join(makeFolder({ '.seedmark': 'a file' }), '.seedmark', 'cache'));
  store.write('a', 1);
  store.prune();
  expect(store.read('a')).toBeUndefined();
});

test('pruning keeps what this run used, and of the rest the most recent that fit', () => {
  const folder = makeFolder();
  for (const [key, days] of Object.entries({ recent: 1, older: 2, oldest: 3, expired: 99, used: 99 })) {
    openStore(folder).write(key, 'x'.repeat(1_000));
    const then = new Date(Date.now() - days * 24 * 60 * 60_000);
    utimesSync(join(folder, key), then, then);
  }
  const run = (bytes: number) => {
    const store = openStore(folder, { bytes, days: 60 });
    store.read('used');
    store.write('new', 1);
    store.prune();
    return readdirSync(folder).sort();
  };
  expect(run(1e6)).toEqual(['.gitignore', 'new', 'older', 'oldest', 'recent', 'used']);
  expect(run(2_500)).toEqual(['.gitignore', 'new', 'older', 'recent', 'used']);
});

test("a package's digest follows its files and those of its dependencies, and nothing else", () => {
  const tree = {
    'node_modules/@a/top/package.json': { dependencies: { deep: '1' } },
    'node_modules/deep/package.json': { dependencies: { '@a/top': '1' } },
    'node_modules/deep/lib/index.js': 'one',
    'course/questions/.keep': '',
  };
  const digestWith = (edits = {}) =>
    digestOfPackages(['@a/top/sub'], join(writeTree(makeFolder(tree), edits), 'course'));
  expect(digestWith({ 'node_modules/other/index.js': '' })).toBe(digestWith());
  expect(digestWith({ 'node_modules/deep/lib/index.js': 'two' })).not.toBe(digestWith());
});
