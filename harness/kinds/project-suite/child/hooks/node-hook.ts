// Node imports this before each suite. Node 20 has no flag that leaves a test out, so the hook fails such a test.
import { afterEach, beforeEach, type TestContext } from 'node:test';
import { SKIP_VARIABLE } from '../../protocol.js';
import { sendProgress } from '../report.js';

const file = process.argv[1] ?? '';
const skip = JSON.parse(process.env[SKIP_VARIABLE] ?? '[]') as string[];
const nameOf = (test: unknown): string => (test as TestContext).fullName.replaceAll(' > ', ' ');

beforeEach((test) => {
  if (skip.some((name) => name.replaceAll(' > ', ' ') === nameOf(test))) throw new Error('This test was not run.');
  sendProgress({ kind: 'begin', file, name: nameOf(test) });
});
afterEach((test) => sendProgress({ kind: 'end', file, name: nameOf(test) }));
