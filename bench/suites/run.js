// Marks a class with one suite, by Seedmark and by one vitest run per student, each two at a time.
// Usage: node bench/suites/run.js [students]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const AT_A_TIME = 2;
const LEAST_RATIO = 3;
const size = Number(process.argv[2] ?? 100);
const repository = join(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'seedmark-suites-'));
const ids = Array.from({ length: size }, (_, number) => `s${String(number).padStart(3, '0')}`);

const read = (...path) => readFileSync(join(...path), 'utf8');
const solution = read(repository, 'reference/coin-strip-tests/coin-strip.ts');
const suite = read(repository, 'submissions/coin-strip-tests/s001/coin-strip.test.ts');

/** Half of the class is right. */
const MISTAKES = [
  ['places >= 1', 'places >= 0'],
  ['startsWith', 'includes'],
  ['? 2 : 1', '? 2 : 3'],
];

function write(path, text) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), text);
}

function writeClass() {
  const question = { allOrNothing: false, tests: [{ suite: 'game.test.ts' }] };
  write('questions/game/rules.json', JSON.stringify(question));
  write('reference/game/coin-strip.ts', solution);
  write('reference/game/game.test.ts', suite);
  ids.forEach((id, number) => {
    const [from, to] = MISTAKES[number % (2 * MISTAKES.length)] ?? ['', ''];
    const text = solution.replace(from, to).replaceAll(/\bcoins\b/g, `coins${number}`);
    write(`submissions/game/${id}/coin-strip.ts`, text);
    write(`projects/${id}/coin-strip.ts`, text);
    write(`projects/${id}/game.test.ts`, suite);
  });
  symlinkSync(join(repository, 'node_modules'), join(scratch, 'projects/node_modules'));
}

async function node(script, args, cwd) {
  const child = spawn(process.execPath, [join(repository, script), ...args], { cwd, stdio: 'ignore' });
  await once(child, 'close');
}

/** Both ways give the number of tests that each student passes. */
async function bySeedmark() {
  await node('harness/cli/seedmark.js', ['grade', 'game', '--no-cache', '--jobs', `${AT_A_TIME}`], scratch);
  const { students } = JSON.parse(read(scratch, 'reports/game/results.json'));
  return students.map(({ questions }) => questions[0].tests.filter(({ outcome }) => outcome === 'passed').length);
}

async function byVitest() {
  const waiting = ids.values();
  const project = (id) => join(scratch, 'projects', id);
  const work = async () => {
    for (const id of waiting)
      await node('node_modules/vitest/vitest.mjs', ['run', '--reporter=json', '--outputFile=out.json'], project(id));
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, work));
  return ids.map((id) => JSON.parse(read(project(id), 'out.json')).numPassedTests);
}

async function timed(mark) {
  const start = performance.now();
  const passed = await mark();
  return { passed: passed.join(), seconds: (performance.now() - start) / 1000 };
}

try {
  writeClass();
  const [ours, theirs] = [await timed(bySeedmark), await timed(byVitest)];
  if (ours.passed !== theirs.passed) throw new Error(`The two disagree:\n${ours.passed}\n${theirs.passed}`);
  const ratio = theirs.seconds / ours.seconds;
  console.log(`${size} students, ${AT_A_TIME} at a time, and each passes as many tests both ways`);
  console.log(`Seedmark, with type check and reports  ${ours.seconds.toFixed(1)} s`);
  console.log(`One vitest run per student             ${theirs.seconds.toFixed(1)} s`);
  console.log(`Seedmark is ${ratio.toFixed(1)} times as fast (the aim for 100 students is ${LEAST_RATIO} or more)`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
