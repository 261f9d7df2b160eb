// How writing the reports, finding similar pairs and using the class page scale from 200 to 2,000 students.
// The students are the sample class over again. Usage: node bench/pages/run.js
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findSimilarity, readResults, writeReports } from '../../dist/lib/index.js';
import { gradeSamples, launchChromium, scratch } from './sample-results.js';

const SIZES = [200, 2_000];
const samples = await readResults(gradeSamples());
const table = {};

const nodeMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1_000;

async function time(what, size, work, clock = nodeMs) {
  const start = await clock();
  await work();
  (table[what] ??= {})[`${size} students, CPU ms`] = Math.round((await clock()) - start);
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
for (const size of SIZES) {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  const pageMs = async () => {
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');
    const { metrics } = await session.send('Performance.getMetrics');
    return 1_000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  // A first file, so that the class page opens in a process that is already there.
  await page.goto(pathToFileURL(join(scratch, 'samples/students/s001.html')).href);
  await session.send('Performance.enable');
  await time(
    'class page: open',
    size,
    () => page.goto(pathToFileURL(join(scratch, `${size}`, 'index.html')).href),
    pageMs,
  );
  await time('class page: sort', size, () => page.evaluate(`document.querySelector('th.mark button').click()`), pageMs);
  await time('class page: search', size, () => page.fill('#search', 's01'), pageMs);
}
await browser.close();

for (const row of Object.values(table)) {
  const [small, large] = Object.values(row);
  row.ratio = Number((large / small).toFixed(1));
}
console.table(table);
console.log(`Peak memory while writing and reading, with the results themselves: ${peakMb} MB`);
