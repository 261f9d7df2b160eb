import { describe, expect, it } from 'vitest';
import type { Results } from '../../harness/model/results.js';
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

  const upload = (rows: string[], title = 'Lab 1', points = '10.00') =>
    lines(
      `Student,ID,SIS User ID,SIS Login ID,Section,${title} (8)`,
      ',,,,,Manual Posting',
      `    Points Possible,,,,,${points}`,
      ...rows,
    );
  const [ANN, JOSE, AL] = ['"Lee, Ann",1,007,alee, A ,', '"Cruz, José",3,,jcruz, A ,', '"Ng, Al",5,,, A ,'];

  it('holds no cell that could undo a grade that was entered after the download', async () => {
    const { text, notices } = await exported(results, { format: 'canvas' }, sheet(['1', '', '', '4', 'EX']));
    expect(text).toBe(upload([`${ANN}7.5`, `${JOSE}0`]));
    for (const words of [
      'for 2 of the 5 students',
      '99 matches nobody',
      'theirs: 4 (Kim, Bo).',
      'excused',
      'no mark yet: 2.',
    ]) {
      expect(notices).toContain(words);
    }
  });

  it('neither counts nor uploads a row of totals', async () => {
    const { text, notices } = await exported(results, { format: 'canvas' }, `${sheet([])}Total,,,,,12.50,,\r\n`);
    expect(text).toBe(upload([`${ANN}7.5`, `${JOSE}0`, `${AL}0`]));
    expect(notices).toContain('for 3 of the 5 students');
  });

  it("scales to the column's points, and fills in one student alone", async () => {
    const { text, notices } = await exported(
      results,
      { format: 'canvas', student: '1' },
      sheet([], 'Week 2: LAB 1', '100'),
    );
    expect(text).toBe(upload([`${ANN}75`], 'Week 2: LAB 1', '100'));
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
      upload([`${ANN}7.5`, `${JOSE}0`, `${AL}0`], 'Homework'),
    );
  });

  it("keeps every column that names a student, and none of staff's notes or overrides", async () => {
    const who = 'LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section';
    const wide = lines(`${who},Notes,Lab 1 (8),Override Score`, 'Lee,Ann,1,7,alee,i7,school,A,=ill,,90');
    const { text, notices } = await exported(results, { format: 'canvas' }, wide);
    expect(text).toBe(lines(`${who},Lab 1 (8)`, 'Lee,Ann,1,7,alee,i7,school,A,7.5'));
    expect(notices).not.toContain('formula');
  });

  it('does not write the upload over the gradebook', async () => {
    await expect(exported(results, { format: 'canvas', into: 'a.csv', out: './a.csv' })).rejects.toThrow(
      'another path',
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

  const HEADER = 'Identifier,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments';
  const filledIn = async (marked: Results, ...rows: string[]) => {
    const { text, notices } = await exported(marked, { format: 'moodle' }, lines(HEADER, ...rows));
    return { rows: rowsOf(text), notices };
  };

  it('counts only the cells that it filled, and gives no grade that Moodle would skip', async () => {
    const marked = resultsOf([student('1', [5, null]), student('2', [5, 5]), student('3', [5, 7])]);
    const { rows, notices } = await filledIn(
      marked,
      'Participant 1,,20,Yes,-,',
      'Participant 2,4,20,No,-,',
      'Participant 3,,20,Yes,-,',
    );
    expect(rows.map((row) => [row.Grade, row['Feedback comments'] !== ''])).toEqual([
      ['', false],
      ['4', false],
      ['20', true],
    ]);
    expect(notices).toMatch(
      /for 1 of the 3 [^]*2 was left .* locked[^]*no mark yet: 1\.[^]*higher mark: 3\.[^]*before any/,
    );
  });

  it("writes a summary as a comment, and replaces it on a regrade without losing staff's words", async () => {
    const adjustments = [{ kind: 'override' as const, change: 0, reason: 'Use <b> & $& less.' }];
    const first = await filledIn(resultsOf([student('1', [5, 2], { adjustments })]), 'Participant 1,,10,Yes,-,See me.');
    const comment = first.rows[0]!['Feedback comments']!;
    expect(comment).toBe(
      'See me. <p>Automatic feedback on Lab 1: 7 / 10. <br>q1: Correct (5 / 5). <br>q2: Wrong answer (2 / 5). ' +
        '<br>0: Use &lt;b&gt; &amp; $&amp; less. <br>End of the automatic feedback.</p>',
    );
    for (const downloaded of [comment, comment.replace(/<.*?>/g, '')]) {
      const { rows } = await filledIn(
        resultsOf([student('1', [5, 5])]),
        `Participant 1,7,10,Yes,-,${downloaded} Thanks.`,
      );
      expect(rows[0]!['Feedback comments']).toMatch(
        /^See me\. <p>Automatic [^<]* 10 \/ 10\.(?!.*less).*<\/p> Thanks\.$/,
      );
    }
  });

  it.each([
    ['ID,評点,最大評点,最終更新日時 (評点),フィードバックコメント', true],
    ['Identifier,Grade,Maximum Grade,Last modified (grade),My notes', false],
  ])('finds the comments in %s: %s', async (header, isFound) => {
    const { text } = await exported(results, { format: 'moodle' }, lines(header, 'Participant 12,,10,-,'));
    expect(text.includes(',7.5,10,-,<p>')).toBe(isFound);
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
