// What Seedmark says on a machine whose sandbox is weaker than it could be.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refuseUnsupportedNode } from '../../harness/files/node-version.js';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';
import { makeCourse } from '../support/marks.js';

test('a Node without DONT_CONTEXTIFY is refused', async () => {
  for (const version of ['18.20.8', '20.17.0', '21.7.3', '22.0.0', '22.7.0'])
    expect(() => refuseUnsupportedNode(version)).toThrow(version);
  for (const version of ['20.20.0', '22.8.0', '22.10.0', '23.0.0']) refuseUnsupportedNode(version);

  const folder = makeFolder({ 'old.cjs': 'Object.defineProperty(process.versions, "node", { value: "22.7.0" });' });
  const { code, stderr } = await seedmark(['precheck', '.'], { cwd: folder, env: { NODE_OPTIONS: '-r ./old.cjs' } });
  expect([code, stderr]).toEqual([3, expect.stringMatching(/^[^\n]*Node 22\.7\.0\. It needs Node 22\.8[^\n]*\n$/)]);
});

test.runIf(process.platform === 'linux')(
  'where AppArmor blocks bubblewrap, the summary says so and the refusal gives the cure',
  async () => {
    const bin = makeFolder({
      bwrap: '#!/bin/sh\necho "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted" >&2\nexit 1\n',
    });
    chmodSync(join(bin, 'bwrap'), 0o755);
    const code = { 'twice.ts': 'export const twice = (n: number) => n * 2;' };
    const cwd = makeCourse({
      questions: { twice: { function: 'twice', tests: [{ args: [2], example: true }] } },
      reference: code,
      students: { s001: code['twice.ts'] },
    });
    const marked = await seedmark(['grade'], { cwd, env: { PATH: bin } });
    expect([marked.code, marked.stdout]).toEqual([0, expect.stringContaining('The code ran without bubblewrap')]);
    const refused = await seedmark(['grade', '--require-isolation'], { cwd, env: { PATH: bin } });
    expect([refused.code, refused.stderr]).toEqual([3, expect.stringMatching(/AppArmor.*unprivileged_userns=0/)]);
    expect(refused.stderr).not.toContain('Install it');
  },
);
