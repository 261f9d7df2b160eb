import { join } from 'node:path';
import type { ReportedTest } from '../../protocol.js';
import { senderFromEnvironment } from '../report.js';

interface JestFile {
  path: string;
  context: { config: { setupFilesAfterEnv?: string[] } };
}

interface JestFileResult {
  failureMessage?: string | null;
  testExecError?: unknown;
  testResults: { ancestorTitles: string[]; title: string; status: string; failureMessages: string[] }[];
}

const send = senderFromEnvironment();
const HOOK = join(__dirname, 'jest-hook.cjs');

export default class Reporter {
  /** The flag `--setupFilesAfterEnv` would replace the project's own set-up files, so the hook is added here. */
  onTestStart({ context }: JestFile): void {
    // Before version 24, Jest has no such setting. A hang then costs the whole suite.
    const { setupFilesAfterEnv = [] } = context.config;
    if (!setupFilesAfterEnv.includes(HOOK)) setupFilesAfterEnv.unshift(HOOK);
  }

  onTestResult({ path }: JestFile, { testResults, testExecError, failureMessage }: JestFileResult): void {
    const tests = testResults.map(({ ancestorTitles, title, status, failureMessages }): ReportedTest => ({
      titles: [...ancestorTitles, title],
      status: status === 'passed' || status === 'failed' ? status : 'skipped',
      error: failureMessages[0],
    }));
    send({ kind: 'file', file: path, tests, error: testExecError ? (failureMessage ?? '') : undefined });
  }

  onRunStart(): void {}
  onRunComplete(): void {}
  getLastError(): void {}
}
