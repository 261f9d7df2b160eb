// What Seedmark is compared with: one vitest run for each student, and one bare Node process.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import seedrandom from 'seedrandom';
import { repository } from './class.js';

const toJavaScript = (source) => transformSync(source, { loader: 'ts', format: 'esm' }).code;

/** Cases as `[function, arguments, result]`, with the results from the reference. */
async function makeCases(count, names) {
  const source = toJavaScript(readFileSync(join(repository, 'reference/coin-strip/coin-strip.ts'), 'utf8'));
  const reference = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const random = seedrandom('cases');
  const below = (bound) => Math.floor(random() * bound);
  return Array.from({ length: count }, (_, index) => {
    const coins = [...'-----'];
    for (let coin = 0; coin < 4; coin++) coins.splice(below(coins.length + 1), 0, '$');
    const position = coins.lastIndexOf('$') + 1;
    const inputs = {
      checkGameFinished: [coins],
      validateIndex: [coins, below(11)],
      validateMove: [coins, position, below(6)],
    };
    const name = names[index % names.length];
    return [name, inputs[name], reference[name](...inputs[name])];
  });
}

const ALL = ['checkGameFinished', 'validateIndex', 'validateMove'];

/** Writes a folder for each source, and gives the commands that test them. */
export async function writeBaselines(folder, sources, { cases: count = 300, names = ALL } = {}) {
  const cases = (await makeCases(count, names)).map(([name, args, result]) => [
    `answer.${name}(...${JSON.stringify(args)})`,
    result,
  ]);
  const suite = cases.map(([call, result], index) => `test('case ${index}', () => expect(${call}).toBe(${result}));`);
  const checks = cases.map(([call, result]) => `passed += ${call} === ${result};`);
  mkdirSync(folder, { recursive: true });
  symlinkSync(join(repository, 'node_modules'), join(folder, 'node_modules'));
  const folders = sources.map((source, index) => {
    const cwd = join(folder, String(index));
    const files = {
      'package.json': '{ "type": "module" }',
      'coin-strip.ts': source,
      'coin-strip.test.ts': [
        "import { expect, test } from 'vitest';",
        "import * as answer from './coin-strip.ts';",
        ...suite,
      ].join('\n'),
      'answer.js': toJavaScript(source),
      'check.js': ["import * as answer from './answer.js';", 'let passed = 0;', ...checks, 'console.log(passed);'].join(
        '\n',
      ),
    };
    mkdirSync(cwd);
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    return cwd;
  });
  const vitest = join(repository, 'node_modules/vitest/vitest.mjs');
  return {
    vitest: folders.map((cwd) => ({ cwd, args: [vitest, 'run', '--reporter=dot'], expects: /Tests .*\(\d+\)/ })),
    floor: folders.map((cwd) => ({ cwd, args: ['check.js'], expects: /^\d+/ })),
  };
}
