import { expect, test } from 'vitest';
import { readCommand } from '../../harness/kinds/project-suite/command.js';

const commandOf = (runner, script, packages = [], suite = 'a.test.ts') =>
  readCommand(
    runner,
    [{ path: 'package.json', text: JSON.stringify({ scripts: { test: script } }) }],
    [{ path: suite, text: "import { a } from './a.js';" }],
    new Map(packages.map((name) => [name, '1.0.0'])),
  );

test('the options that change how a test runs are kept, and those that choose files or reports are not', () => {
  expect(commandOf('mocha', "tsc && mocha -r ts-node/register --reporter nyan -t 500 'test/**/*.ts'").flags).toEqual([
    '--require=ts-node/register',
    '--timeout=500',
  ]);
  expect(
    commandOf(
      'jest',
      'cross-env NODE_ENV=test node --experimental-vm-modules node_modules/.bin/jest -c a.json --watch',
    ),
  ).toMatchObject({
    flags: ['--config=a.json'],
    nodeFlags: ['--experimental-vm-modules'],
    env: { NODE_ENV: 'test' },
  });
  expect(commandOf('node', 'tsx --test').flags).toEqual(['--import=tsx']);
  expect(commandOf('jest', 'react-scripts test').usesReactScripts).toBe(true);
});

test('a project with no settings gets what its suites need, if that is installed', () => {
  expect(commandOf('jest', 'jest', ['ts-jest']).flags).toEqual(['--preset=ts-jest']);
  expect(commandOf('jest', 'jest').flags).toEqual([]);
  expect(commandOf('jest', 'jest', [], 'a.test.js').nodeFlags).toEqual(['--experimental-vm-modules']);
  expect(commandOf('mocha', 'mocha', ['tsx']).flags).toEqual(['--import=tsx']);
  expect(commandOf('vitest', 'vitest run').flags).toEqual(['--globals']);
});
