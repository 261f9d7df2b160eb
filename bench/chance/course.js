import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const bin = join(import.meta.dirname, '../../harness/cli/seedmark.js');

/** Every question has a seed of its own, so one run marks this many copies of the question. */
const SEEDS_PER_RUN = 10;

/**
 * Marks a class under many seeds with the real command, and counts how often each student's `draw` fails.
 * `reference` and each of `students` is the source of that function.
 */
export function countFailures({ inputs, reference, students, seeds }) {
  const course = mkdtempSync(join(tmpdir(), 'seedmark-chance-'));
  const write = (path, text) => {
    mkdirSync(dirname(join(course, path)), { recursive: true });
    writeFileSync(join(course, path), text);
  };
  try {
    const question = {
      function: 'draw',
      chance: true,
      compare: { args: false },
      tests: inputs.map((args) => ({ args })),
    };
    write('reference/odds/draw.js', `export const draw = ${reference};`);
    for (const [id, source] of Object.entries(students))
      write(`submissions/odds/${id}/draw.js`, `export const draw = ${source};`);

    const failures = Object.fromEntries(Object.keys(students).map((id) => [id, 0]));
    for (let done = 0; done < seeds; done += SEEDS_PER_RUN) {
      rmSync(join(course, 'questions'), { recursive: true, force: true });
      for (let copy = 0; copy < Math.min(SEEDS_PER_RUN, seeds - done); copy++)
        write(`questions/odds/draw-${copy}.json`, JSON.stringify(question));
      execFileSync(process.execPath, [bin, 'grade', '--course', course, '--no-cache', '--seed', `run ${done}`]);
      const results = JSON.parse(readFileSync(join(course, 'reports/odds/results.json'), 'utf8'));
      for (const { id, questions } of results.students) {
        const odd = questions.find(({ status }) => status !== 'wrong' && status !== 'correct');
        if (odd) throw new Error(`${id} is ${odd.status} on ${odd.id} under the seed "run ${done}".`);
        failures[id] += questions.filter(({ status }) => status === 'wrong').length;
      }
      console.error(`${Math.min(seeds, done + SEEDS_PER_RUN)} seeds: ${Object.values(failures).join(' ')}`);
    }
    return failures;
  } finally {
    rmSync(course, { recursive: true, force: true });
  }
}
