import { symlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSubmission } from '../../harness/intake/read-submission.js';
import { makeFolder, type Tree } from '../support/folders.js';
import { RIGHT, WRONG } from './downloads.js';
import { textsOf } from './read.js';

const handIn = (tree: Tree, expectedFiles = ['double-it.ts']) => readSubmission(makeFolder(tree), { expectedFiles });
const texts = async (tree: Tree, expectedFiles?: string[]) => textsOf(await handIn(tree, expectedFiles));
const importing = (...specifiers: string[]) => specifiers.map((specifier) => `import '${specifier}';`).join('\n');

it.each([
  ...['Double-It.TS', 'double-it.ts.txt', 'double-it (1).ts', 'double-it.ts (2)', 'double-it.ts.ts', 'doubleIt.ts'],
  ...['double-it - Copy.ts', 'double-it copy 2.ts', 'double-it-2.ts', 'double-it.txt', 'double-it', 'a/b/double-it.ts'],
])('reads %s as the expected file', async (name) => {
  expect(await texts({ [name]: RIGHT, 'zz.ts': '1' })).toEqual({ 'double-it.ts': RIGHT, 'zz.ts': '1' });
});

it('reads every encoding alike', async () => {
  const text = '// café\nexport {};\n';
  const crlf = text.replaceAll('\n', '\r\n');
  for (const bytes of [
    Buffer.from(`\uFEFF${crlf}`, 'utf16le'),
    Buffer.from(`\uFEFF${text}`),
    Buffer.from(crlf, 'latin1'),
  ]) {
    expect(await texts({ 'double-it.ts': bytes })).toEqual({ 'double-it.ts': text });
  }
});

describe('several versions', () => {
  it.each<[string, Tree]>([
    ['the exact name', { 'double-it.ts': RIGHT, 'double-it (1).ts': WRONG }],
    ['the highest copy', { 'double-it (10).ts': RIGHT, 'double-it (9).ts': WRONG }],
    ['the one that is not empty', { 'double-it.ts': ' \n', 'double-it (1).ts': RIGHT }],
    ['the one outside a backup', { 'backup/double-it.ts': WRONG, 'lab/src/double-it.ts': RIGHT }],
    ['the one outside the tests', { 'test/double-it.ts': WRONG, 'work/double-it.ts': RIGHT }],
  ])('marks %s, and says so', async (_, tree) => {
    const found = await handIn(tree);
    expect(textsOf(found)).toEqual({ 'double-it.ts': RIGHT });
    expect(found.intakeNotes?.[0]).toMatch(/^Marked .*, and left out its other version/);
  });

  it('keeps numbered parts apart', async () => {
    const tree = { 'part-2.ts': '2', 'part-1-3.ts': '1' };
    expect(await texts(tree, ['part-1.ts', 'part-2.ts'])).toEqual({ 'part-1.ts': '1', 'part-2.ts': '2' });
  });

  it('never takes a test for the solution', async () => {
    for (const name of ['double-it.test.ts', 'tests.ts', 'double_test.ts']) {
      expect(await texts({ [name]: RIGHT })).toEqual({ [name]: RIGHT });
    }
  });
});

describe('imports', () => {
  it('follow a file that is renamed', async () => {
    const tree = { 'Double-It.ts': RIGHT, 'main.ts': importing('./Double-It.js') };
    expect((await texts(tree))['main.ts']).toBe(importing('./double-it.js'));
  });

  it('find a file in another letter case, a copy, and one whose folder was lost', async () => {
    const main = importing('./Shapes', './list.js', './lib/deep');
    const tree = {
      'double-it.ts': main,
      'shapes.ts': '1',
      'list (1).ts': '2',
      'deep.ts': importing('./end'),
      'end.ts': '3',
    };
    const found = await texts(tree);
    expect(found).toMatchObject({ 'double-it.ts': main, 'lib/deep.ts': importing('../end') });
    expect(Object.keys(found)).toEqual(['Shapes.ts', 'double-it.ts', 'end.ts', 'lib/deep.ts', 'list.ts']);
  });

  it('still reach the support files', async () => {
    expect(await texts({ 'lab/src/double-it.ts': importing('../lib/given') })).toEqual({
      'double-it.ts': importing('./lib/given'),
    });
    const flat = { 'double-it.ts': importing('../lib/given', './mine'), 'mine.ts': '1' };
    expect(await texts(flat, ['src/double-it.ts'])).toEqual({
      'src/double-it.ts': flat['double-it.ts'],
      'src/mine.ts': '1',
    });
  });

  it('lead to the same files wherever those lay', async () => {
    const folder = fc.constantFrom('', 'src/', 'lab/', 'lab/src/', 'lab/lib/', 'Lab/x/y/');
    const solution = fc.constantFrom('double-it', 'Double_It', 'double-it (1)');
    const check = async (folders: string[], name: string, expectedFolder: string) => {
      const paths = [...new Set(folders.map((start, index) => start + (index === 0 ? name : 'helper')))];
      const next = (index: number) => (index + 1) % paths.length;
      const tree = paths.map((path, index) => {
        const specifier = posix.relative(posix.dirname(`/${path}`), `/${paths[next(index)]}`);
        return [`${path}.ts`, `${index}\n${importing(specifier.startsWith('..') ? specifier : `./${specifier}`)}`];
      });
      const found = await texts(Object.fromEntries(tree), [`${expectedFolder}double-it.ts`]);
      expect(Object.keys(found)).toHaveLength(paths.length);
      expect(found[`${expectedFolder}double-it.ts`]).toMatch(/^0/);
      for (const [path, text] of Object.entries(found)) {
        const target = posix.join(posix.dirname(path), /'(.*)'/.exec(text)![1]!);
        expect(parseInt(found[`${target}.ts`]!)).toBe(next(parseInt(text)));
      }
    };
    const folders = fc.array(folder, { minLength: 2, maxLength: 5 });
    await fc.assert(fc.asyncProperty(folders, solution, folder, check), { seed: 1, numRuns: 150 });
  });
});

describe("a student's own folder", () => {
  const kit = {
    'double-it.ts': importing('./lib/a.js', '../outside'),
    'double-it.js': 'built',
    'double-it.test.ts': importing('./double-it'),
    'lib/a.ts': "import words from '../words.json';",
    'words.json': '[]',
    'scratch.ts': '1',
    'dist/bundle.js': 'built',
    ...Object.fromEntries(
      [
        'package.json',
        'package-lock.json',
        'tsconfig.json',
        'eslint.config.js',
        'vitest.config.ts',
        '.seedmark/plan.json',
        'node_modules/x/a.ts',
        'questions/a.md',
      ].map((path) => [path, '{}']),
    ),
  };

  it('gives code, data and tests, and lists the rest', async () => {
    const { files, intakeNotes } = await handIn(kit);
    expect(files.map(({ path }) => path)).toEqual([
      'double-it.test.ts',
      'double-it.ts',
      'lib/a.ts',
      'scratch.ts',
      'words.json',
    ]);
    for (const name of ['node_modules', 'double-it.js', 'dist/bundle.js', 'vitest.config.ts', 'questions/a.md']) {
      expect(intakeNotes?.join()).toContain(name);
    }
  });

  it('gives a single file with what it imports from its folder, but no link', async () => {
    const folder = makeFolder({
      'outside.ts': '1',
      'kit/mine.ts': importing('./lib/a.js', '../outside', './linked'),
      'kit/lib/a.ts': kit['lib/a.ts'],
      'kit/words.json': '[]',
      'kit/scratch.ts': '1',
    });
    symlinkSync(join(folder, 'outside.ts'), join(folder, 'kit/linked.ts'));
    const { id, files, intakeNotes } = await readSubmission(join(folder, 'kit/mine.ts'), {
      expectedFiles: ['double-it.ts'],
    });
    expect([id, ...files.map(({ path }) => path)]).toEqual(['mine', 'double-it.ts', 'lib/a.ts', 'words.json']);
    expect(intakeNotes?.join()).toContain('linked.ts because it is a link');
  });

  it('keeps built files where they are all there is', async () => {
    expect(await texts({ 'dist/double-it.js': '1' })).toEqual({ 'double-it.js': '1' });
  });
});
