import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';

const SUITES: Record<string, [text: string, message: RegExp]> = {
  node: ["import { it } from 'node:test'; it('a', () => {});", /fails on the module "node:test".*"runner": "node"/],
  mocha: ["before(() => {}); it('a', () => {});", /fails on mocha's "before".*"runner": "mocha"/],
  mocks: ["jest.mock('./m');", /jest.mock is not supported.*\n.*"runner": "jest"/],
  jsx: ["it('a', () => <b />);", /cannot run JSX.*"runner": "vitest"/],
  unlisted: ["import _ from 'lodash'; it('a', () => _.id());", /"lodash".*"packages" lists.*"runner": "vitest"/],
  wrong: ["it('a', () => expect(1).toBe(2));", /fails on the reference.*Mend the suite or the reference.\n$/],
  skipped: ["xit('a', () => {});", /Every test of "m.test.jsx" is skipped. Switch on/],
};

test('validate names what the built-in runner cannot run, and the line that mends it', async () => {
  const files = Object.entries(SUITES).flatMap(([name, [text]]) => [
    [`questions/${name}/q.json`, { tests: [{ suite: 'm.test.jsx' }] }],
    [`reference/${name}/m.test.jsx`, text],
    [`reference/${name}/m.js`, 'export const one = () => 1;'],
  ]);
  const { code, stdout, stderr } = await seedmark(['validate'], { cwd: makeFolder(Object.fromEntries(files)) });
  expect(code).toBe(2);
  for (const [name, [, message]] of Object.entries(SUITES)) {
    const lines = (stdout + stderr).match(new RegExp(`^\\w+/${name}/.*\n`, 'gm'));
    expect(lines?.join('')).toMatch(message);
  }
});
