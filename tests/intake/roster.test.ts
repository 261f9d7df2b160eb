import { expect, it } from 'vitest';
import { applyRoster } from '../../harness/intake/roster/apply-roster.js';
import { parseRoster, readRoster } from '../../harness/intake/roster/roster.js';
import type { HandIn } from '../../harness/model/submission.js';

const roster = (text: string) => parseRoster(Buffer.from(text), 'roster.csv');
const apply = (text: string, ...students: Omit<HandIn, 'files'>[]) =>
  applyRoster(
    students.map((student) => ({ ...student, files: [] })),
    roster(text),
    { due: '2025-03-20T12:00:00+01:00' },
  );

it.each([
  [
    'Canvas',
    'Student,ID,SIS User ID,SIS Login ID,Section,Lab (5)\n    Points Possible,,,,,10\n"Lee, Ann",12,S9,alee,A,',
    '12',
  ],
  ['Moodle', 'First name,Last name,ID number,Email address\nAnn,Lee,12,alee@example.edu', '12'],
  ["Moodle's worksheet", 'Identifier,Full name,Email address,Grade\nParticipant 12,Ann Lee,alee@example.edu,', '12'],
  [
    'a German worksheet',
    'ID;Vollständiger Name;E-Mail-Adresse;Bewertung;Zuletzt geändert (Bewertung)\nTeilnehmer/in12;Ann Lee;alee@example.edu;;-',
    '12',
  ],
  ['a data frame', 'id,name,login\n12.0,Ann\u00A0Lee,alee\nTotal,,\n---,,', '12'],
  ['Blackboard', '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n"Lee"\t"Ann"\t"alee"\t""', 'alee'],
  ['Brightspace', 'OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#12,#alee,Lee,Ann,#', '12'],
  ['a spreadsheet', 'Students of lab 1\n\nSTUDENT_ID;NAME;Login\n12;Ann Lee;alee\n12;Ann Lee;alee', '12'],
])('reads the roster of %s', (_, text, id) => {
  expect(roster(text).people.map((person) => person.id)).toEqual([id]);
  for (const student of [{ id }, { id: 'ALEE' }, { id: 'x', name: 'leeann' }, { id: 'ann_lee' }]) {
    const { handIns, notices } = apply(text, student);
    expect(notices).toEqual([]);
    expect(handIns).toMatchObject([{ id: student.id, name: expect.stringContaining('Ann') }]);
  }
});

it('lists who handed in nothing, and who matches nobody', () => {
  const { handIns, notices } = apply(
    'id,name\n7,"Øster, José"\n__proto__,Kim\n9,Bo',
    { id: 'a', name: 'JOSE OSTER' },
    { id: '009' },
    { id: 'b' },
  );
  expect(handIns).toEqual([
    { id: '009', name: 'Bo', otherIds: ['9'], files: [] },
    { id: '__proto__', name: 'Kim', files: [], refusal: 'Nothing was handed in.' },
    { id: 'a', name: 'Øster, José', otherIds: ['7'], files: [] },
    { id: 'b', files: [] },
  ]);
  expect(notices).toEqual([
    'b matches nobody in roster.csv.',
    'On the roster, but handed in nothing: __proto__ (Kim).',
  ]);
});

it('never guesses between two people, nor calls either absent', () => {
  const namesakes = apply('id,name\n1,Ann Lee\n2,Ann Lee', { id: 'x', name: 'Ann Lee' });
  expect(namesakes.handIns).toEqual([{ id: 'x', name: 'Ann Lee', files: [] }]);
  expect(namesakes.notices).toEqual([expect.stringContaining('could be any of lines 2, 3')]);
  const rivals = apply('id,name\n1,Ann Lee', { id: 'x', name: 'Ann Lee' }, { id: 'y', name: 'Ann Lee' });
  expect(rivals.handIns.map(({ otherIds }) => otherIds)).toEqual([undefined, undefined]);
  expect(rivals.notices[0]).toContain('but so does y');
});

it("does not take one system's id for another's where the name is somebody else's", () => {
  const { handIns } = apply('id,name\n1,Ann Lee\n2,Bo Kim', { id: '1', name: 'Bo Kim' });
  expect(handIns).toMatchObject([
    { id: '1', otherIds: ['2'] },
    { id: '1 (line 2)', name: 'Ann Lee' },
  ]);
});

it('gives a row to the student of that name, and not to a stranger whose id fits by chance', () => {
  const { handIns } = apply('id,name\n5,Bo Kim', { id: '5', name: 'Ann Lee' }, { id: '9', name: 'Bo Kim' });
  expect(handIns).toEqual([
    { id: '5', name: 'Ann Lee', files: [] },
    { id: '9', name: 'Bo Kim', otherIds: ['5'], files: [] },
  ]);
});

it('takes times and repositories', () => {
  const text =
    'id,handed in,repository\n1,2025-03-14 17:00,https://example.edu/c/lab-ann.git\n2,2025-03-15T10:00Z,\n3,-,';
  expect(roster(text).people[0]?.repository).toBe('https://example.edu/c/lab-ann.git');
  const { handIns } = apply(text, { id: 'lab-ann' }, { id: '2', handedInAt: '2025-03-01T00:00:00Z' }, { id: '3' });
  expect(handIns.map(({ handedInAt }) => handedInAt)).toEqual([
    '2025-03-01T00:00:00Z',
    undefined,
    '2025-03-14T17:00:00+01:00',
  ]);
});

it('refuses a roster that is broken or doubtful', async () => {
  expect(() => roster('id,name\n1,Ann\n1,Bo')).toThrow('roster.csv:3  "1" is also on line 2');
  expect(() => roster('id,submitted\n1,03/04/2025 10:00')).toThrow(/roster\.csv:2 .*one meaning/);
  expect(() => roster('a,b\n1,2')).toThrow('needs a column named id');
  expect(() => roster('id,name\n')).toThrow('lists nobody');
  await expect(readRoster('absent.csv')).rejects.toThrow('absent.csv  The roster cannot be read: it does not exist');
});
