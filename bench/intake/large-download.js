// How the time and memory of `grade` grow with a Canvas download in which every student zipped a node_modules folder.
// All hand in the same code and the cache is warm, so that reading is most of what is measured.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { createWriteStream, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';

const CODE = 'export const double = (n: number) => n * 2;\n';
const course = mkdtempSync(join(tmpdir(), 'seedmark-bench-'));
for (const folder of ['questions/lab', 'reference/lab']) mkdirSync(join(course, folder), { recursive: true });
writeFileSync(join(course, 'reference/lab/lab.ts'), CODE);
writeFileSync(join(course, 'questions/lab/double.json'), '{"function": "double", "tests": [{"args": [5]}]}');

function zipOf(files) {
  const zip = new ZipFile();
  for (const [path, bytes] of files) zip.addBuffer(bytes, path, { compress: false });
  zip.end();
  return zip.outputStream;
}

const packages = Array.from({ length: 100 }, (_, index) => [`lab/node_modules/p${index}/index.js`, randomBytes(2500)]);
const project = await buffer(zipOf([['lab/lab.ts', Buffer.from(CODE)], ...packages]));

async function measure(students) {
  const submissions = join(course, 'submissions.zip');
  const uploads = Array.from({ length: students }, (_, id) => [`sample_${id}_${id}_lab.zip`, project]);
  await pipeline(zipOf(uploads), createWriteStream(submissions));
  const script = `const { grade } = await import(process.argv[1]);
    await grade(JSON.parse(process.argv[2]));
    console.log(JSON.stringify(process.resourceUsage()));`;
  const library = new URL('../../dist/lib/index.js', import.meta.url).href;
  const options = JSON.stringify({ course, assignment: 'lab', submissions });
  const run = spawnSync(process.execPath, ['--input-type=module', '-e', script, library, options]);
  if (run.status !== 0) throw new Error(String(run.stderr));
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(run.stdout);
  const [zipMb, peakMb] = [statSync(submissions).size / 2 ** 20, maxRSS / 1024].map(Math.round);
  return { students, zipMb, cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e5) / 10, peakMb };
}

try {
  await measure(1);
  const [small, large] = [await measure(500), await measure(2000)];
  console.table([small, large]);
  const ratio = (field) => (large[field] / small[field]).toFixed(1);
  console.log(
    `Four times the class takes ${ratio('cpuSeconds')} times the CPU and ${ratio('peakMb')} times the memory.`,
  );
} finally {
  rmSync(course, { recursive: true });
}
