// Measures marking through Redis against the local pool, on copies of the sample class that all differ.
// Usage: node bench/queue/run.js [students]     It needs redis-server on PATH.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Redis } from 'ioredis';
import { grade } from '../../dist/lib/index.js';

const size = Number(process.argv[2] ?? 200);
const cores = availableParallelism();
const course = join(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'seedmark-queue-'));
const common = { course, assignment: 'coin-strip', cache: false, out: join(scratch, 'reports') };
const started = [];

async function writeClass(folder) {
  const [{ results }] = await grade({ ...common, out: join(scratch, 'sample-reports') });
  const samples = results.students.filter(({ refusal }) => !refusal);
  for (let number = 0; number < size; number++) {
    for (const { path, text } of samples[number % samples.length].files) {
      const file = join(folder, `s${number}`, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, `${text}\n// ${number}\n`);
    }
  }
  return folder;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function startUntil(ready, program, args) {
  const child = spawn(program, args, { cwd: scratch, stdio: ['ignore', 'pipe', 'inherit'] });
  started.push(child);
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => `${text}`.includes(ready) && resolve());
    child.on('error', reject).on('exit', () => reject(new Error(`${program} ended early.`)));
  });
}

/** `seconds` is the time of marking alone, without the reference's run and the reports. */
async function measure(options) {
  const [{ results }] = await grade({ ...common, ...options });
  return { seconds: results.run.seconds, students: JSON.stringify(results.students) };
}

try {
  const submissions = await writeClass(join(scratch, 'class'));
  const local = await measure({ submissions });

  const port = await freePort();
  const queue = `redis://127.0.0.1:${port}`;
  await startUntil('Ready to accept', 'redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--save', '']);
  await startUntil('is ready', process.execPath, [join(course, 'harness/cli/seedmark.js'), 'worker', '--queue', queue]);
  const queued = await measure({ submissions, queue });
  if (queued.students !== local.students) throw new Error('The queue gave other results than the local pool.');

  const redis = new Redis(queue);
  const [, peak] = /used_memory_peak:(\d+)/.exec(await redis.info('memory'));
  redis.disconnect();

  const perCore = size / queued.seconds / cores;
  console.log(`${size} submissions, ${cores} cores, Node ${process.versions.node}`);
  console.log(`local pool   ${(size / local.seconds).toFixed(1)} a second`);
  console.log(
    `queue        ${(size / queued.seconds).toFixed(1)} a second, ${(queued.seconds / local.seconds).toFixed(2)} times as long`,
  );
  console.log(`100,000 need ${(100_000 / perCore / 3600).toFixed(1)} core-hours`);
  console.log(`Redis's peak ${(peak / 1e6).toFixed(0)} MB`);
  console.log(`results.json ${(statSync(join(common.out, 'results.json')).size / size / 1e3).toFixed(0)} kB a student`);
} finally {
  await Promise.all(started.reverse().map((child) => child.kill() && once(child, 'exit')));
  rmSync(scratch, { recursive: true, force: true });
}
