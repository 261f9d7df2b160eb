import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeFolder } from '../support/folders.js';
import { DOWNLOADS, RIGHT, WRONG } from './downloads.js';
import { read, textsOf } from './read.js';
import { zip, type ZipTree } from './zip.js';

const due = '2025-03-12T17:00:00+01:00';
const zipped = (tree: ZipTree, name = 'download.zip') => join(makeFolder({ [name]: zip(tree) }), name);
const within = (folder: string, tree: Record<string, string | Buffer>) =>
  Object.fromEntries(Object.entries(tree).map(([path, content]) => [`${folder}/${path}`, content]));
const download = (platform: string) => read(makeFolder(DOWNLOADS[platform]!.tree), { due });

it.each(Object.entries(DOWNLOADS))(
  'reads %s alike unpacked, zipped and wrapped',
  async (_, { tree, layout, marks }) => {
    const unpacked = await read(makeFolder(tree), { due });
    expect(unpacked.layout).toBe(layout);
    expect(unpacked.ids).toEqual(Object.keys(marks).sort());
    const wrapped = zipped({ ...within('submissions', tree), '__MACOSX/._x': '' });
    for (const path of [zipped(tree), wrapped, zipped({ 'submissions.zip': zip(tree) })]) {
      const { handIns, layout: recognised } = await read(path, { due });
      expect({ handIns, recognised }).toEqual({ handIns: unpacked.handIns, recognised: layout });
    }
  },
);

it("takes Canvas's flags and numbers off, and the newest upload of a file", async () => {
  const { student } = await download('canvas');
  expect(student('101')).toMatchObject({ name: 'de_la_cruzjosé', flaggedLate: true });
  expect(Object.keys(textsOf(student('101')))).toEqual(['double-it.ts', 'helper.ts']);
  expect(Object.keys(textsOf(student('102')))).toEqual(['double-it.test.ts', 'double-it.ts']);
  expect(student('104').refusal).toContain("text typed into the platform's page");
  expect(textsOf(student('105'))).toEqual({ 'double-it.ts': RIGHT });
  expect(student('a8Xk2')).toMatchObject({ flaggedLate: true, files: [{ path: 'double-it.ts' }] });
});

it("keeps Moodle's folder names, and no name under blind marking", async () => {
  const { student } = await download('moodle');
  expect(student('201')).toMatchObject({
    name: 'José de la Cruz',
    origin: 'José de la Cruz_201_assignsubmission_file',
  });
  expect(student('203').origin).toBe('Ann Lee_203_assignsubmission_file_');
  expect(student('204').refusal).toMatch(/^double-it\.pdf is a PDF/);
  const blind = await read(makeFolder({ 'Participant_5_assignsubmission_file/a.ts': RIGHT }));
  expect(blind.student('5').name).toBeUndefined();
});

it("orders Blackboard's attempts, and reads their times in the due time's zone", async () => {
  const { student } = await download('blackboard');
  expect(student('j_cruz')).toMatchObject({
    name: 'José de la Cruz',
    handedInAt: '2025-03-11T21:26:00+01:00',
    files: [{ path: 'double-it.ts', text: RIGHT }],
    earlierAttempts: [{ handedInAt: '2025-03-10T09:00:00+01:00', files: [{ text: WRONG }] }],
  });
  expect(student('j_neil').refusal).toContain('empty');
  expect((await read(makeFolder(DOWNLOADS.blackboard!.tree))).student('j_cruz').handedInAt).toBeUndefined();
});

it("orders Brightspace's attempts by the clock, and lists its index", async () => {
  const { student, notices } = await download('brightspace');
  expect(student('301').handedInAt).toBe('2025-03-11T21:26:00+01:00');
  expect(student('301').earlierAttempts?.[0]?.handedInAt).toBe('2025-03-11T00:05:00+01:00');
  expect(student('302').name).toBe('Ann Lee-Smith');
  expect(notices).toEqual(["Left out index.html because it is no student's work."]);
  const shared = await read(
    makeFolder({ '7-1 - A B - Mar 9, 2025 900 AM/a.ts': RIGHT, '7-2 - C D - Mar 9, 2025 900 AM/a.ts': RIGHT }),
  );
  expect(shared.ids).toEqual(['7-1', '7-2']);
});

it("gives each member of a Gradescope group the group's work", async () => {
  const { student } = await download('gradescope');
  expect(student('007')).toMatchObject({ handedInAt: '2025-03-11T21:26:03.120-07:00', otherIds: ['cruz@example.edu'] });
  expect(student('kim@example.edu')).toMatchObject({ name: "Kim: O'Neil", files: student('007').files });
  expect(student('403').refusal).toContain('empty');
});

it('leaves out what tools put into a clone, and finds the username', async () => {
  const { student } = await download('clones');
  expect(textsOf(student('lab-1-ann-lee'))).toEqual({ 'double-it.ts': WRONG, 'tests/double-it.test.ts': RIGHT });
  expect(student('lab-1-ann-lee').otherIds).toEqual(['ann-lee']);
  expect(textsOf(student('lab-1-jcruz'))).toEqual({ 'double-it.ts': RIGHT });
});

it('marks work that was added to a download by hand', async () => {
  const { ids, notices } = await read(makeFolder({ ...DOWNLOADS.canvas!.tree, 'by-email/a.ts': RIGHT }));
  expect(ids).toContain('by-email');
  expect(notices.join()).toContain('by-email is not named as in a Canvas download');
});

describe('plain folders', () => {
  it('takes folders, zips and single files, in code-unit order', async () => {
    const tree = { 'b/x.ts': RIGHT, 'Z.ts': RIGHT, 'ann.lee.TS.txt': RIGHT, '__proto__.zip': zip({ 'x.ts': RIGHT }) };
    const folder = makeFolder({ ...tree, 'README.md': '', '.DS_Store': '' });
    const { ids, handIns, notices, layout } = await read(folder);
    expect({ ids, layout }).toEqual({ ids: ['Z', '__proto__', 'ann.lee', 'b'], layout: 'plain folders' });
    for (const handIn of handIns) expect(textsOf(handIn)).toEqual({ 'double-it.ts': RIGHT });
    expect(notices).toEqual(["Left out README.md because it is no student's work."]);
    expect((await read(folder, { only: 'Z' })).ids).toEqual(['Z']);
  });

  it.each<[string, Record<string, string>, string[]]>([
    ['one student', { 's1/double-it.ts': RIGHT, 's1/helper.ts': '' }, ['s1']],
    ['one student with folders', { 's1/lab/double-it.ts': RIGHT, 's1/tests/a.ts': '' }, ['s1']],
    ['one student with two versions', { 's1/lab/double-it.ts': RIGHT, 's1/backup/double-it.ts': WRONG }, ['s1']],
    [
      'one student with attempts',
      { 's1/attempts/2025-03-01T10-00Z/double-it.ts': RIGHT, 's1/attempts/2025-03-02T10-00Z/double-it.ts': RIGHT },
      ['s1'],
    ],
    ['one student with a folder named like Canvas files', { 'lab_1_2_x/double-it.ts': RIGHT }, ['lab_1_2_x']],
    ['a wrapped class', { 'lab/s1/double-it.ts': RIGHT, 'lab/s2/double-it.ts': RIGHT }, ['s1', 's2']],
    [
      'a class wrapped twice',
      { 'submissions/lab/s1/double-it.ts': RIGHT, 'submissions/lab/s2/double-it.ts': RIGHT },
      ['s1', 's2'],
    ],
  ])('tells %s', async (_, tree, ids) => {
    expect((await read(makeFolder(tree))).ids).toEqual(ids);
    expect((await read(zipped(tree))).ids).toEqual(ids);
  });

  it('takes a doubtful folder for the class in a zip, and says where it takes it for a student', async () => {
    const tree = { 'lab/s1.ts': RIGHT, 'lab/s2.ts': RIGHT };
    expect((await read(zipped(tree))).ids).toEqual(['s1', 's2']);
    expect((await read(makeFolder(tree))).notices).toEqual([expect.stringContaining('lab was taken for one student')]);
  });

  it('does not take a class for a download because of one name', async () => {
    const { ids } = await read(makeFolder({ 'a.ts': RIGHT, 'b.ts': RIGHT, 'c_1_2_final.ts': RIGHT }));
    expect(ids).toEqual(['a', 'b', 'c_1_2_final']);
  });

  it('orders attempts by their moment, and passes over an empty one', async () => {
    const { student } = await read(
      makeFolder({
        's1/attempts/2025-03-01T12:00:00+05:00/double-it.ts': WRONG,
        's1/attempts/2025-03-01T03-00-00-05-00/double-it.ts': RIGHT,
        's1/attempts/2025-03-02T00-00-00Z/double-it.ts': '\n',
        's1/attempts/final/double-it.ts': WRONG,
      }),
    );
    expect(student('s1')).toMatchObject({
      handedInAt: '2025-03-01T03:00:00-05:00',
      files: [{ text: RIGHT }],
      earlierAttempts: [{ handedInAt: '2025-03-01T12:00:00+05:00' }],
      intakeNotes: [expect.stringContaining('attempts/final'), expect.stringContaining('double-it.ts is empty')],
    });
  });

  it('reads code page 437, decomposed accents and backslashes in a zip', async () => {
    const nameBytes = Buffer.from('Ren\x82e/a.ts', 'latin1');
    const { ids } = await read(zipped({ old: { content: RIGHT, nameBytes }, 'Zoe\u0308\\lab\\a.ts': RIGHT }));
    expect(ids).toEqual(['Renée', 'Zoë']);
  });
});
