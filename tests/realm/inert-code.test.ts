// Code that only declares functions stays loaded from case to case. Nothing of that may show in an observation.
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Launcher } from '../../harness/realm/launcher.js';
import { Sandbox } from '../../harness/realm/sandbox.js';
import { compileProgram } from '../support/sandbox.js';

const launcher = new Launcher();
const sandbox = new Sandbox(launcher);
afterAll(() => launcher.close());

/** Each is a statement of `function f(xs, n)`, with the module's `helper` at hand. */
const STATEMENTS = [
  'xs.push(n)',
  'xs[0] = -0',
  'xs.length = 0',
  'if (n > 1) throw new RangeError(`${n}`)',
  'if (n === 1) return xs',
  'if (n === 2) return { xs, drawn: random.randint(1, 9), at: Date.now() }',
  'if (n === 3) for (;;);',
  'if (n === 0) xs.nothing()',
  'console.log(xs, Math.random())',
  'console.count(); console.group()',
  "process.stdout.write(prompt('?') ?? '')",
  'setTimeout(() => xs.push(helper(n)), 5)',
  'random.seed(n)',
];

function observe(module, inputs, expected?) {
  const scope = [['f', [{ module: 'a.js', via: 'local', name: 'f' }]]];
  const limits = { memoryMb: 256, outputKb: 64 };
  const config = { modules: [module], scope, lent: [], subject: 'f', observe: [], provide: ['random'], limits };
  const jobs = inputs.map((args, seed) => {
    const input = { call: { kind: 'function', args }, seed, stdin: 'a\n' };
    return { kind: 'case', input, needs: ['f'], steps: 1_000, twice: true };
  });
  return sandbox.run({ ...config, comparesOutput: true }, jobs, { realm: 'new', expected });
}

const moduleOf = (body) =>
  compileProgram({ 'a.js': `const helper = (n) => n + 1;\nexport function f(xs, n) { ${body} }` }).modules[0];

test('cases on one load do what they do on a load each', async () => {
  const inputs = fc.array(fc.tuple(fc.array(fc.nat(2), { maxLength: 2 }), fc.nat(4)), { minLength: 4, maxLength: 8 });
  const property = fc.asyncProperty(fc.shuffledSubarray(STATEMENTS, { maxLength: 5 }), inputs, async (lines, args) => {
    const module = moduleOf(lines.join(';\n'));
    expect(module.isStateless).toBe(true);
    expect(await observe(module, args)).toEqual(await observe({ ...module, isStateless: false }, args));
  });
  await fc.assert(property, { seed: 20, numRuns: 40 });
});

test.each([
  ['xs[0] = -0', [[{ kind: 'number', text: '-0' }], 1]],
  ['setTimeout(() => xs.push(n), 5)', [[0, 1], 1]],
  ['xs.pop()', [[], 1]],
  ['xs[0] = 0', undefined],
])('after %j, the arguments are %j', async (body, after) => {
  expect((await observe(moduleOf(body), [[[0], 1]]))[0].argsAfter).toEqual(after);
});

test('an answer counts as the expected one if only its steps differ', async () => {
  const inputs = [[[], 1]];
  const expected = await observe(moduleOf(`console.log(',"steps":1')`), inputs);
  const [slower] = await observe(moduleOf(`helper(); console.log(',"steps":1')`), inputs, expected);
  const [other] = await observe(moduleOf(`console.log(',"steps":2')`), inputs, expected);
  expect(slower).toBe(expected[0]);
  expect(other.printed).toBe(',"steps":2\n');
});
