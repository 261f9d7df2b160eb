import { expect, test } from 'vitest';
import { openCompiler } from '../../harness/compile/compiler.js';
import { findSnapshot } from '../../harness/model/compiler-snapshot.js';
import { compileSubmission } from '../../harness/compile/submission.js';

// Without a snapshot everything still works, only slower, so nothing else would notice that it can no longer be made.
test('the compiler starts from a snapshot, and answers as it does without one', async () => {
  expect(await findSnapshot()).toMatch(/\.blob$/);
  const task = {
    files: [{ path: 'a.ts', text: 'export const a: string = [3, 1].find((n) => n > 1);\nfunction b( {' }],
    settings: { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] },
    starter: [],
    solution: { files: [], names: [] },
    needs: [{ subject: { name: 'a', aliases: [] }, helpers: [], uses: [] }],
    types: 'fail' as const,
  };
  const compiler = openCompiler(1);
  const compiled = await compiler.run('compileSubmission', task).finally(() => compiler.close());
  expect(compiled.diagnostics.map(({ kind }) => kind)).toEqual(['syntax', 'type']);
  expect(compiled).toEqual(compileSubmission(task));
});
