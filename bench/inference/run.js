// How well {"random": {"count": 100}} does alone: node bench/inference/run.js [SET] [SEEDS]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { courseOf, readTasks } from './tasks.js';

const SETS = ['tuning', 'fresh'];
const command = join(import.meta.dirname, '../../harness/cli/seedmark.js');
const [set = 'all', seeds = '3'] = process.argv.slice(2);

function writeCourse(tasks) {
  const course = mkdtempSync(join(tmpdir(), 'seedmark-inference-'));
  for (const [path, text] of Object.entries(courseOf(tasks))) {
    mkdirSync(dirname(join(course, path)), { recursive: true });
    writeFileSync(join(course, path), text);
  }
  return course;
}

function grade(course, seed) {
  execFileSync(process.execPath, [command, 'grade', 'tasks', '--course', course, '--seed', seed, '--no-cache'], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const { students } = JSON.parse(readFileSync(join(course, 'reports/tasks/results.json'), 'utf8'));
  return Object.fromEntries(students.map(({ id, questions }) => [id, questions]));
}

/** Prints the figures of one set, and gives whether they meet the bar. */
function measure(name) {
  const tasks = readTasks(name);
  const course = writeCourse(tasks);
  const runs = Array.from({ length: Number(seeds) }, (_, at) => grade(course, `seed ${at + 1}`));
  rmSync(course, { recursive: true });

  const bugs = runs.flatMap(({ bug }) => bug);
  const failsAnExample = ({ tests }) => tests.some(({ kind, outcome }) => kind === 'example' && outcome === 'failed');
  const blatant = bugs.filter(failsAnExample);
  const missed = bugs.filter(({ status }) => status === 'correct');
  const failed = runs.flatMap(({ right }) => right).filter(({ status }) => status !== 'correct');
  const subtle = bugs.length - blatant.length;
  const share = 1 - missed.length / subtle;

  console.log(`${name}: ${tasks.length} tasks, ${seeds} seeds`);
  console.log(`  bugs caught: ${subtle - missed.length} of ${subtle} (${(100 * share).toFixed(1)} %)`);
  console.log(`  right solutions failed: ${failed.length} of ${bugs.length}`);
  if (missed.length > 0)
    console.log(
      `  missed: ${missed
        .map(({ id }) => id)
        .sort()
        .join(' ')}`,
    );
  if (blatant.length > 0)
    console.log(`  not counted, since an example catches them: ${[...new Set(blatant.map(({ id }) => id))].join(' ')}`);
  for (const { id, counterexample: { call, expected, got } = {} } of failed)
    console.log(`  failed ${id}: ${call} gave ${got}, not ${expected}`);
  return share >= 0.95 && failed.length === 0;
}

const verdicts = (set === 'all' ? SETS : [set]).map(measure);
process.exitCode = verdicts.every(Boolean) ? 0 : 1;
