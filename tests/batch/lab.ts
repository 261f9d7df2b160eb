// A small course, and ways to look at a run on it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Results } from '../../harness/model/results.js';
import { bin } from '../support/command.js';
import type { Tree } from '../support/folders.js';

export const solution = (double = 'n * 2', shout = 'text.toUpperCase()') =>
  `export function double(n: number): number {\n  return ${double};\n}\n` +
  `export function shout(text: string): string {\n  return ${shout};\n}\n`;

export const doubleQuestion = {
  function: 'double',
  marks: 2,
  tests: [
    { args: [2], example: true },
    { args: [31_337] },
    { random: { count: 5, args: [{ type: 'integer', minimum: -50, maximum: 50 }] } },
  ],
};

export const lab: Tree = {
  'questions/lab/double.json': doubleQuestion,
  'questions/lab/shout.json': { function: 'shout', tests: [{ args: ['hi'], example: true }] },
  'reference/lab/lab.ts': solution(),
};

/** A course whose step limit is so high that `endless` runs until the CPU limit, which is a minute. */
export const endlessLab: Tree = {
  'questions/lab/double.json': { ...doubleQuestion, limits: { steps: 1e13 } },
  'reference/lab/lab.ts': solution(),
};

export const work = (text = solution()) => ({ id: 's001', files: [{ path: 'lab.ts', text }] });
export const endless = work('export function double(n: number): number {\n  for (;;) n++;\n}\n');

export const studentId = (number: number) => `s${String(number).padStart(3, '0')}`;

/** Distinct submissions, every third of them wrong. */
export function sampleClass(size: number): Tree {
  const work = (number: number) => `// ${number}\n${solution(number % 3 === 0 ? 'Math.abs(n) * 2' : 'n + n')}`;
  return Object.fromEntries(
    Array.from({ length: size }, (_, at) => [`submissions/lab/${studentId(at + 1)}.ts`, work(at + 1)]),
  );
}

export function resultsIn(...folder: string[]): Results {
  return JSON.parse(readFileSync(join(...folder, 'results.json'), 'utf8'));
}

export const marksOf = ({ students }: Results) => Object.fromEntries(students.map(({ id, mark }) => [id, mark]));

export const bytesOf = ({ students }: Results) => JSON.stringify(students);

export async function until(condition: () => unknown) {
  while (!(await condition())) await sleep(10);
}

/** Starts a program and leaves it running. */
export function start(program: string, args: string[], options: Parameters<typeof spawn>[2] = {}) {
  const child = spawn(program, args, options);
  const ended = once(child, 'close') as Promise<[code: number | null, signal: string | null]>;
  const started = { child, ended, output: '' };
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (started.output += text));
  return started;
}

export const startSeedmark = (args: string[], options?: Parameters<typeof spawn>[2]) =>
  start(process.execPath, [bin, ...args], options);
