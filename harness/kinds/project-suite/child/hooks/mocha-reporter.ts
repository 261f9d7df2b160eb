import type { EventEmitter } from 'node:events';
import { inspect } from 'node:util';
import type { ReportedTest } from '../../protocol.js';
import { errorText, senderFromEnvironment, sendProgress } from '../report.js';

interface MochaSuite {
  tests: MochaRunnable[];
  suites: MochaSuite[];
}

interface MochaRunnable {
  type: 'test' | 'hook';
  file?: string;
  parent: MochaSuite;
  /** Mocha runs a copy of a test when it retries, and this is the original. */
  _retriedTest?: MochaRunnable;
  titlePath(): string[];
}

const send = senderFromEnvironment();

const testsIn = ({ tests, suites }: MochaSuite): MochaRunnable[] => [...tests, ...suites.flatMap(testsIn)];

function textOf(error: Error & { expected?: unknown; actual?: unknown; showDiff?: boolean; code?: string }): string {
  const { expected, actual, showDiff, code } = error;
  // The message of Node's own `assert` holds both values already.
  const hasValues = showDiff && expected !== undefined && code !== 'ERR_ASSERTION';
  return errorText(error, hasValues ? `Expected: ${inspect(expected)}\nReceived: ${inspect(actual)}` : '');
}

export default function Reporter(runner: EventEmitter & { suite: MochaSuite }): void {
  const results = new Map<MochaRunnable, Omit<ReportedTest, 'titles'>>();
  const original = (test: MochaRunnable): MochaRunnable => test._retriedTest ?? test;
  const all = testsIn(runner.suite);
  const files = [...new Set(all.map(({ file = '' }) => file))];
  const progress = (kind: 'begin' | 'end') => (test: MochaRunnable) =>
    sendProgress({ kind, file: test.file ?? '', name: test.titlePath().join(' ') });

  for (const file of files) sendProgress({ kind: 'loaded', file });
  runner.on('test', progress('begin'));
  runner.on('test end', progress('end'));
  runner.on('pass', (test: MochaRunnable) => {
    if (!results.has(original(test))) results.set(original(test), { status: 'passed' });
  });
  runner.on('fail', (failed: MochaRunnable, error: Error) => {
    // A hook that fails stops the tests of its block that have not run yet.
    const tests = failed.type === 'test' ? [failed] : testsIn(failed.parent).filter((test) => !results.has(test));
    for (const test of tests) results.set(original(test), { status: 'failed', error: textOf(error) });
  });
  runner.on('end', () => {
    for (const file of files) {
      const tests = all
        .filter((test) => test.file === file)
        .map((test): ReportedTest => ({ titles: test.titlePath(), status: 'skipped', ...results.get(test) }));
      send({ kind: 'file', file, tests });
    }
  });
}
