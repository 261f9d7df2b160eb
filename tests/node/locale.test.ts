import { expect, test, vi } from 'vitest';
import type { ProcessOptions } from '../../harness/isolate/subprocess.js';
import { runProgram } from '../support/sandbox.js';
import { readPrograms, runInNode } from './plain-node.js';

// Windows gives a process the user's locale, whatever Seedmark asks for. Turkish also has its own cases and order.
vi.mock('../../harness/isolate/subprocess.js', async (importOriginal) => {
  const real = await importOriginal<typeof import('../../harness/isolate/subprocess.js')>();
  class Subprocess extends real.Subprocess {
    constructor(options: ProcessOptions) {
      super({ ...options, env: { ...options.env, LC_ALL: 'tr_TR.UTF-8' } });
    }
  }
  return { ...real, Subprocess };
});

test("code in a Turkish machine's sandbox prints what it prints in en-US", async () => {
  const [, program] = readPrograms('programs').find(([name]) => name.startsWith('locale'))!;
  const { printed } = await runProgram(program);
  expect({ printed, code: 0 }).toEqual(await runInNode(program));
  expect(printed).toMatch(/^1,234,567\.5 /);
});
