// How writing the reports, finding similar pairs and using the class page scale from 200 to 2,000 students.
// The students are the sample class over again. Usage: node bench/pages/run.js
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findSimilarity, readResults, writeReports } from '../../dist/lib/index.js';
import { gradeSamples, launchChromium, scratch } from './sample-results.js';

const SIZES = [200, 2_000];
const samples = await readResults(gradeSamples());
const table = {};

async function time(what, size, work) {
  const start = performance.now();
  await work();
  (table[what] ??= {})[`${size} students, ms`] = Math.round(performance.now() - start);
}

function classOf(size) {
  const students = Array.from({ length: size }, (_, at) => ({
    ...structuredClone(samples.students[at % samples.students.length]),
    id: `s${String(at).padStart(4, '0')}`,
  }));
  return { ...samples, students };
}

for (const size of SIZES) {
  const [results, out] = [classOf(size), join(scratch, `${size}`)];
  await time('write all reports', size, () => writeReports(results, out));
  await time('write them again, unchanged', size, () => writeReports(results, out));
  await time('read results.json', size, () => readResults(out));
}
const peakMb = Math.round(process.resourceUsage().maxRSS / 1024);

await findSimilarity(samples);
for (const size of SIZES) {
  const results = classOf(size);
  await time('find similar pairs', size, () => findSimilarity(results));
}

const browser = await launchChromium();
const page = await browser.newPage();
const drawn = (script) =>
  page.evaluate(`${script}; new Promise((done) => requestAnimationFrame(() => setTimeout(done)))`);
for (const size of SIZES) {
  const url = pathToFileURL(join(scratch, `${size}`, 'index.html')).href;
  await time('class page: open', size, () => page.goto(url).then(() => drawn('')));
  await time('class page: sort', size, () => drawn(`document.querySelector('th.mark button').click()`));
  await time('class page: search', size, () => page.fill('#search', 's01').then(() => drawn('')));
}
await browser.close();

for (const row of Object.values(table)) {
  const [small, large] = Object.values(row);
  row.ratio = Number((large / small).toFixed(1));
}
console.table(table);
console.log(`Peak memory while writing and reading, with the results themselves: ${peakMb} MB`);
