// Marks copies of the grid-game-page samples, and counts how often Chromium starts. It needs a POSIX shell.
// Usage: node bench/browser/run.js [students]
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { grade, validate } from '../../dist/lib/index.js';

const ASSIGNMENT = 'grid-game-page';
const SAMPLE_MARKS = [7, 7, 2, 5, 5];
const BASELINE_STARTS = 5;
const size = Number(process.argv[2] ?? 20);
const course = join(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'seedmark-browser-'));
const [submissions, starts, countingChromium] = ['class', 'starts', 'chromium'].map((name) => join(scratch, name));

/** Each copy differs by a comment, so that no two submissions are the same. */
function writeClass() {
  const folder = join(course, 'submissions', ASSIGNMENT);
  const samples = readdirSync(folder).sort();
  for (let number = 0; number < size; number++) {
    const student = join(submissions, `s${String(number).padStart(4, '0')}`);
    cpSync(join(folder, samples[number % samples.length]), student, { recursive: true });
    appendFileSync(join(student, 'index.html'), `<!-- ${number} -->\n`);
  }
}

/** Does the work, and gives its result, its seconds and how often it started Chromium. */
async function measured(work) {
  writeFileSync(starts, '');
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000, starts: readFileSync(starts).length };
}

async function openEmptyBrowsers() {
  for (let count = 0; count < BASELINE_STARTS; count++) {
    const browser = await chromium.launch({ executablePath: countingChromium });
    await browser.newPage();
    await browser.close();
  }
}

try {
  const program = process.env.SEEDMARK_CHROMIUM ?? 'chromium';
  writeFileSync(countingChromium, `#!/bin/sh\necho >>'${starts}'\nexec '${program}' "$@"\n`, { mode: 0o755 });
  process.env.SEEDMARK_CHROMIUM = countingChromium;
  writeClass();

  const options = { course, assignment: ASSIGNMENT };
  const reference = await measured(() => validate(options));
  const cases = size * reference.result[0].questions.reduce((sum, question) => sum + question.cases, 0);
  const marking = await measured(() => grade({ ...options, submissions, out: join(scratch, 'out'), cache: false }));
  const marks = marking.result[0].results.students.map(({ mark }) => mark);
  if (marks.some((mark, number) => mark !== SAMPLE_MARKS[number % SAMPLE_MARKS.length]))
    throw new Error(`The marks are wrong: ${marks}`);
  const empty = await measured(openEmptyBrowsers);

  const forClass = marking.seconds - reference.seconds;
  console.log(`${size} students, ${cases} cases`);
  console.log(`Starts of Chromium                ${marking.starts}`);
  console.log(`Preparing the reference           ${reference.seconds.toFixed(1)} s`);
  console.log(`Each student after that           ${(forClass / size).toFixed(1)} s`);
  console.log(`Each case, with its steps         ${Math.round((1000 * forClass) / cases)} ms`);
  console.log(`A new browser with an empty page  ${Math.round((1000 * empty.seconds) / BASELINE_STARTS)} ms`);
  // Where Chromium's own sandbox cannot start, the browser is started once more without it.
  if (marking.starts > 2) throw new Error('One browser should serve the whole class.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
