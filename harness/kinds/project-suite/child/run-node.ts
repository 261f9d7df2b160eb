import { resolve } from 'node:path';
import { run, type RunOptions } from 'node:test';
import { type ReportedTest, type RunnerJob, SKIP_VARIABLE } from '../protocol.js';
import { errorText, type Send } from './report.js';

interface TestEvent {
  type: string;
  data: {
    name: string;
    nesting: number;
    message: string;
    skip?: unknown;
    todo?: unknown;
    details: { type?: string; error?: Error };
  };
}

const LONGEST_STDERR = 10_000;

async function runFile(file: string, execArgv: string[], send: Send): Promise<void> {
  const tests: ReportedTest[] = [];
  const titles: string[] = [];
  let stderr = '';
  let hasFailed = false;
  const events = run({ files: [file], forceExit: true, execArgv } as RunOptions) as AsyncIterable<TestEvent>;
  for await (const { type, data } of events) {
    if (type === 'test:stdout') process.stdout.write(data.message);
    if (type === 'test:stderr') stderr = (stderr + data.message).slice(0, LONGEST_STDERR);
    if (type === 'test:start') titles.splice(data.nesting, Infinity, data.name);
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const { name, nesting, skip, todo, details } = data;
    // A file that crashes, or has no tests, is reported as a test that has the file's name.
    if (nesting === 0 && resolve(name) === file) hasFailed = type === 'test:fail';
    else if (details.type !== 'suite') {
      tests.push({
        titles: [...titles.slice(0, nesting), name],
        status: skip || todo ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed',
        error: details.error && errorText(details.error.cause ?? details.error),
      });
    }
  }
  send({ kind: 'file', file, tests, error: hasFailed ? stderr : undefined });
}

export async function runNode({ flags, suites, skip }: RunnerJob, send: Send): Promise<void> {
  const execArgv = [...flags, `--import=${new URL('node-hook.mjs', import.meta.url).href}`];
  // Node 20 has no `execArgv` option, and passes on the flags of this process.
  process.execArgv.push(...execArgv);
  process.env[SKIP_VARIABLE] = JSON.stringify(skip);
  for (const suite of suites) await runFile(resolve(suite), execArgv, send);
}
