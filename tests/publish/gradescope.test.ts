import { createHash } from 'node:crypto';
import {
  copyFileSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { beforeAll, describe, expect, it } from 'vitest';
import yauzl from 'yauzl';
import { applyHistory, recordOf } from '../../harness/batch/gradescope/apply-history.js';
import { readMetadata } from '../../harness/batch/gradescope/metadata.js';
import { right, student, wrong } from '../report/made-up.js';
import { run, seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree, type Tree } from '../support/folders.js';
import { LAB, OFFLINE, RIGHT, WRONG } from './offline.js';

const day = (number: number) => `2030-03-0${number}T10:00:00.123456-07:00`;
const POLICY = { due: day(3), late: { percentPerDay: 10, graceMinutes: 0 }, penalties: '10, 20, ...' };

async function unzip(file: string, folder: string) {
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(file, { autoClose: false });
  const entries: yauzl.Entry[] = [];
  await new Promise((resolve) => zip.on('entry', (entry) => entries.push(entry)).on('end', resolve));
  for (const entry of entries) {
    const path = join(folder, entry.fileName);
    mkdirSync(dirname(path), { recursive: true });
    const content = await promisify<yauzl.Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip))(entry);
    await pipeline(content, createWriteStream(path, { mode: entry.externalFileAttributes >>> 16 }));
  }
  zip.close();
  return entries.map(({ fileName }) => fileName);
}

describe('the autograder zip', () => {
  const root = makeFolder();
  const env = { ...OFFLINE, AUTOGRADER_ROOT: root };
  const resultsFile = join(root, 'results/results.json');
  const snapshots = join(root, 'source/node_modules/seedmark/.seedmark/snapshots');
  let paths: string[];

  async function submit(files: Tree, metadata: object) {
    rmSync(join(root, 'submission'), { recursive: true, force: true });
    writeTree(join(root, 'submission'), files);
    writeTree(root, { 'submission_metadata.json': metadata });
    const { code, stderr } = await run(join(root, 'run_autograder'), [], { cwd: root, env });
    return { code, stderr, results: existsSync(resultsFile) && JSON.parse(readFileSync(resultsFile, 'utf8')) };
  }

  beforeAll(async () => {
    const course = makeFolder({
      ...LAB,
      'questions/lab/assignment.json': { ...POLICY, due: '2030-03-03T12:00:00-07:00', packages: ['seedrandom'] },
      'questions/lab/style.json': { manual: true },
      'reference/other/secret.ts': '',
      'submissions/lab/s001.ts': RIGHT,
    });
    symlinkSync(join(repository, 'node_modules'), join(course, 'node_modules'));
    expect(await seedmark(['autograder', 'lab'], { cwd: course })).toMatchObject({ code: 0, stderr: '' });
    paths = await unzip(join(course, 'autograder.zip'), join(root, 'source'));
    copyFileSync(join(root, 'source/run_autograder'), join(root, 'run_autograder'));
    expect(await run('bash', [join(root, 'source/setup.sh')], { env })).toMatchObject({ code: 0, stderr: '' });
    symlinkSync(join(repository, 'node_modules/seedrandom'), join(root, 'source/node_modules/seedrandom'));
  });

  it('holds one assignment, its packages and no student', () => {
    expect(paths.filter((path) => !path.includes('/lab/'))).toEqual([
      'setup.sh',
      'run_autograder',
      'install-node.sh',
      'package.json',
      expect.stringMatching(/^seedmark-.*\.tgz$/),
    ]);
    expect(paths.join()).not.toContain('submissions');
    expect(JSON.parse(readFileSync(join(root, 'source/package.json'), 'utf8')).dependencies.seedrandom).toMatch(/^3\./);
  });

  it("makes the compiler's snapshot as the image is built", () => {
    expect(readdirSync(snapshots)).toEqual([expect.stringMatching(/\.blob$/)]);
  });

  it('scores a first attempt, and a late second one with both penalties', async () => {
    const { results } = await submit({ 'src/double.ts': WRONG }, { created_at: day(1), previous_submissions: [] });
    expect(results).toMatchObject({
      score: 0,
      output_format: 'text',
      tests: [
        { name: 'double', score: 0, max_score: 10, status: 'failed', visibility: 'visible' },
        { output: expect.stringContaining('double(5)'), visibility: 'after_due_date' },
      ],
    });
    expect(JSON.stringify(results)).not.toContain('double(7777)');

    const previous_submissions = [{ submission_time: day(1), score: '0.0', autograder_error: false, results }];
    const second = await submit({ 'double.ts': RIGHT }, { created_at: day(4), previous_submissions });
    expect(second.results.score).toBe(8.1);
    expect(second.results.output).toMatch(/Attempt 2 at this question counts[^]*1 day late/);
  });

  it('fails and leaves no results where the question is at fault', async () => {
    writeTree(root, { 'results/results.json': { score: 10 }, 'source/reference/lab/double.ts': 'function other() {}' });
    const { code, stderr, results } = await submit({ 'double.ts': RIGHT }, { created_at: day(1) });
    expect([code, results]).toEqual([2, false]);
    expect(stderr).toContain('questions/lab/double.json');
  });

  it.for([
    ['20.19.9', true],
    ['21.7.3', true],
    ['22.7.0', false],
  ] as const)('fetches a Node where the image has %s (intact: %s)', async ([version, isIntact]) => {
    const name = `node-v24.0.0-linux-${process.arch}`;
    const npm = { name: `${name}/bin/npm`, data: '#!/bin/sh\necho "the new npm: $1"\n', attrs: { mode: '755' } };
    const archive = gzipSync(createTar([npm]));
    const checksum = createHash('sha256')
      .update(isIntact ? archive : '')
      .digest('hex');
    const image = makeFolder({
      'source/install-node.sh': readFileSync(join(root, 'source/install-node.sh')),
      'source/node_modules/seedmark/dist/lib/snapshot.worker.js': '',
      [`releases/${name}.tar.gz`]: archive,
      'releases/SHASUMS256.txt': `${checksum}  ${name}.tar.gz\n${checksum}  ${name}.tar.xz\n`,
      'old.cjs': `Object.defineProperty(process.versions, "node", { value: "${version}" });`,
    });
    const { code, stdout } = await run('bash', [join(root, 'source/setup.sh')], {
      env: {
        ...env,
        AUTOGRADER_ROOT: image,
        NODE_RELEASES: `file://${image}/releases`,
        NODE_OPTIONS: `-r ${image}/old.cjs`,
      },
    });
    expect([code, stdout.includes('the new npm: install')]).toEqual([isIntact ? 0 : 1, isIntact]);
  });
});

describe("Gradescope's earlier submissions", () => {
  const work = (text: string, isRight: boolean) =>
    student('s001', [(isRight ? right : wrong)('double')], { files: [{ path: 'a.ts', text }] });
  const [good, bad, worse] = [work('good', true), work('bad', false), work('worse', false)];
  const sent = (on: number, score: number, ...record: object[]) => ({
    submission_time: day(on),
    score,
    results: { extra_data: { seedmarkAttempts: record } },
  });
  const extended = { assignment: { due_date: day(3) }, users: [{ assignment: { due_date: day(5) } }] };

  it.for([
    ['one that failed to run is no attempt', good, 2, [{ submission_time: day(1), autograder_error: true }], 1],
    ['an unchanged one is none, and is not late', good, 5, [sent(1, 1, recordOf(good, day(1)))], 1],
    [
      'a repeated one counts once',
      good,
      3,
      [sent(1, 0), sent(2, 0, recordOf(bad, day(1)), recordOf(bad, day(2)))],
      0.9,
    ],
    ['the best one stands', worse, 5, [sent(1, 1, recordOf(good, day(1)))], 1],
    ['those without a record count', good, 3, [sent(2, 0), sent(1, 0)], 0.8],
    ['the score of one without a record stands', bad, 3, [sent(1, 0.9)], 0.9],
    ['a later one is ignored when an old submission is run again', good, 1, [sent(2, 0)], 1],
    ['an extension moves the due time', good, 5, [], 1, extended],
    ['lateness costs without one', good, 5, [], 0.8],
  ] as const)('%s', async ([, current, on, previous_submissions, mark, more]) => {
    const folder = makeFolder({ 'metadata.json': { created_at: day(on), previous_submissions, ...more } });
    expect(applyHistory(current, 1, await readMetadata(join(folder, 'metadata.json')), POLICY).mark).toBe(mark);
  });
});
