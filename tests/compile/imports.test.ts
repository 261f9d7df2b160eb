import { expect, test } from 'vitest';
import { importsOf, possibleImports, withImportedFiles } from '../../harness/model/imports.js';

const scan = (text: string) =>
  importsOf({ path: 'a.ts', text }).map(({ specifier, line, isTypeOnly }) => [specifier, line, isTypeOnly]);

test.each([
  ["import './b'", 1, false],
  ['\nimport {\n  x, // why\n} from "./b";', 2, false],
  ["export const a = 1\nimport type { T } from './b'", 2, true],
  ["export type { T } from './b'", 1, true],
  ["export * from './b'", 1, false],
  ["import x = require('./b')", 1, false],
  ["const all = { ...require('./b') }", 1, false],
  ['/* one\ntwo */ await import(/* a long comment about this import */ `./b`)', 2, false],
  ["import('./b').then(run)", 1, false],
  ["let x: import('./b').T", 1, true],
  ["let x: typeof import('./b')", 1, true],
])('finds the import in %j', (text, line, isTypeOnly) => {
  expect(scan(text)).toEqual([['./b', line, isTypeOnly]]);
});

test.each([
  "// import './b'",
  'const text = "import \'./b\'"',
  "Array.from('./b')",
  "vi.mock('./b')",
  "loader.require('./b')",
])('%j only looks like an import', (text) => {
  expect(scan(text)).toEqual([]);
  expect(possibleImports({ path: 'a.ts', text })).toEqual(['./b']);
});

test('follows imports at run time, round a circle, and not those of types', () => {
  const files = [
    { path: 'a.ts', text: "import './lib/b.js'; import type { T } from './c';" },
    { path: 'lib/b.ts', text: "import '../a'; import data from './data.json';" },
    { path: 'lib/data.json', text: '{}' },
    { path: 'c.ts', text: '' },
  ];
  expect([...withImportedFiles(['a.ts'], files)]).toEqual(['a.ts', 'lib/b.ts', 'lib/data.json']);
});
