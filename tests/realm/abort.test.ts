import { expect, onTestFinished, test } from 'vitest';
import { Launcher } from '../../harness/realm/launcher.js';
import { Sandbox } from '../../harness/realm/sandbox.js';
import { compileProgram } from '../support/sandbox.js';

function run(sandbox: Sandbox, code: string) {
  const { modules } = compileProgram({ 'main.js': code });
  const limits = { memoryMb: 256, outputKb: 64 };
  return sandbox.run(
    { modules, scope: [], lent: [], program: 'main.js', observe: [], provide: [], limits, comparesOutput: true },
    [{ kind: 'case', input: { call: { kind: 'program' }, seed: 1 }, needs: [], steps: 1e15 }],
  );
}

test('a signal ends a running sandbox, and spares the others of its launcher', async () => {
  const launcher = new Launcher(false, 1);
  onTestFinished(() => launcher.close());
  const controller = new AbortController();
  const sandbox = new Sandbox(launcher, controller.signal);
  await run(sandbox, '');
  const endless = run(sandbox, 'for (;;);');
  setTimeout(() => controller.abort(new Error('Cancelled.')), 200);
  await expect(endless).rejects.toThrow('Cancelled.');
  await expect(run(sandbox, '')).rejects.toThrow('Cancelled.');
  expect(await run(new Sandbox(launcher), 'console.log(1);')).toMatchObject([{ printed: '1\n' }]);
});
