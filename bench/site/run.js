// Measures the site on a light question of the coin-strip sample: the time of one Check, the Checks that it sustains,
// and a whole class that presses Check at once. Every answer is different, and every third is wrong.
// Usage: node bench/site/run.js [students]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { invite } from '../../dist/lib/index.js';
import { writeBaselines } from '../speed/baselines.js';
import { repository } from '../speed/class.js';
import { environment, measure, median } from '../speed/measure.js';

const STUDENTS = Number(process.argv[2] ?? 400);
const RUSH_MS = 10_000;
/** The site and its baselines take turns, so that a change in the machine's speed affects them alike. */
const TURNS = 4;
const QUESTION = '/api/assignments/coin-strip/questions/validate-index';

const course = mkdtempSync(join(tmpdir(), 'seedmark-bench-'));
for (const folder of ['questions/coin-strip', 'reference/coin-strip'])
  cpSync(join(repository, folder), join(course, folder), { recursive: true });
// These settings give the site the most to work out after each Check.
const settingsFile = join(course, 'questions/coin-strip/assignment.json');
const settings = { ...JSON.parse(readFileSync(settingsFile, 'utf8')), penalties: '10, 20, ...', disputes: 'hold' };
writeFileSync(settingsFile, JSON.stringify(settings));
const roster = join(course, 'roster.csv');
writeFileSync(roster, ['id', ...Array.from({ length: STUDENTS }, (_, at) => `s${at}`)].join('\n'));
const students = await invite({ course, roster, out: join(course, 'links.csv') });

const command = [join(repository, 'harness/cli/seedmark.js'), 'serve', '--course', course, '--port', '0'];
const server = spawn(process.execPath, command, { env: environment, stdio: ['ignore', 'pipe', 'inherit'] });
const [firstLine] = await once(createInterface(server.stdout), 'line');
const url = firstLine.split(' ').at(-1);

async function request({ token }, path, body) {
  const started = performance.now();
  const method = body ? 'POST' : 'GET';
  const response = await fetch(url + path, { method, body, headers: { Authorization: `Bearer ${token}` } });
  const reply = await response.json();
  if (!response.ok) throw new Error(`${path} gave ${response.status}: ${reply.error}`);
  return { reply, ms: performance.now() - started };
}

let sent = 0;

async function check(student) {
  const isRight = ++sent % 3 > 0;
  const text = `export function validateIndex(coins: string[], position${sent}: number): boolean {
    return coins[position${sent} - 1] ${isRight ? "=== '$'" : "!== '-'"};
  }`;
  const { reply, ms } = await request(
    student,
    `${QUESTION}/check`,
    JSON.stringify({ files: { 'coin-strip.ts': text } }),
  );
  if (reply.status !== (isRight ? 'correct' : 'wrong')) throw new Error(`A Check gave ${reply.status}.`);
  return ms;
}

const nextStudent = () => students[sent % STUDENTS];
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const spread = (times) =>
  [0.5, 0.95].map((share) => percentile(times, share).toFixed(0)).join(' ms at the median, and ') +
  ' ms at the 95th percentile';
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function oneAtATime(vitest) {
  const [times, vitestMs] = [[], []];
  for (let turn = 0; turn < TURNS; turn++) {
    vitestMs.push(1000 * (await median(3, () => measure(vitest))).seconds);
    // A student reads the feedback before the next Check, and the site starts its next sandbox meanwhile.
    for (let count = 0; count < 50; count++) times.push(await sleep(100).then(() => check(nextStudent())));
  }
  const share = (100 * percentile(times, 0.95)) / mean(vitestMs);
  console.log(`One Check: ${spread(times)}.`);
  console.log(
    `  That is ${share.toFixed(0)} % of one vitest run, which takes ${mean(vitestMs).toFixed(0)} ms. The target is under 20 %.`,
  );
}

async function sustained() {
  const [checkRates, nodeRates] = [[], []];
  const bare = Array.from({ length: 200 }, () => ({ args: ['-e', '0'], expects: /^$/ }));
  for (let turn = 0; turn < TURNS; turn++) {
    nodeRates.push(bare.length / (await measure(bare)).seconds);
    const [started, last] = [performance.now(), sent + 150];
    const keepChecking = async () => {
      while (sent < last) await check(nextStudent());
    };
    await Promise.all(Array.from({ length: 4 * availableParallelism() }, keepChecking));
    checkRates.push(150_000 / (performance.now() - started));
  }
  const [checks, nodes] = [mean(checkRates), mean(nodeRates)];
  console.log(`Sustained: ${checks.toFixed(1)} Checks a second.`);
  console.log(
    `  That is ${((100 * checks) / nodes).toFixed(0)} % of the ${nodes.toFixed(0)} bare Node processes a second. The target is 20 %.`,
  );
}

async function rush() {
  const attemptsOf = () => Promise.all(students.map(async (one) => (await request(one, QUESTION)).reply.attempts));
  const before = await attemptsOf();
  let isOver = false;
  const checks = Promise.all(students.map((one, at) => sleep((at * RUSH_MS) / STUDENTS).then(() => check(one))));
  const ended = checks.finally(() => (isOver = true));
  const pageTimes = [];
  while (!isOver)
    pageTimes.push((await sleep(100).then(() => request(nextStudent(), '/api/assignments/coin-strip'))).ms);
  const longest = Math.max(...(await ended)) / 1000;
  const lost = (await attemptsOf()).filter((attempts, at) => attempts !== before[at] + 1).length;
  console.log(
    `${STUDENTS} Checks within ${RUSH_MS / 1000} s: ${lost} lost, and the longest wait was ${longest.toFixed(1)} s.`,
  );
  console.log(`  A page meanwhile: ${spread(pageTimes)}.`);
}

try {
  const reference = readFileSync(join(repository, 'reference/coin-strip/coin-strip.ts'), 'utf8');
  const { vitest } = await writeBaselines(join(course, 'baselines'), [reference], {
    cases: 50,
    names: ['validateIndex'],
  });
  for (let count = 0; count < 30; count++) await check(nextStudent());
  await oneAtATime(vitest);
  await sustained();
  await rush();
} finally {
  server.kill();
  await once(server, 'close');
  rmSync(course, { recursive: true });
}
