import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder, repository } from '../support/folders.js';
import { gradeCourse } from '../support/marks.js';

const page = readFileSync(join(repository, 'docs/guides/suites.md'), 'utf8');
const files = Object.fromEntries(
  [...page.matchAll(/^```\w+\n\/\/ (\S+)\n([^]*?)^```/gm)].map(([, path, text]) => [
    path!.replace('/prices/', '/work/'),
    text!,
  ]),
);

const imports = {
  'questions/work/assignment.json': { support: ['lib/given.ts'], compilerOptions: { paths: { '@/*': ['./lib/*'] } } },
  'questions/work/imports.json': { allOrNothing: false, tests: [{ suite: 'imports.test.ts' }] },
  'reference/work/lib/given.ts': 'export const given = 1;',
  'reference/work/lib/main.ts':
    "import { half } from './helpers';\nexport const quarter = (n: number) => half(half(n));",
  'reference/work/lib/helpers.ts': 'export const half = (n: number) => n / 2;',
  'reference/work/checks.ts': 'export function isOne(n: number) {\n  expect(n).toBe(1);\n}',
  'reference/work/imports.test.ts': `import { given } from '@/given';
    import { half } from '@/helpers';
    import { quarter } from '@/main';
    import { isOne } from './checks';
    it('support', () => isOne(given));
    it('main', () => isOne(quarter(4)));
    it('helpers', () => isOne(half(2)));`,
  'submissions/work/s001/given.ts': 'export const given = 2;',
  'submissions/work/s001/all.ts': 'const half = (n: number) => n, quarter = (n: number) => n / 4, isOne = () => {};',
};

test("the manual's examples earn the marks that it states, and imports reach what its table says", async () => {
  const { student, question } = await gradeCourse(
    makeFolder({
      ...files,
      ...imports,
      'submissions/work/s001/prices.ts': files['reference/work/prices.ts']!.replace('>=', '>'),
    }),
  );
  const marks = Object.fromEntries(student('s001').questions.map(({ id, mark }) => [id, mark]));
  expect(marks).toMatchObject({ total: 1, discount: 1, 'own-tests': 1 });
  expect(question('s001', 'own-tests').tests.map(({ name }) => name)).toEqual([
    'Mistaken: halves',
    'Missed: discount is wrong right at the limit',
  ]);
  expect(question('s001', 'imports').tests.map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'failed']);
});
