// Node imports this before each suite. Node 20 has no flag that leaves a test out, so the hook fails such a test.
import { writeSync } from 'node:fs';
import { afterEach, beforeEach, type TestContext } from 'node:test';
import { SKIP_VARIABLE } from '../../protocol.js';
import { sendProgress } from '../report.js';

const file = process.argv[1] ?? '';
const skip = JSON.parse(process.env[SKIP_VARIABLE] ?? '[]') as string[];
const nameOf = (test: unknown): string => (test as TestContext).fullName.replaceAll(' > ', ' ');

const running = new Set<unknown>();

// Node would cancel all the later tests too. After a crash, they run again without this one.
process.prependListener('beforeExit', () => {
  if (running.size === 0) return;
  writeSync(2, 'Test timed out: it waits for a promise that nothing can settle.\n');
  process.exit(1);
});

beforeEach((test) => {
  if (skip.some((name) => name.replaceAll(' > ', ' ') === nameOf(test))) throw new Error('This test was not run.');
  running.add(test);
  sendProgress({ kind: 'begin', file, name: nameOf(test) });
});
afterEach((test) => {
  running.delete(test);
  sendProgress({ kind: 'end', file, name: nameOf(test) });
});
