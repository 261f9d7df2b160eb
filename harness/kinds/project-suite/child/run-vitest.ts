import { copyFileSync, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { RunnerTask, RunnerTestFile } from 'vitest';
import type * as VitestNode from 'vitest/node';
import type { ReportedTest, RunnerJob } from '../protocol.js';
import { errorText, type Send } from './report.js';

function errorOf({ result }: RunnerTask): string | undefined {
  const [error] = result?.errors ?? [];
  return error && errorText(error, error.diff);
}

/** A test that a failed hook kept from running has that hook's error. */
function testsIn(task: RunnerTask, titles: string[], blockError?: string): ReportedTest[] {
  const error = errorOf(task) ?? blockError;
  if (task.type === 'suite') return task.tasks.flatMap((inner) => testsIn(inner, [...titles, inner.name], error));
  const state = task.result?.state;
  if (state === 'pass') return [{ titles, status: 'passed' }];
  return [{ titles, status: state === 'fail' || (error && task.mode === 'run') ? 'failed' : 'skipped', error }];
}

interface UnhandledError {
  name?: string;
  VITEST_TEST_PATH?: string;
  VITEST_TEST_NAME?: string;
}

/**
 * An assertion that fails where nothing awaits it makes vitest fail the run, and no test. Here it fails the test that was
 * running, as it does in the built-in runner.
 */
function withLateAssertions(tests: ReportedTest[], file: string, unhandled: UnhandledError[]): ReportedTest[] {
  const failures = unhandled.filter(
    ({ name, VITEST_TEST_PATH }) => name === 'AssertionError' && VITEST_TEST_PATH === file,
  );
  return tests.map((test) => {
    const failure = failures.find(({ VITEST_TEST_NAME }) => VITEST_TEST_NAME === test.titles.at(-1));
    return failure && test.status === 'passed' ? { ...test, status: 'failed', error: errorText(failure) } : test;
  });
}

function reportOn(file: RunnerTestFile, send: Send, unhandled: UnhandledError[] = []): void {
  if (file.result?.state === undefined || ['run', 'queued'].includes(file.result.state)) return;
  send({
    kind: 'file',
    file: file.filepath,
    tests: withLateAssertions(testsIn(file, []), file.filepath, unhandled),
    error: errorOf(file),
  });
}

export async function runVitest({ flags, suites }: RunnerJob, pattern: string | undefined, send: Send): Promise<void> {
  const folder = resolve('node_modules/vitest');
  const entry = ['dist/node.js', 'dist/node.mjs'].map((path) => join(folder, path)).find(existsSync);
  const path = entry ?? createRequire(resolve('package.json')).resolve('vitest/node');
  const { startVitest } = (await import(pathToFileURL(path).href)) as typeof VitestNode;
  // The hook must be inside the project, so that it finds the project's vitest.
  const hook = resolve('.seedmark-hook.mjs');
  copyFileSync(join(import.meta.dirname, 'vitest-hook.mjs'), hook);
  const { values } = parseArgs({ args: flags, strict: false });
  const vitest = await startVitest(
    'test',
    suites.map((suite) => resolve(suite)),
    {
      ...values,
      run: true,
      watch: false,
      include: suites.map((suite) => suite.replace(/[()[\]{}*?!+]/g, '\\$&')),
      testNamePattern: pattern,
      fileParallelism: false,
      bail: 0,
      coverage: { enabled: false },
      reporters: [
        { onTestModuleEnd: (module) => reportOn((module as unknown as { task: RunnerTestFile }).task, send) },
      ],
    },
    { plugins: [{ name: 'seedmark', config: () => ({ test: { setupFiles: [hook] } }) as object }] },
  );
  // Unhandled errors are known only now, and before version 3 vitest tells no reporter when one file has ended.
  const unhandled = (vitest?.state.getUnhandledErrors() ?? []) as UnhandledError[];
  for (const file of vitest?.state.getFiles() ?? []) reportOn(file, send, unhandled);
}
