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

function reportOn(file: RunnerTestFile, send: Send): void {
  if (file.result?.state === undefined || ['run', 'queued'].includes(file.result.state)) return;
  send({ kind: 'file', file: file.filepath, tests: testsIn(file, []), error: errorOf(file) });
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
  // Before version 3, vitest tells no reporter when one file has ended.
  for (const file of vitest?.state.getFiles() ?? []) reportOn(file, send);
}
