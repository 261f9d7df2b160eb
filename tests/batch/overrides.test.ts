import { expect, test } from 'vitest';
import { parseOverrides, readOverrides } from '../../harness/batch/overrides.js';
import type { Assignment } from '../../harness/model/spec.js';
import { makeFolder } from '../support/folders.js';

const questions = [
  { id: 'sum', marks: 2 },
  { id: 'style', marks: 3 },
];
const assignment = { name: 'lab', due: '2030-03-01T17:00:00+13:00', questions } as Assignment;
const students = [
  { id: 's001', otherIds: ['ann@example.org'] },
  { id: '007' },
  { id: 'Bo' },
  { id: 'bo' },
  { id: '__proto__' },
];
const HEADER = 'student,question,mark,due,comment\n';

function read(content: string | Buffer, of = assignment) {
  return [...parseOverrides(Buffer.from(content), 'o.csv', of, students).overrides];
}

const clean = `${HEADER}s001,sum,1.5,,"Close, but très slow"\ns001,,,2030-03-04T17:00:00+13:00,\n__proto__,,4,,\n`;
const expected = [
  ['s001', [{ question: 'sum', mark: 1.5, comment: 'Close, but très slow' }, { due: '2030-03-04T17:00:00+13:00' }]],
  ['__proto__', [{ mark: 4 }]],
];

test.each([
  ['clean', clean],
  ['with a BOM and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
  ['as Windows-1252', Buffer.from(clean, 'latin1')],
  [
    'from a German spreadsheet, with a title, other columns and empty rows',
    'Lab overrides;;;;;\n\nName;Comment;DUE;Mark;Question;Student ID\nAnn;Close, but très slow;;1,5;SUM;S001\n;;;;;\n' +
      'Ann;;04.03.2030 17:00;;;Ann@example.org\nPat;;;4;Total;__proto__\nBo;;;;style;Bo\n',
  ],
])('reads a file saved %s', (_, content) => {
  expect(read(content)).toEqual(expected);
});

test('an empty file, or a header alone, overrides nothing', () => {
  expect([read(''), read('\uFEFF\r\n'), read(HEADER)]).toEqual([[], [], []]);
});

test.each([
  ['s01,sum,1,,', 'There is no student "s01" in the submissions. Did you mean "s001"?'],
  ['7,sum,1,,', 'Did you mean "007"?'],
  ['BO,sum,1,,', '"BO" could be any of the students Bo, bo.'],
  [',sum,1,,', 'This row names no student.'],
  ['s001,styel,1,,', 'lab has no question "styel".'],
  ['s001,sum,2.5,,', 'The mark 2.5 is out of range. Give one from 0 to 2 for sum.'],
  ['s001,,-1,,', 'Give one from 0 to 5 for the total.'],
  ['s001,,6,,', 'To give extra marks, say why in the comment.'],
  ['s001,,45,,Meant as 4.5', 'Give one from 0 to 5 for the total.'],
  ['s001,sum,3,,Extra', 'Give one from 0 to 2 for sum.'],
  ['all,sum,1,,', 'Write * for the whole class.'],
  ['s001,sum,+1,,', 'Write the new mark itself'],
  ['s001,sum,50%,,', 'The mark "50%" is not a plain number.'],
  ['s001,,,03/04/2030 17:00,', 'does not make clear which number is the day'],
  ['s001,,,2030-03-04,', 'has no time of day'],
  ['s001,,,2030-02-30T17:00Z,', 'is not a date with a time'],
  ['s001,sum,,2030-03-04T17:00Z,', 'A due time applies to all of a submission'],
])('refuses the row %s', (row, message) => {
  expect(() => read(`${HEADER}\n${row}\n`)).toThrow(/^o\.csv:3 {2}[^\n]+$/);
  expect(() => read(`${HEADER}\n${row}\n`)).toThrow(message);
});

test('refuses a time without a zone where the assignment lends none', () => {
  expect(() => read(`${HEADER}s001,,,2030-03-04 17:00,`, { ...assignment, due: undefined })).toThrow(
    'has no time zone',
  );
});

test('refuses duplicates, all at once, also under another id', () => {
  const rows = ['s001,sum,1,,', 'ann@example.org,Sum,2,,', 's001,,,2030-03-04T17:00Z,', 's001,,3,2030-03-05T17:00Z,'];
  expect(() => read(HEADER + rows.join('\n'))).toThrow(
    'o.csv:3  s001 already has a mark for sum, on line 2. Keep one of the two.\no.csv:5  s001 already has a due time, on line 4.',
  );
});

test.each([
  ['student,question,makr,comment\ns001,sum,1,x', 'o.csv:1  "makr" is not a known column.'],
  ['student,question,mark,deadline\ns001,,,2030-03-04T17:00Z', 'Call it "due" or "comment"'],
  ['student,mark,score\ns001,1,2', 'The columns "mark" and "score" both give the mark.'],
  ['s001,sum,1,,', 'Start the file with the row student,question,mark,due,comment.'],
])('never ignores a column that may matter: %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test("a student's mark replaces their group's, and that the class's, in whatever order the rows stand", () => {
  const team = [{ id: 's001', group: 'Team 1' }, { id: 's002', group: 'Team 1' }, { id: 's003' }];
  const rows = ['s001,sum,0.5,,Own', 'team 1,sum,1,,Group', '*,sum,2,,Class', '*,sum,,,A note'];
  for (const order of [rows, rows.toReversed()]) {
    const { overrides } = parseOverrides(Buffer.from(HEADER + order.join('\n')), 'o.csv', assignment, team);
    const comments = team.map(({ id }) =>
      overrides
        .get(id)!
        .map(({ comment }) => comment)
        .sort(),
    );
    expect(comments).toEqual([
      ['A note', 'Own'],
      ['A note', 'Group'],
      ['A note', 'Class'],
    ]);
  }
  expect(() => parseOverrides(Buffer.from(`${HEADER}Taem 1,sum,1,,`), 'o.csv', assignment, team)).toThrow(
    'There is no student or group "Taem 1". Did you mean "Team 1"?',
  );
  expect(() => read(`${HEADER}*,sum,1,,\n*,sum,2,,`)).toThrow('The whole class already has a mark for sum, on line 2.');
});

test('a column that is not used, and a total above all the marks, get a notice', () => {
  const text = 'student,question,mark,due,comment,Penalty,Empty\ns001,,6,,For the extra work,2,';
  expect(parseOverrides(Buffer.from(text), 'o.csv', assignment, students).notices).toEqual([
    expect.stringMatching(/^The column "Penalty" of o\.csv is not used/),
    's001 gets a total of 6 from o.csv, although the questions are worth 5.',
  ]);
});

test('a file that looks meant as the overrides gets a notice, and no other file does', async () => {
  const byName = [
    'Lab Overrides.xlsx',
    'submissions/lab.overides.csv',
    'submissions/lab.overrides.csv.txt',
    'submissions/lab/overrides.csv',
  ];
  const others = [
    'submissions/lab-2.overrides.csv',
    'submissions/lab/overrides.ts',
    'submissions/~$lab.overrides.xlsx',
  ];
  const courseDir = makeFolder({
    ...Object.fromEntries(
      [...byName, ...others, 'questions/lab/q.json', 'questions/lab-2/q.json'].map((path) => [path, 'x']),
    ),
    'submissions/changes.csv': clean,
    'roster.csv': 'id,due,grade\ns001,2030-03-04 17:00,3',
  });
  const { overrides, notices } = await readOverrides({ ...assignment, courseDir }, students);
  expect(notices.map((notice) => notice.split(' looks like')[0]).sort()).toEqual(
    [...byName, 'submissions/changes.csv'].sort(),
  );
  expect(overrides.size).toBe(0);
});
