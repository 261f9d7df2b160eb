import { describe, expect, it } from 'vitest';
import { exported, resultsOf, rowsOf, student } from './sample.js';

const lines = (...rows: string[]) => rows.map((row) => `${row}\r\n`).join('');

it('writes CSV for Excel, in which no text is a formula', async () => {
  const names = ['=HYPERLINK("x")', '+1', '-1', '@a', '\t=1', 'a;=1', 'José "J", Jr'];
  const late = { mark: 9, adjustments: [{ kind: 'late' as const, change: -1, reason: '=late' }] };
  const students = [...names.map((name) => student(name, [5, 5], { name, ...late })), student('open', [5, null])];
  const { text, notices } = await exported(resultsOf(students), {});
  expect(text.startsWith('\uFEFFid,name,q1,q2,raw mark,adjustments,mark,max mark,note\r\n')).toBe(true);
  const rows = rowsOf(text);
  expect(rows.map(({ name }) => name)).toEqual([
    '\'=HYPERLINK("x")',
    "'+1",
    "'-1",
    "'@a",
    "' =1",
    "a;'=1",
    names[6],
    '',
  ]);
  expect(rows[1]).toMatchObject({ id: "'+1", adjustments: '-1', mark: '9', note: "'=late" });
  expect(rows.at(-1)).toMatchObject({ q1: '5', q2: '', mark: '', note: 'No mark yet for q2.' });
  expect(notices).toBe('Left empty, because a question has no mark yet: open.');
});

describe('Canvas', () => {
  const sheet = (marks: string[], title = 'Lab 1', points = '10.00') =>
    lines(
      `Student,ID,SIS User ID,SIS Login ID,Section,Lab 10 (7),${title} (8),Current Score`,
      ',,,,,Manual Posting,Manual Posting,',
      `    Points Possible,,,,,3.00,${points},(read only)`,
      ...['"Lee, Ann",1,007,alee', '"Lee, Ann",2,,', '"Cruz, José",3,,jcruz', '"Kim, Bo",4,,', '"Ng, Al",5,,'].map(
        (person, index) => `${person}, A ,2.50,${marks[index] ?? ''},83.33`,
      ),
    );
  const results = resultsOf([
    student('1', [5, 2.5]),
    student('2', [5, null]),
    student('5', [0, 0]),
    student('99', [1, 1]),
    student('jcruz', [0, 0]),
  ]);

  it('changes the marks and nothing else', async () => {
    const { text, notices } = await exported(results, { format: 'canvas' }, sheet(['1', '', '', '4', 'EX']));
    expect(text).toBe(sheet(['7.5', '', '0', '4', 'EX']));
    for (const words of [
      'for 3 of the 5 students',
      '99 matches nobody',
      'theirs: 4 (Kim, Bo).',
      'excused',
      'no mark yet: 2.',
    ]) {
      expect(notices).toContain(words);
    }
  });

  it("scales to the column's points, and fills in one student alone", async () => {
    const { text, notices } = await exported(
      results,
      { format: 'canvas', student: '1' },
      sheet([], 'Week 2: LAB 1', '100'),
    );
    expect(text).toBe(sheet(['75'], 'Week 2: LAB 1', '100'));
    expect(notices).toContain('scaled');
  });

  it('does not pass over points that it cannot read', async () => {
    await expect(exported(results, { format: 'canvas' }, sheet([], 'Lab 1', 'ten'))).rejects.toThrow('no clear number');
    expect((await exported(results, { format: 'canvas' }, sheet([], 'Lab 1', ''))).notices).toContain('no maximum');
  });

  it('asks which column, where no title fits', async () => {
    const other = sheet([], 'Homework');
    await expect(exported(results, { format: 'canvas' }, other)).rejects.toThrow(
      '--column: "Lab 10 (7)", "Homework (8)"',
    );
    expect((await exported(results, { format: 'canvas', column: '8' }, other)).text).toBe(
      sheet(['7.5', '', '0', '', '0'], 'Homework'),
    );
  });
});

describe('Moodle', () => {
  const results = resultsOf([student('12', [5, 2.5], { name: 'Ann Lee' })]);

  it.each([
    [
      'English',
      'Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)',
      'Participant 12,Ann Lee,Late,@,10.00,-',
      '7.5',
    ],
    [
      'German',
      'ID,Vollständiger Name,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)',
      'Teilnehmer/in12,A,@,"5,00",-',
      '"3,75"',
    ],
    [
      'French, saved again',
      'Identifiant;Nom complet;Note;Note maximale;Dernière modification (note)',
      'Participant12;A;@;10;-',
      '7,5',
    ],
    ['Japanese', 'ID,フルネーム,評点,最大評点,最終更新日時 (評点)', '参加者12,李,@,100.00,-', '75'],
  ])('fills in the worksheet in %s', async (_, header, row, mark) => {
    const sheet = (cell: string) => `\uFEFF${lines(header, row.replace('@', cell))}`;
    expect((await exported(results, { format: 'moodle' }, sheet(''))).text).toBe(sheet(mark));
    const savedAgain = Buffer.from(`\uFEFFMarks\n\n${sheet('').slice(1)}`, 'utf16le');
    expect((await exported(results, { format: 'moodle' }, savedAgain)).text).toBe(sheet(mark));
  });

  it("gives a team's mark to its members, and not to the participant with the group's id", async () => {
    const sheet = lines(
      'Identifier,Full name,Group,Grade',
      'Participant 1,A,Red,',
      'Participant 2,B,Red,',
      'Participant 3,C,Blue,',
    );
    const { text } = await exported(resultsOf([student('3', [5, 5], { name: 'Red' })]), { format: 'moodle' }, sheet);
    expect(rowsOf(text).map(({ Grade }) => Grade)).toEqual(['10', '10', '']);
  });

  it('refuses a scale, another sheet, and no sheet', async () => {
    const scale = 'Identifier,Grade,Scale\nParticipant 12,,"Fail\nPass"';
    await expect(exported(results, { format: 'moodle' }, scale)).rejects.toThrow('grade type to Point');
    await expect(exported(results, { format: 'moodle' }, 'Student,ID\nA,1')).rejects.toThrow(
      'Download grading worksheet',
    );
    await expect(exported(results, { format: 'moodle' })).rejects.toThrow('--into');
  });
});
