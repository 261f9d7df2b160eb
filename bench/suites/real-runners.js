// Marks a class with each real runner, by Seedmark and by running that runner once for each student.
// Usage: node bench/suites/real-runners.js [students] [runner...]
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { measure, sum } from '../speed/measure.js';

const MOST_RATIO = 1.2;
const TESTS = 20;
const TURNS = ['first', 'second'];
const repository = join(import.meta.dirname, '../..');
const modules = join(repository, 'node_modules');

const RUNNERS = {
  vitest: { imports: "import { it } from 'vitest';", args: [join(modules, 'vitest/vitest.mjs'), 'run'] },
  jest: { imports: '', args: ['--experimental-vm-modules', join(modules, 'jest/bin/jest.js')] },
  mocha: { imports: '', args: [join(modules, 'mocha/bin/mocha.js')] },
  node: { imports: "import { it } from 'node:test';", args: ['--test'] },
};

const [size = 60, ...chosen] = process.argv.slice(2);
const numbers = Array.from({ length: Number(size) }, (_, number) => number);

/** A third of the class fails one test. */
const isWrong = (number) => number % 3 === 2;
const answer = (number) =>
  `export const double = (n${number}) => ${isWrong(number) ? `n${number} === 7 ? 0 : ` : ''}2 * n${number};`;

function writeClass(folder, runner) {
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  const writeProject = (path, solution) => {
    write(`${path}/package.json`, '{ "type": "module" }');
    write(`${path}/double.js`, solution);
    write(
      `${path}/test/double.test.js`,
      `${RUNNERS[runner].imports} import assert from 'node:assert'; import { double } from '../double.js';
       for (let n = 0; n < ${TESTS}; n++) it(\`doubles \${n}\`, () => assert.equal(double(n), n + n));`,
    );
  };
  write('questions/lab/assignment.json', JSON.stringify({ runner }));
  write('questions/lab/double.json', JSON.stringify({ tests: [{ suite: 'test/double.test.js', example: true }] }));
  writeProject('reference/lab', answer(0));
  for (const number of numbers) {
    write(`submissions/lab/s${number}/double.js`, answer(number));
    // Each turn has its own copy, since a runner would answer a second run from its cache.
    for (const turn of TURNS) writeProject(`projects/${turn}/s${number}`, answer(number));
  }
  symlinkSync(modules, join(folder, 'node_modules'));
}

/** The two ways take turns, twice, so that a change in the machine's speed affects both. */
async function compare(folder, runner) {
  const grade = {
    cwd: folder,
    args: [join(repository, 'harness/cli/seedmark.js'), 'grade', '--no-cache'],
    expects: /Reports/,
  };
  const direct = (turn) =>
    numbers.map((number) => ({
      cwd: join(folder, `projects/${turn}/s${number}`),
      args: RUNNERS[runner].args,
      expects: isWrong(number) ? /1 fail|fail 1/ : new RegExp(`${TESTS} pass|pass ${TESTS}`),
    }));
  const [ours, theirs] = [[], []];
  for (const turn of TURNS) {
    ours.push(await measure([grade]));
    theirs.push(await measure(direct(turn)));
  }
  const { students } = JSON.parse(readFileSync(join(folder, 'reports/lab/results.json'), 'utf8'));
  const mismarked = students.find(({ id, mark }) => mark !== (isWrong(Number(id.slice(1))) ? 0 : 1));
  if (mismarked) throw new Error(`${mismarked.id} has the wrong mark with ${runner}.`);
  return [sum(ours), sum(theirs)];
}

console.log(
  `${size} students. Seedmark's time as a multiple of one direct run each (the target is at most ${MOST_RATIO}):`,
);
for (const runner of chosen.length > 0 ? chosen : Object.keys(RUNNERS)) {
  const folder = mkdtempSync(join(tmpdir(), 'seedmark-runners-'));
  try {
    writeClass(folder, runner);
    const [ours, theirs] = await compare(folder, runner);
    const ratio = (ours.seconds / theirs.seconds).toFixed(2);
    console.log(`${runner.padEnd(7)} ${ratio} (direct: ${(theirs.seconds / 2).toFixed(1)} s)`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
