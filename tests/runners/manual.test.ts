import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { findProgram } from '../support/programs.js';

test.skipIf(!findProgram('bwrap'))("the guide's example marks a server that listens on a port", async () => {
  const page = readFileSync(join(repository, 'docs/guides/runners.md'), 'utf8');
  const files = Object.fromEntries(
    [...page.matchAll(/```\w+\n\/\/ (\S+)\n([^]*?)```/g)].map((match) => match.slice(1)),
  );
  const cwd = makeFolder({ ...files, 'submissions/greeter/s002/server.js': files['reference/greeter/server.js'] });
  expect((await seedmark(['grade'], { cwd })).stdout).toMatch(/s001 +0 \/ 1.*s002 +1 \/ 1/s);
  const report = readFileSync(join(cwd, 'reports/greeter/students/s001.md'), 'utf8');
  expect(report).toContain('Hello, /Ada');
  expect(report).toContain('assert.equal(await response.text()');
});
