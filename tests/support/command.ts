import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { repository } from './folders.js';

export const bin = join(repository, 'harness/cli/seedmark.js');

interface Options {
  cwd?: string;
  env?: Record<string, string | undefined>;
  stdin?: string;
}

export function run(program: string, args: string[], { cwd = repository, env, stdin = '' }: Options = {}) {
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve, reject) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.on('error', reject).on('close', (code) => resolve({ code, ...output }));
    child.stdin.on('error', () => {}).end(stdin);
  });
}

/** Runs the real command. */
export function seedmark(args: string[], options?: Options) {
  return run(process.execPath, [bin, ...args], options);
}
