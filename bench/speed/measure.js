// Wall time, CPU time and peak memory of whole trees of processes. The last two are read from Linux's /proc.
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import pLimit from 'p-limit';

export const environment = { PATH: process.env.PATH };

function read(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    // The process has just ended, or this is not Linux.
    return '';
  }
}

/** Of every descendant that has ended, in seconds. */
function cpuOfChildren() {
  const fields = read('/proc/self/stat').replace(/.*\) /s, '').split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

function memoryOfChildrenMb() {
  const ids = read('/proc/self/stat') ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  const stats = ids.map((id) => [id, read(`/proc/${id}/stat`).replace(/.*\) /s, '').split(' ')]);
  const family = new Set([String(process.pid)]);
  let pages = 0;
  for (const parent of family) {
    for (const [id, fields] of stats) if (fields[1] === parent && family.add(id)) pages += Number(fields[21]);
  }
  return pages / 256;
}

/** Runs Node, and fails unless its output shows that it did its work. */
export function runNode({ cwd, args, expects }) {
  return new Promise((resolve, reject) => {
    const child = spawn(process.execPath, args, { cwd, env: environment, stdio: ['ignore', 'pipe', 'pipe'] });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    child.on('close', () =>
      expects.test(stripVTControlCharacters(output)) ? resolve() : reject(new Error(`${args.join(' ')}\n${output}`)),
    );
  });
}

/** Runs the commands, as many at a time as there are cores. */
export async function measure(commands) {
  const limit = pLimit(availableParallelism());
  const [start, cpuBefore] = [performance.now(), cpuOfChildren()];
  let memoryMb = 0;
  const sampler = setInterval(() => (memoryMb = Math.max(memoryMb, memoryOfChildrenMb())), 200);
  await Promise.all(commands.map((command) => limit(() => runNode(command)))).finally(() => clearInterval(sampler));
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: cpuOfChildren() - cpuBefore, memoryMb };
}

/** For each kind of measurement, the middle one by wall time. They take turns, since a machine's speed drifts. */
export async function medians(times, kinds) {
  const all = kinds.map(() => []);
  for (let time = 0; time < times; time++) {
    for (const [kind, measureOnce] of kinds.entries()) all[kind].push(await measureOnce(time));
  }
  return all.map((runs) => runs.sort((a, b) => a.seconds - b.seconds)[Math.floor(times / 2)]);
}

export async function median(times, measureOnce) {
  return (await medians(times, [measureOnce]))[0];
}

/** Several measurements as one: their times added up, and the highest peak of memory. */
export function sum(runs) {
  const total = (figure) => runs.reduce((soFar, run) => soFar + run[figure], 0);
  const memoryMb = Math.max(...runs.map((run) => run.memoryMb));
  return { seconds: total('seconds'), cpuSeconds: total('cpuSeconds'), memoryMb };
}

export function mean(runs) {
  const { seconds, cpuSeconds, memoryMb } = sum(runs);
  return { seconds: seconds / runs.length, cpuSeconds: cpuSeconds / runs.length, memoryMb };
}
