// npm run bench [-- --students 200 --only class,regrade,samples,precheck,scale]
// Every figure is a ratio of two measurements of one run, on the same cores.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeBaselines } from './baselines.js';
import { isWrong, repository, studentId, submission, writeCourse } from './class.js';
import { environment, mean, measure, median, medians, runNode, sum } from './measure.js';

const { values } = parseArgs({
  options: {
    students: { type: 'string', default: '200' },
    only: { type: 'string', default: 'class,regrade,samples,precheck,scale' },
  },
});
const students = Number(values.students);
const scratch = mkdtempSync(join(tmpdir(), 'seedmark-bench-'));
const course = writeCourse(join(scratch, 'course'), students);
const bin = join(repository, 'harness/cli/seedmark.js');
const REPEATS = 11;
const TURNS = 4;

const sources = (count) => Array.from({ length: count }, (_, index) => submission(index));
const seedmark = (cwd, expects, ...args) => ({ cwd, args: [bin, ...args], expects });
const grade = (cwd, ...flags) => measure([seedmark(cwd, /index\.html/, 'grade', 'coin-strip', ...flags)]);
const fileOf = (index) => join(course, 'submissions/coin-strip', studentId(index), 'coin-strip.ts');

function show(name, { seconds, cpuSeconds, memoryMb }, verdict = '') {
  const figures = [
    `${seconds.toFixed(2)} s`,
    cpuSeconds ? `${cpuSeconds.toFixed(1)} s CPU` : '',
    memoryMb ? `${Math.round(memoryMb)} MB` : '',
  ];
  console.log(`${name.padEnd(38)}${figures.map((figure) => figure.padStart(13)).join('')}   ${verdict}`);
}

const timesAsFast = (one, other) => `${(other.seconds / one.seconds).toFixed(1)} times as fast as vitest`;
const shareOf = (one, other, what) => `${Math.round((100 * one.seconds) / other.seconds)} % of ${what}`;

/** A quick run with wrong marks would be worth nothing. */
function checkMarks(folder) {
  const results = JSON.parse(readFileSync(join(folder, 'reports/coin-strip/results.json'), 'utf8'));
  const unexpected = results.students.find(({ mark }, index) => mark !== (isWrong(index) ? 11 : 12));
  if (unexpected) throw new Error(`${unexpected.id} got ${unexpected.mark}.`);
}

let uncached;

/** The three take turns, so that a machine whose speed drifts treats them alike. */
async function wholeClass() {
  const baselines = await writeBaselines(join(scratch, 'class'), sources(students));
  const runs = { vitest: [], seedmark: [], floor: [] };
  for (let turn = 0; turn < TURNS; turn++) {
    const share = (commands) => measure(commands.filter((_, index) => index % TURNS === turn));
    runs.vitest.push(await share(baselines.vitest));
    runs.seedmark.push(await grade(course, '--no-cache'));
    checkMarks(course);
    runs.floor.push(await share(baselines.floor));
  }
  const [vitest, floor] = [sum(runs.vitest), sum(runs.floor)];
  uncached = mean(runs.seedmark);
  show('One vitest run per student', vitest);
  show('Seedmark, no cache', uncached, timesAsFast(uncached, vitest));
  show('One bare node process per student', floor, timesAsFast(floor, vitest));
}

async function regrade() {
  const first = await grade(course);
  show('Seedmark, filling the cache', first);
  const again = async (name, change) => {
    const run = await median(3, (time) => (change(time), grade(course)));
    checkMarks(course);
    show(name, run, shareOf(run, first, 'the first run'));
  };
  await again('Regrade, nothing changed', () => {});
  await again('Regrade, one student changed', (time) => appendFileSync(fileOf(1), `\nexport const edit${time} = 1;\n`));
  const question = join(course, 'questions/coin-strip/validate-index.json');
  await again('Regrade, one question changed', () => {
    const spec = JSON.parse(readFileSync(question, 'utf8'));
    writeFileSync(question, JSON.stringify({ ...spec, tests: [...spec.tests, spec.tests[0]] }));
  });
}

async function samples() {
  const count = readdirSync(join(repository, 'submissions/coin-strip')).length;
  const baselines = await writeBaselines(join(scratch, 'samples'), sources(count));
  const [vitest, run] = await medians(3, [
    () => measure(baselines.vitest),
    (time) => grade(repository, '--no-cache', '--out', join(scratch, `sample-reports-${time}`)),
  ]);
  show(`The ${count} samples, endless loops and all`, run, shareOf(run, vitest, 'one vitest run per student'));
}

async function watching(kit, file) {
  const child = spawn(process.execPath, [bin, 'precheck', file, '--question', 'validate-move', '--watch'], {
    cwd: kit,
    env: environment,
  });
  const verdict = () => once(child.stdout, 'data');
  await verdict();
  const run = await median(REPEATS, async (time) => {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const start = performance.now();
    appendFileSync(file, `\nexport const save${time} = 1;\n`);
    await verdict();
    return { seconds: (performance.now() - start) / 1000 };
  });
  child.kill('SIGINT');
  await once(child, 'close');
  return run;
}

async function precheck() {
  const baselines = await writeBaselines(join(scratch, 'precheck'), [submission(1)], {
    cases: 4,
    names: ['validateMove'],
  });
  const kit = join(scratch, 'kit');
  await runNode(seedmark(course, /kit/, 'kit', 'coin-strip', '--out', kit));
  const check = (cwd) => {
    appendFileSync(fileOf(1), '// An edit.\n');
    return measure([seedmark(cwd, /1 of 1 question passed/, 'precheck', fileOf(1), '--question', 'validate-move')]);
  };
  const checkFirstTime = () => {
    rmSync(join(course, '.seedmark'), { recursive: true, force: true });
    return check(course);
  };
  const [vitest, inKit, first, inCourse] = await medians(REPEATS, [
    () => measure(baselines.vitest),
    () => check(kit),
    checkFirstTime,
    () => check(course),
  ]);
  show('One vitest run of one question', vitest);
  show('Precheck in a kit', inKit, shareOf(inKit, vitest, 'that'));
  show('Precheck in a course', inCourse, shareOf(inCourse, vitest, 'that'));
  show('The same, the first time', first, shareOf(first, vitest, 'that'));
  const watch = await watching(kit, fileOf(1));
  show('Precheck --watch, save to verdict', watch, shareOf(watch, vitest, 'that'));
}

async function scale() {
  const small = uncached ?? (await grade(course, '--no-cache'));
  const largeCourse = writeCourse(join(scratch, 'large'), 10 * students);
  const large = await grade(largeCourse, '--no-cache');
  checkMarks(largeCourse);
  const ratio = (figure) => (large[figure] / small[figure]).toFixed(1);
  show(
    `${10 * students} students`,
    large,
    `${ratio('seconds')} times the time and ${ratio('memoryMb')} times the memory of ${students}`,
  );
}

console.log(`${students} students, ${availableParallelism()} cores, Node ${process.versions.node}`);
try {
  // An installation makes its compiler's snapshot once, on first use.
  await grade(writeCourse(join(scratch, 'first-use'), 1), '--no-cache');
  for (const [name, part] of Object.entries({ class: wholeClass, regrade, samples, precheck, scale })) {
    if (values.only.split(',').includes(name)) await part();
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
