import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withCpuLimit } from '../../harness/isolate/cpu-limit.js';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';

async function students(...flags: string[]) {
  const out = makeFolder();
  const { code, stderr } = await seedmark(['grade', 'coin-strip', '--no-cache', '--out', out, ...flags]);
  expect([code, stderr]).toEqual([0, '']);
  return JSON.stringify(JSON.parse(readFileSync(join(out, 'results.json'), 'utf8')).students);
}

test('one job, and four with every core kept busy, give the same bytes', async () => {
  const alone = await students('--jobs', '1');
  const busy = Array.from({ length: availableParallelism() }, () => spawn(process.execPath, ['-e', 'for (;;);']));
  try {
    expect(await students('--jobs', '4')).toBe(alone);
  } finally {
    for (const child of busy) child.kill('SIGKILL');
  }
});

test('the CPU limit does not count time spent waiting for the machine', () => {
  const sleep = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
  expect(withCpuLimit(300, sleep)).toEqual({ result: 'timed-out' });
  expect(withCpuLimit(50, () => /^(a+)+$/.test(`${'a'.repeat(60)}b`))).toBeUndefined();
});
