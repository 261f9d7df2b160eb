import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Tests run the built command, so it is built first. Their scratch folders go in one place, removed at the end. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), 'seedmark-tests-'));
  process.env.SEEDMARK_TEST_SCRATCH = scratch;
  execFileSync(process.execPath, ['build.config.js'], { stdio: 'inherit' });
  return () => rmSync(scratch, { recursive: true, force: true });
}
