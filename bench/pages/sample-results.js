import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export const repository = join(import.meta.dirname, '../..');
export const scratch = mkdtempSync(join(tmpdir(), 'seedmark-pages-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Marks the sample class, and returns the folder of its reports. */
export function gradeSamples() {
  const out = join(scratch, 'samples');
  const command = [join(repository, 'harness/cli/seedmark.js'), 'grade', 'coin-strip', '--out', out];
  execFileSync(process.execPath, command, { cwd: repository });
  return out;
}

export async function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);
  return chromium.launch({ executablePath, args: ['--disable-background-networking', '--disable-component-update'] });
}
