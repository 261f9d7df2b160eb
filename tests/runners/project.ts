// One small project, written for each real runner.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from '../support/folders.js';
import { type Class, makeCourse } from '../support/marks.js';

export const RUNNERS = ['vitest', 'jest', 'mocha', 'node'] as const;
export type Runner = (typeof RUNNERS)[number];

const IMPORTS = {
  vitest: "import { describe, it } from 'vitest';",
  jest: '',
  mocha: '',
  node: "import { describe, it } from 'node:test';",
};

export const suite = (runner: Runner, body: string) =>
  `${IMPORTS[runner]}\nimport assert from 'node:assert';\nimport * as shop from '../src/shop.js';\n${body}\n`;

export const SECRET = '7319';

export const shop = ({ top = '', total = 'return a + b;', tax = 'return price / 10;' } = {}) =>
  `${top}\nexport function total(a, b) {\n  ${total}\n}\nexport function tax(price) {\n  ${tax}\n}\n`;

export const shopProject = (runner: Runner) => ({
  settings: { runner },
  questions: {
    total: { marks: 3, allOrNothing: false, tests: [{ suite: 'test/total.test.js', example: true }] },
    tax: { tests: [{ suite: 'test/tax.test.js' }] },
  },
  reference: {
    'src/shop.js': shop({ total: 'const referenceOnly = a + b; return referenceOnly;' }),
    'test/total.test.js': suite(
      runner,
      `describe('total', () => {
  it('of 1', () => assert.equal(shop.total(1, 0), 1));
  it('of 2', () => assert.equal(shop.total(2, 1), 3));
  it('of 3', () => assert.equal(shop.total(3, 2), 5));
});`,
    ),
    'test/tax.test.js': suite(runner, `it('is a tenth', () => assert.equal(shop.tax(${SECRET}0), ${SECRET}));`),
  },
});

/** A course whose packages are those of this repository. */
export function makeProjectCourse(course: Class) {
  const folder = makeCourse(course);
  symlinkSync(join(repository, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}
