import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';

const manual = readFileSync(join(repository, 'docs/reference/questions.md'), 'utf8');
const blocks = [...manual.matchAll(/```json ?(\w*)\n(.*?)```/gs)];

const solution = `
export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));
export const countIf = <T>(items: T[], fits: (item: T) => boolean) => items.filter(fits).length;
export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

export function roots(a: number, b: number, c: number): number[] {
  if (a === 0) throw new RangeError('not a quadratic');
  return [1, -1].map((sign) => (-b + sign * Math.sqrt(b * b - 4 * a * c)) / (2 * a));
}

export class Stopwatch {
  running = false;
  elapsed = 0;
  private startedAt = 0;
  start() {
    [this.running, this.startedAt] = [true, Date.now()];
  }
  stop() {
    [this.running, this.elapsed] = [false, Date.now() - this.startedAt];
  }
}
`;

test('the examples of the manual make a valid assignment', async () => {
  const pathOf = (kind: string, index: number) => `questions/a/${kind === 'assignment' ? kind : index}.json`;
  const course = makeFolder({
    ...Object.fromEntries(blocks.map(([, kind, json], index) => [pathOf(kind, index), json])),
    'reference/a/solution.ts': solution,
    'reference/a/greet.ts': "console.log(`Hello, ${prompt('Name? ')}!`);",
  });
  expect(blocks.length).toBeGreaterThan(5);
  const { code, stdout, stderr } = await seedmark(['validate', '--course', course]);
  expect(code, stdout + stderr).toBe(0);
});
