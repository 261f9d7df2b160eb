import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { create, Header } from 'tar';
import { expect, it } from 'vitest';
import { openTar } from '../../harness/intake/collect/tar.js';
import { LIMITS } from '../../harness/intake/limits.js';
import { readSubmission } from '../../harness/intake/read-submission.js';
import { makeFolder, type Tree } from '../support/folders.js';
import { RIGHT } from './downloads.js';
import { read, textsOf } from './read.js';
import { zip } from './zip.js';

const tarOf = (cwd: string) => create({ cwd, sync: true }, ['.']).read() as Buffer;
const tar = (tree: Tree) => tarOf(makeFolder(tree));
const tgz = (tree: Tree) => gzipSync(tar(tree));

/** The block that announces a file, for archives that no tool would write. */
function header(path: string, size: number) {
  const block = Buffer.alloc(512);
  new Header({ path, size, type: 'File' }).encode(block);
  return block;
}

const work = { 'double-it.ts': RIGHT };

it('opens a tar as it does a zip, whatever it is called', async () => {
  const handIns = {
    's1.tgz': tgz(work),
    's2.tar.gz': tgz({ [`Übung/${'long/'.repeat(25)}double-it.ts`]: RIGHT, 'Übung/._double-it.ts': '\0' }),
    's3.TAR': tar({ ...work, 'node_modules/left/double-it.ts': 'throw 1;' }),
    's4/lab.tar-1.gz': tgz(work),
    's5/not-compressed.tgz': tar(work),
    's6/made-by-tar.zip': tgz(work),
    's7/made-by-zip.tgz': zip(work),
    's8/outer.zip': zip({ 'middle.tgz': tgz({ 'inner.zip': zip(work) }) }),
    's9/lab-1.0.0.tgz': tgz({ 'package/double-it.ts': RIGHT }),
  };
  const folder = makeFolder(handIns);
  const found = await read(folder);
  expect([found.ids, found.notices]).toEqual([Object.keys(handIns).map((path) => path.slice(0, 2)), []]);
  for (const handIn of found.handIns) expect(textsOf(handIn), handIn.id).toEqual(work);
  expect(textsOf(await readSubmission(join(folder, 's1.tgz'), { expectedFiles: ['double-it.ts'] }))).toEqual(work);
});

it('leaves a packed package closed where it lies beside the code', async () => {
  const { student } = await read(makeFolder({ 's1/a.ts': RIGHT, 's1/left-pad-1.3.0.tgz': tgz({ 'index.js': '1' }) }));
  expect(textsOf(student('s1'))).toEqual(work);
  expect(student('s1').intakeNotes?.join()).toContain('left-pad-1.3.0.tgz because it is a packed npm package');
});

it('reads a whole class from a tar', async () => {
  const folder = makeFolder({ 'lab.tar.gz': tgz({ 'lab/s1/double-it.ts': RIGHT, 'lab/s2.tgz': tgz(work) }) });
  for (const path of [folder, join(folder, 'lab.tar.gz')]) expect((await read(path)).ids).toEqual(['s1', 's2']);
});

it('refuses what is wrong in a tar for that student alone', async () => {
  const linked = makeFolder();
  symlinkSync(join(makeFolder(work), 'double-it.ts'), join(linked, 'double-it.ts'));
  const nest = (depth: number): Buffer => tgz(depth === 0 ? work : { 'again.tgz': nest(depth - 1) });
  const refused: Record<string, [Buffer, RegExp]> = {
    climbs: [Buffer.concat([header('../double-it.ts', 0), Buffer.alloc(1024)]), /leaves the archive/],
    cut: [tgz(work).subarray(0, 60), /damaged/],
    deep: [nest(5), /4 deep at most/],
    empty: [Buffer.alloc(0), /damaged/],
    large: [tgz({ 'double-it.ts': ' '.repeat(2 ** 21) }), /takes 2 MB/],
    link: [tarOf(linked), /is a link/],
    twice: [gzipSync(tgz(work)), /damaged/],
  };
  const files = Object.entries(refused).map(([id, [bytes]]) => [`${id}.tgz`, bytes]);
  const { student } = await read(makeFolder({ ...Object.fromEntries(files), 'right.ts': RIGHT }));
  for (const [id, [, reason]] of Object.entries(refused)) expect(student(id).refusal, id).toMatch(reason);
  expect(textsOf(student('right'))).toEqual(work);
});

it("holds all of a submission's tars to the limits on bytes and entries", async () => {
  const nearlySpent = { unpacked: LIMITS.tarBytes - 1000, held: 0 };
  await expect(openTar(tgz(work), 'a.tgz', nearlySpent)).rejects.toThrow('may unpack to 1024 MB at most');
  const [file] = (await openTar(tgz(work), 'a.tgz', { unpacked: 0, held: LIMITS.zipBytes })).list();
  await expect(file.kind === 'file' && file.read()).rejects.toThrow('may take 200 MB at most');
  const many = Buffer.alloc(512 * (LIMITS.zipEntries + 1), header('a.ts', 0));
  await expect(openTar(many, 'a.tar', { unpacked: 0, held: 0 })).rejects.toThrow('more than 200000 entries');
}, 60_000);

it('never takes a part of a tar for the whole', async () => {
  const whole = tar({ 'a.ts': RIGHT, 'b.ts': RIGHT });
  const property = fc.asyncProperty(fc.constantFrom(whole, gzipSync(whole)), fc.nat(), async (bytes, at) => {
    const cut = bytes.subarray(0, at % bytes.length);
    await expect(openTar(cut, 'a.tar', { unpacked: 0, held: 0 })).rejects.toThrow('damaged');
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});
