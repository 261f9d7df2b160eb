// Checks that one engine does not grow with age. It marks copies of the sample class, all different, against ten plans
// in turn, and prints the heap after garbage collection and the resident memory of all the engine's processes.
// Usage: node bench/engine/run.js [markings]     It needs `ps` on PATH.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import pLimit from 'p-limit';

const PLANS = 10;
const READINGS = 20;
const count = Number(process.argv[2] ?? 5_000);
const course = join(import.meta.dirname, '../..');

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** The library does not export the engine, so it is bundled here. The bundle finds the other built files by its depth. */
async function importEngine() {
  const outfile = join(course, 'dist/bench/engine.js');
  const contents = ['engine/local-engine', 'assignment/read-assignment', 'intake/read-class']
    .map((name) => `export * from './harness/${name}.ts';`)
    .join('\n');
  const stdin = { contents, resolveDir: course };
  await build({ stdin, outfile, bundle: true, platform: 'node', format: 'esm', packages: 'external' });
  return import(pathToFileURL(outfile)).finally(() => rmSync(join(outfile, '..'), { recursive: true }));
}

/** The resident kilobytes of this process and of each of its descendants. */
function processTree() {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,comm='], { encoding: 'utf8' }).trim().split('\n');
  const all = lines.map((line) => line.trim().split(/\s+/)).filter(([, , , command]) => command !== 'ps');
  const tree = all.filter(([pid]) => Number(pid) === process.pid);
  for (const [pid] of tree) tree.push(...all.filter(([, parent]) => parent === pid));
  return tree.map(([, , kilobytes]) => Number(kilobytes));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const { LocalEngine, readAssignment, readClass } = await importEngine();
const engine = new LocalEngine();
const assignment = await readAssignment(course, 'coin-strip');
const plans = await Promise.all(
  Array.from({ length: PLANS }, (_, index) => engine.prepare({ ...assignment, seed: `plan ${index}` })),
);
const { handIns } = await readClass(join(course, 'submissions/coin-strip'), { expectedFiles: plans[0].solutionFiles });
const samples = handIns.filter(({ refusal }) => !refusal);
// A server may give every call the same signal, so listeners that were left on it would show here.
const { signal } = new AbortController();

async function markOne(number) {
  // The added term makes every sample meet every plan, whatever the size of the class.
  const sample = samples[(Math.floor(number / PLANS) + (number % PLANS)) % samples.length];
  const files = sample.files.map(({ path, text }) => ({ path, text: `${text}\n// ${number}\n` }));
  const { questions } = await engine.mark(plans[number % PLANS], { id: `s${number}`, files }, { signal });
  const fault = questions.find((question) => question.fault)?.fault;
  if (fault) throw new Error(`Marking ${number} failed: ${fault.detail}`);
}

const limit = pLimit(engine.concurrency);
const readings = [];
const started = performance.now();
console.log('markings  seconds  heap MB  resident MB  processes');
try {
  for (let done = 0; done < count;) {
    const length = Math.min(Math.ceil(count / READINGS), count - done);
    await Promise.all(Array.from({ length }, () => limit(markOne, done++)));
    collectGarbage();
    const tree = processTree();
    const reading = { heap: process.memoryUsage().heapUsed / 2 ** 20, resident: sum(tree) / 2 ** 10 };
    readings.push(reading);
    const seconds = (performance.now() - started) / 1000;
    const cells = [done, seconds.toFixed(0), reading.heap.toFixed(1), reading.resident.toFixed(0), tree.length];
    console.log(cells.map((cell, column) => `${cell}`.padStart([8, 9, 9, 13, 11][column])).join(''));
  }
} finally {
  await engine.close();
}

// The first quarter is left out, since the runtimes and the compilers' caches are still filling then.
const quarter = Math.ceil(readings.length / 4);
for (const field of ['heap', 'resident']) {
  const values = readings.map((reading) => reading[field]);
  const ratio = sum(values.slice(-quarter)) / sum(values.slice(quarter, 2 * quarter));
  console.log(`${field}: the last quarter is ${ratio.toFixed(3)} times the second`);
}
