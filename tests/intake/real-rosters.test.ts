import { describe, expect, test } from 'vitest';
import { applyRoster } from '../../harness/intake/roster/apply-roster.js';
import { parseRoster } from '../../harness/intake/roster/roster.js';
import type { HandIn } from '../../harness/model/submission.js';
import { makeFolder } from '../support/folders.js';
import { read } from './read.js';

const settings = { due: '2026-03-01T17:00:00+01:00' };
const work = (id: string, text = id, more: Partial<HandIn> = {}): HandIn => ({
  id,
  files: [{ path: 'a.ts', text }],
  ...more,
});
const apply = (text: string, handIns: HandIn[], more = {}) =>
  applyRoster(handIns, parseRoster(Buffer.from(text), 'roster.csv'), { ...settings, ...more });

describe('times', () => {
  test.each([
    ['GitHub Classroom', 'github_username,submission_timestamp\n7,2026-03-04 15:00:00 UTC'],
    ['Gradescope', 'SID,Submission ID,Submission Time,Lateness (H:M:S)\n7,1,2026-03-04 07:00:00 -0800,71:00:00'],
    ["Canvas's API", 'user_id,submitted_at\n7,2026-03-04T15:00:00Z'],
    ['a report', 'id,Submitted Date\n7,"Mar 4, 2026 at 4:00 p.m."'],
    ['a form', 'Timestamp,Username\n2026/03/04 5:00:00 PM GMT+2,7'],
    ['a sheet with two times', 'id,Timestamp,Date Submitted\n7,2026-03-09 10:00,2026-03-04 16:00'],
  ])('of hand-in from %s', (_, text) => {
    const { handIns, notices } = apply(text, [work('7')]);
    expect([Date.parse(handIns[0]!.handedInAt!), notices]).toEqual([Date.parse('2026-03-04T15:00:00Z'), []]);
  });

  test('without a zone are read in timeZone, whatever the offset of the due time', () => {
    const { handIns } = apply('id,submitted\n7,2026-03-30 16:00', [work('7')], { timeZone: 'Europe/Berlin' });
    expect(handIns[0]!.handedInAt).toBe('2026-03-30T16:00:00+02:00');
  });

  test.each([
    [
      'Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,Last modified (submission),Last modified (grade)',
      'Submitted for grading - 2 days 23 hours late',
      'Extension granted until:',
      (day: number) => `Thursday, ${day} March 2026, 5:00 PM`,
    ],
    [
      'ID,Vollständiger Name,Status,Abgabebeginn,Fälligkeitsdatum,Letzte Abgabemöglichkeit,Bewertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)',
      'Zur Bewertung abgegeben',
      'Erweiterung der Abgabe möglich bis:',
      (day: number) => `Donnerstag, ${day}. März 2026, 17:00`,
    ],
    [
      'Identificador,Nombre completo,Estado,Desde,Fecha de entrega,Fecha límite,Calificación,Última modificación (entrega),Última modificación (calificación)',
      'Enviado para calificar',
      'Plazo ampliado hasta:',
      (day: number) => `jueves, ${day} de marzo de 2026, 17:00`,
    ],
  ])("and extensions from Moodle's worksheet: %s", (header, status, granted, time) => {
    const row = (id: number, extra: string, due: number) =>
      `Participant ${id},Sample ${id},"${status}${extra}",,"${time(due)}","${time(20)}",,"${time(4)}","${time(25)}"`;
    const rows = [row(1, '', 1), row(2, '', 5), row(3, ` - ${granted} ${time(6)}`, 5)];
    const { handIns, notices } = apply([header, ...rows].join('\n'), [work('1'), work('2'), work('3')]);
    expect(handIns.map(({ extension }) => extension?.slice(0, 10))).toEqual([undefined, '2026-03-05', '2026-03-06']);
    expect([handIns[0]!.handedInAt, notices]).toEqual(['2026-03-04T17:00:00+01:00', []]);
  });

  test('an extension that cannot be read leaves the time of hand-in unknown, with a notice', () => {
    const { handIns, notices } = apply(
      'Identifier,Status,Grade,Last modified (submission),Last modified (grade)\nParticipant 1,Submitted - Until: 2026年 03月 5日 17:00,,2026-03-04 16:00,-',
      [work('1')],
    );
    expect([handIns[0]!.handedInAt, notices]).toEqual([undefined, [expect.stringMatching(/cannot be read.*: 2\.$/)]]);
  });

  test.each(['id,Uploaded\n7,2026-03-04 16:00', 'id,Extension\n7,2 days', 'id,Partner\n7,8'])(
    'a column that may be meant to change a mark gets a notice: %j',
    (text) => {
      expect(apply(text, [work('7')]).notices).toEqual([
        expect.stringMatching(/^The column "\w+" of roster.csv is not used/),
      ]);
    },
  );
});

describe('groups', () => {
  const pairs =
    'id,name,group\n1,Ann Lee,Team 1\n2,Bo Kim,team1\n3,Cy Ng,Team 2\n4,Di Roy,Team 2\n5,Ed Poe,-\n6,Flo Orr,-';
  const texts = ({ handIns }: { handIns: HandIn[] }) =>
    Object.fromEntries(handIns.map(({ id, files }) => [id, files[0]?.text]));

  test.each([
    ["a member's folder", [work('2', 'one'), work('3', 'two')]],
    ["the group's folder", [work('team-1', 'one'), work('Team 2', 'two')]],
    ["Canvas's names", [work('1', 'one', { name: 'team1' }), work('4', 'two', { name: 'team2' })]],
    [
      "Moodle's names, whose numbers are also students'",
      [work('3', 'one', { name: 'Team 1' }), work('5', 'two', { name: 'Team 2' })],
    ],
    ['clones', [work('lab-team1', 'one', { otherIds: ['team1'] }), work('lab-team2', 'two', { otherIds: ['team2'] })]],
    [
      'one member, beside a PDF of the other',
      [work('1', 'one'), { id: '2', files: [], refusal: 'A PDF.' }, work('3', 'two')],
    ],
  ])('every member gets the work from %s', (_, handIns) => {
    const found = apply(pairs, handIns);
    expect(texts(found)).toEqual({ 1: 'one', 2: 'one', 3: 'two', 4: 'two', 5: undefined, 6: undefined });
    expect(found.handIns[1]).toMatchObject({ name: 'Bo Kim', group: 'Team 1' });
    expect(found.handIns[1]!.refusal).toBeUndefined();
  });

  test.each([
    ['Team 1', 'team-1', 'one'],
    ['Owls', 'Owls.', 'one'],
    ['Owls', 'Ｏｗｌｓ', 'one'],
    ['1.1', '11', undefined],
    ['C#', 'C++', undefined],
  ])('where one row has the group %s and another %s, the second gets the work %s', (first, second, text) => {
    const found = apply(`id,group\n7,${first}\n8,${second}`, [work('7', 'one')], { groups: true });
    expect(texts(found)).toEqual({ 7: 'one', 8: text });
  });

  test("Canvas's group set is a roster, and a member has the time of the work", () => {
    const { handIns } = apply(
      'name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\nAnn Lee,1,S1,al,A,Owls,9,\nBo Kim,2,S2,bk,A,Owls,9,',
      [work('1', 'one', { name: 'owls', handedInAt: '2026-03-04T15:00:00Z' })],
    );
    expect(handIns[1]).toMatchObject({
      id: '2',
      otherIds: ['S2', 'bk'],
      handedInAs: '1',
      handedInAt: '2026-03-04T15:00:00Z',
    });
  });

  const tutorials = 'id,group\n1,Mon\n2,Mon\n3,Mon\n4,Tue\n5,Tue\n6,Tue';
  const separate = ['1', '2', '4', '5'].map((id) => work(id));

  test('a tutorial group shares nothing, unless the assignment says so', () => {
    const found = apply(tutorials, separate);
    expect(texts(found)).toMatchObject({ 3: undefined, 6: undefined });
    expect(found.notices[0]).toContain('put "groups": true');
    expect(found.handIns.filter(({ group }) => group)).toEqual([]);
    const large = `id,group\n${Array.from({ length: 9 }, (_, at) => `${at + 1},Mon`).join('\n')}`;
    expect(texts(apply(large, [work('1')]))[2]).toBeUndefined();
    expect(texts(apply(pairs, [work('1')], { groups: false }))[2]).toBeUndefined();
  });

  test('where members differ, each keeps their own and the others get the latest', () => {
    const timed = separate.map((one) => ({ ...one, handedInAt: `2026-03-0${9 - Number(one.id)}T12:00:00Z` }));
    const found = apply(tutorials, timed, { groups: true });
    expect(texts(found)).toEqual({ 1: '1', 2: '2', 3: '1', 4: '4', 5: '5', 6: '4' });
    expect(found.notices[1]).toMatch(/different submissions.*Mon \(1\); Tue \(4\)\.$/);
  });

  test("a student whose id is also a group's name keeps their work to themselves", () => {
    expect(texts(apply('id,group\n1,\n2,1\n3,1', [work('1')]))).toEqual({ 1: '1', 2: undefined, 3: undefined });
  });
});

test("Canvas's test student is neither on the roster nor in the download", async () => {
  const gradebook = 'Student,ID,SIS User ID,SIS Login ID,Section\n"Lee, Ann",1,S1,al,A\n"Student, Test",9,,4c96f8db,A';
  const ids = (text: string) => parseRoster(Buffer.from(text), 'grades.csv').people.map(({ id }) => id);
  expect(ids(gradebook)).toEqual(['1']);
  expect(ids(gradebook.replace('9,,', '9,S9,'))).toEqual(['1', '9']);
  expect(ids('id,name\n9,Test Student')).toEqual(['9']);
  const found = await read(
    makeFolder({ 'leeann_1_5_double-it.ts': 'let a;', 'studenttest_9_6_double-it.ts': 'let b;' }),
  );
  expect([found.ids, found.notices]).toEqual([['1'], [expect.stringContaining("Canvas's test student")]]);
});
