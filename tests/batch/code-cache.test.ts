import { cpSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';

test("precheck's code cache is used, and replaced if it is damaged or of another build", async () => {
  const copy = makeFolder();
  for (const path of ['package.json', 'dist/lib', 'harness/cli/seedmark.js'])
    cpSync(join(repository, path), join(copy, path), { recursive: true });
  symlinkSync(join(repository, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const cache = join(copy, '.seedmark/code-cache/precheck');
  const help = async () => {
    const { code, stdout, stderr } = await run(process.execPath, ['harness/cli/seedmark.js', 'precheck', '-h'], {
      cwd: copy,
    });
    expect([code, stderr]).toEqual([0, '']);
    return stdout;
  };
  const first = await help();
  const made = statSync(cache);
  expect([await help(), statSync(cache).mtimeMs]).toEqual([first, made.mtimeMs]);

  truncateSync(cache, 1_000);
  expect([await help(), statSync(cache).size > 1_000]).toEqual([first, true]);

  writeFileSync(cache, readFileSync(cache).fill(0, 20_000, 100_000));
  expect(await help()).toBe(first);

  const program = join(copy, 'dist/lib/precheck.cjs');
  writeFileSync(program, readFileSync(program, 'utf8').replace('Print the result', 'Write the result'));
  writeFileSync(join(copy, 'dist/lib/precheck.digest'), '0'.repeat(64));
  expect(await help()).toContain('Write the result');

  // A file in place of its folder stands for an installation that cannot be written.
  rmSync(join(copy, '.seedmark'), { recursive: true });
  mkdirSync(join(copy, '.seedmark'));
  writeFileSync(join(copy, '.seedmark/code-cache'), '');
  expect(await help()).toContain('Write the result');
});
