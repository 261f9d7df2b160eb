import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { makeFolder } from '../support/folders.js';
import { RIGHT } from './downloads.js';
import { read, textsOf } from './read.js';
import { type OddEntry, zip } from './zip.js';

async function expectRefusals(path: string, refusals: Record<string, RegExp>, notes: Record<string, RegExp>) {
  const { student, ids, notices } = await read(path);
  expect(ids).toEqual([...Object.keys(refusals), ...Object.keys(notes)].sort());
  for (const [id, reason] of Object.entries(refusals)) {
    expect(student(id)).toMatchObject({ files: [], refusal: expect.stringMatching(reason) });
  }
  for (const [id, note] of Object.entries(notes)) {
    expect(textsOf(student(id))).toEqual({ 'double-it.ts': RIGHT });
    expect(student(id).intakeNotes?.join()).toMatch(note);
  }
  return notices;
}

it('refuses what is wrong in a folder for that student alone', async () => {
  const secret = makeFolder({ 'double-it.ts': RIGHT });
  const folder = makeFolder({
    'blank.ts': ' \n',
    'pdf.ts': '%PDF-1.7',
    'rtf/double-it.ts': '{\\rtf1 function}',
    'word.docx': 'never read',
    'notes/todo.txt': 'Start the lab.',
    'huge/double-it.ts': '',
    'huge/helper.ts': RIGHT,
    'huge-zip.zip': '',
    'beside/double-it.ts': RIGHT,
    'beside/data.json': '',
    'text/answer.txt': RIGHT,
    [`deep/${'a/'.repeat(40)}double-it.ts`]: RIGHT,
  });
  for (const path of ['huge/double-it.ts', 'beside/data.json']) truncateSync(join(folder, path), 50 * 2 ** 20);
  truncateSync(join(folder, 'huge-zip.zip'), 2 ** 30);
  for (const name of ['nothing', 'link', 'pipe']) mkdirSync(join(folder, name));
  symlinkSync(join(secret, 'double-it.ts'), join(folder, 'link/double-it.ts'));
  symlinkSync(join(secret, 'double-it.ts'), join(folder, 'linked-file.ts'));
  for (const path of ['linked-folder', 'beside/lib']) symlinkSync(secret, join(folder, path));
  execFileSync('mkfifo', [join(folder, 'pipe/double-it.ts')]);

  const refusals = {
    blank: /^blank\.ts is empty/,
    pdf: /is a PDF/,
    rtf: /is a rich text \(RTF\) document/,
    word: /is a Word document/,
    notes: /holds no code, only todo\.txt/,
    huge: /takes 50 MB, and the limit for a file is 1 MB/,
    'huge-zip': /200 MB at most/,
    deep: /more than 30 folders deep/,
    nothing: /is empty/,
    link: /is a link/,
    'linked-file': /is a link/,
    'linked-folder': /is a link/,
    pipe: /is a pipe/,
  };
  await expectRefusals(folder, refusals, {
    beside: /lib because it is a link.*data\.json because it takes 50 MB/,
    text: /answer\.txt as/,
  });
});

it('refuses what is wrong in a zip for that student alone', async () => {
  const good = zip({ 'double-it.ts': RIGHT });
  const nest = (depth: number): Buffer => (depth === 0 ? good : zip({ 'again.zip': nest(depth - 1) }));
  const download = zip({
    'climbs/../nested/double-it.ts': 'throw 1;',
    'climbs-inside/a.zip': zip({ '..\\..\\double-it.ts': RIGHT }),
    '../above.ts': RIGHT,
    '/root.ts': RIGHT,
    'link/double-it.ts': { content: '../nested/double-it.ts', link: true },
    'bomb/double-it.ts': { content: '1', statedSize: 2 ** 31 },
    'lying-bomb/a.zip': zip({ 'double-it.ts': { content: Buffer.alloc(2 ** 24, 32), statedSize: 10 } }),
    'locked/a.zip': zip({ 'double-it.ts': { content: RIGHT, encrypted: true } }),
    'cut/a.zip': good.subarray(0, 60),
    'flipped/a.zip': zip({ 'double-it.ts': { content: RIGHT, wrongChecksum: true } }),
    'rar/a.rar': 'Rar!',
    [`long/${'a'.repeat(5000)}.ts`]: RIGHT,
    'endless/a.zip': nest(6),
    'nested/a.zip': nest(2),
    'nested/broken.zip': 'no zip',
  });
  const refusals = {
    climbs: /leaves the archive/,
    'climbs-inside': /leaves the archive/,
    link: /is a link/,
    bomb: /takes 2048 MB/,
    'lying-bomb': /damaged/,
    locked: /locked with a password/,
    cut: /a\.zip cannot be read: it is damaged/,
    flipped: /damaged/,
    rar: /other than a zip, a tar or a tgz/,
    long: /more than 1000 characters/,
    endless: /4 deep at most/,
  };
  const path = join(makeFolder({ 'class.zip': download }), 'class.zip');
  const notices = await expectRefusals(path, refusals, { nested: /broken\.zip because it cannot be read/ });
  expect(notices.pop()).toBe('Left out ../above.ts, /root.ts because each is a path that leaves the archive.');
  const told = ['cut', 'endless', 'flipped', 'locked', 'lying-bomb', 'nested', 'rar'];
  expect(notices.map((notice) => /^From (\S+),/.exec(notice)?.[1])).toEqual(told);
  expect(notices[3]).toMatch(/a\.zip\/double-it\.ts cannot be read: .* password\. Nothing of theirs was marked/);
  expect(notices[5]).toMatch(/broken\.zip cannot be read: .* Only the rest of their work was marked/);
});

it('reads the solution first where there are too many files', async () => {
  const many = Object.fromEntries(Array.from({ length: 520 }, (_, index) => [`a${index}.ts`, '1']));
  const { student } = await read(makeFolder({ 's1.zip': zip({ ...many, 'double-it.ts': RIGHT }), 's2.ts': RIGHT }));
  expect(student('s1').files).toHaveLength(500);
  expect(textsOf(student('s1'))['double-it.ts']).toBe(RIGHT);
  expect(student('s1').intakeNotes?.join()).toMatch(
    /and 11 more because each is past a submission's limit of 500 files/,
  );
});

it.runIf(process.platform === 'linux')('reads a name that is not UTF-8', async () => {
  const folder = makeFolder();
  writeFileSync(Buffer.concat([Buffer.from(folder), Buffer.from('/Ren\xE9e.ts', 'latin1')]), RIGHT);
  expect(textsOf((await read(folder)).student('Renée'))).toEqual({ 'double-it.ts': RIGHT });
});

it('stops at a download that cannot be read at all', async () => {
  const folder = makeFolder({ 'cut.zip': zip({ 's1.ts': RIGHT }).subarray(0, 70), 'a.ts': RIGHT });
  const stops = (name: string, message: RegExp) =>
    expect(read(join(folder, name))).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  await stops('cut.zip', /cut short.*Download it again/);
  await stops('a.ts', /not a zip.*--submissions/);
  await stops('absent', /does not exist/);
});

it.each<[string, Partial<OddEntry>, RegExp]>([
  ['damaged', { wrongChecksum: true }, /the zip is damaged/],
  ['locked', { encrypted: true }, /locked with a password/],
  ['oddly compressed', { method: 12 }, /compression other than Deflate/],
])('blames no student for a download that is %s', async (_, fault, cause) => {
  const downloads = [
    zip({ 's1/double-it.ts': RIGHT, 's2/double-it.ts': { content: RIGHT, ...fault } }),
    zip({ 's1/double-it.ts': RIGHT, 's2.zip': { content: zip({ 'double-it.ts': RIGHT }), ...fault } }),
  ];
  for (const download of downloads) {
    const folder = makeFolder({ 'alone/class.zip': download, 'outer.zip': zip({ 'class.zip': download }) });
    for (const path of ['alone/class.zip', 'alone', 'outer.zip']) {
      const reading = read(join(folder, path));
      await expect(reading).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(cause) });
      await expect(reading).rejects.toThrow(/class\.zip\/s2.*Download it again/);
    }
  }
});

it('does not take a download that is cut short for a student, where it lies alone in the folder', async () => {
  const folder = makeFolder({ 'class.zip': zip({ 's1.ts': RIGHT, 's2.ts': RIGHT }).subarray(0, 70) });
  await expect(read(folder)).rejects.toThrow(/^class\.zip cannot be read: .*cut short/);
});

it.runIf(process.getuid?.())('blames no student for a file that the instructor may not read', async () => {
  const folder = makeFolder({ 's1/double-it.ts': RIGHT, 's2/double-it.ts': RIGHT });
  chmodSync(join(folder, 's2/double-it.ts'), 0);
  await expect(read(folder)).rejects.toThrow(/s2\/double-it\.ts cannot be read: permission was denied/);
});
