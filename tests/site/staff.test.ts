import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { studentView } from '../../harness/model/student-view.js';
import { withSummary } from '../../harness/report/export/moodle-comment.js';
import { seedmark } from '../support/command.js';
import { writeTree } from '../support/folders.js';
import { gradeCourse } from '../support/marks.js';
import { type Client, client, invite, type StartedSite, startSite, until } from '../support/site.js';
import { answer, reference, WRONG } from './course.js';
import { styleCourse, textIn, WORK } from './staff-course.js';

const comment = { file: 'work.ts', line: 2, code: '  return n + n;', text: '=Say <b>why</b>.' };

/** Saves a marking as the page does, on top of the one that is stored. */
async function mark(staff: Client, at: string, student: string, marking: object) {
  const path = `${at}/marking/style/students/${student}`;
  const { work, last } = await staff.get(path);
  return staff.succeed('PUT', path, { marking: { lineComments: [], ...marking }, work, seen: last?.id ?? 0 });
}

async function regrade(staff: Client, at: string) {
  await staff.succeed('POST', `${at}/regrade`, { why: 'Mended.' });
  await until(async () => !(await staff.get(at)).isRegrading);
  return (await staff.get(at)).changes[0].outcome;
}

const gradebook = (site: StartedSite) =>
  fetch(`${site.url}/api/staff/gradebook.csv`, {
    headers: { Authorization: `Bearer ${site.staffLink.split('/').at(-1)}` },
  });

describe('a class on the site', () => {
  const AT = 'staff/work/site';
  const course = styleCourse({ due: '2020-03-01T17:00:00+13:00', late: { percentPerDay: 50, maxDays: 1 } });
  let site: StartedSite;
  let [staff, tutor, s1, s2, s3]: Client[] = [];
  const staffMarks = async () => (await staff.get('assignments/work/marks')).map((one) => one.mark);
  const extend = (student: string, due: string | null, seen = 0) =>
    staff.send('PUT', `${AT}/students/${student}/extension`, { due, why: 'PRIVATE illness', seen });

  beforeAll(async () => {
    site = await startSite(course);
    staff = site.staff;
    tutor = client(site.url, (await invite(course, ['t1'], ['--staff'])).t1.token);
    [s1, s2, s3] = await site.students('s1', 's2', 's3', 's4');
    for (const question of ['double', 'quadruple']) await s1.check(question, WORK);
    for (const expression of ['n + 2', '2 + n', '4']) await s2.check('double', answer('double', expression));
    await s3.succeed('PUT', s3.at('double', '/draft'), { files: { 'work.ts': WRONG } });
  });
  afterAll(() => site.stop());

  test('a student reaches no route of the staff', async () => {
    const student = `${AT}/students/s1`;
    const routes = {
      GET: ['staff', 'staff/gradebook.csv', AT, student, `${student}/report`, `${AT}/marking/style/students/s1`],
      PUT: [`${AT}/release`, `${student}/override`, `${student}/extension`, `${AT}/marking/style/rubric`],
      POST: [`${AT}/regrade`, `${AT}/marking/style/next`],
    };
    for (const [method, paths] of Object.entries(routes))
      for (const path of paths) expect([path, (await s1.send(method, path)).status]).toEqual([path, 403]);
  });

  test('the live view says who has begun, who is stuck, and what goes wrong', async () => {
    const { students, mistakesHtml, byHand } = await staff.get(AT);
    expect(students.map(({ hasBegun }) => hasBegun)).toEqual([true, true, true, false]);
    expect(students.flatMap(({ id, stuckOn }) => stuckOn.map((one) => [id, one]))).toEqual([
      ['s2', { question: 'double', checks: 3 }],
    ]);
    expect(mistakesHtml).toContain('#/staff/work/site/students/s2/');
    expect(mistakesHtml).not.toContain('quadruple');
    expect(byHand).toEqual([{ question: 'style', marked: 0, total: 2 }]);
  });

  test('two markers are sent to different answers, and neither overwrites the other unseen', async () => {
    const next = async (marker: Client) => (await marker.succeed('POST', `${AT}/marking/style/next`, {})).student;
    expect([await next(staff), await next(tutor)]).toEqual(['s1', 's2']);
    const path = `${AT}/marking/style/students/s1`;
    const { work, alsoOpenBy } = await tutor.get(path);
    expect(alsoOpenBy).toEqual(['Instructor']);
    await mark(staff, AT, 's1', { ticked: ['names', 'dead'], lineComments: [comment] });
    const late = await tutor.send('PUT', path, { marking: { mark: 3, lineComments: [] }, work, seen: 0 });
    expect([late.status, late.body.error]).toEqual([409, expect.stringMatching(/^Instructor changed this/)]);
    expect((await tutor.get(path)).last.marking.ticked).toEqual(['names', 'dead']);
  });

  test("an extension is in the assignment's zone, and its reason stays with staff", async () => {
    expect((await staffMarks())[0]).toBe(0);
    expect((await extend('s1', '2020-03-01T16:00')).body.error).toMatch(/must end after/);
    expect((await extend('s1', 'soon')).status).toBe(400);
    const { body } = await extend('s1', '2999-01-01T09:00');
    expect(body).toMatchObject({
      due: expect.stringMatching(/^2999-01-01T09:00.*\+13:00$/),
      by: 'Instructor',
      why: 'PRIVATE illness',
    });
    expect((await staffMarks())[0]).toBe(4.5);
    expect((await extend('s1', null)).status).toBe(409);
    const own = await s1.get('assignments/work');
    expect([own.due, JSON.stringify(own).includes('PRIVATE')]).toEqual([body.due, false]);
  });

  test('a student sees nothing of a mark by hand, or of a hidden test, until each is released', async () => {
    const seen = async () =>
      JSON.stringify([await s1.get('assignments'), await s1.get('assignments/work'), await s1.question('style')]);
    const lastFeedback = async () => {
      const { history } = await s2.question('double');
      return JSON.stringify(await s2.get(s2.at('double', `/attempts/${history.at(-1).id}`)));
    };
    const release = (handMarks: boolean, hiddenTests: boolean) =>
      staff.succeed('PUT', `${AT}/release`, { handMarks, hiddenTests, why: 'Done.' });
    expect(await seen()).not.toMatch(/Clear names|Say <b>|1\.5|4\.5/);
    await release(true, false);
    expect(await s1.question('style')).toMatchObject({ bestMark: 1.5, byHand: { lineComments: [comment] } });
    expect(await lastFeedback()).not.toContain('4242');
    await release(false, true);
    expect(await seen()).not.toMatch(/Clear names|Say <b>|1\.5|4\.5/);
    expect(await lastFeedback()).toContain('4242');
  });

  test("an edit of an item goes into the question's file, and moves the mark of everyone who has it", async () => {
    const before = { id: 'names', text: 'Clear names', marks: 2 };
    const edit = () =>
      staff.send('PUT', `${AT}/marking/style/rubric`, { before, text: 'Good names', marks: 1.5, why: 'Too high.' });
    const written = textIn(course, 'questions/work/style.json');
    expect((await edit()).status).toBe(200);
    expect(textIn(course, 'questions/work/style.json')).toBe(
      written.replace('"Clear names", "marks": 2', '"Good names", "marks": 1.5'),
    );
    expect((await staffMarks())[0]).toBe(4);
    expect((await edit()).status).toBe(409);
  });

  test('an appeal gets one reply, and an override counts at once and can be taken back', async () => {
    await s2.succeed('POST', s2.at('double', '/appeals'), { text: 'It works for 2.' });
    const [{ id }] = (await staff.get(AT)).openAppeals;
    const reply = (marker: Client, text: string) => marker.send('PUT', `${AT}/students/s2/appeals/${id}`, { text });
    expect([(await reply(tutor, 'Half a mark.')).status, (await reply(staff, 'No.')).status]).toEqual([200, 409]);
    const override = (more: object) =>
      tutor.send('PUT', `${AT}/students/s2/override`, {
        question: 'double',
        mark: 0.5,
        why: 'Appeal.',
        seen: 0,
        ...more,
      });
    for (const bad of [{ mark: 2 }, { mark: -1 }, { why: ' ' }, { question: 'style' }])
      expect((await override(bad)).status).toBe(400);
    const { body } = await override({});
    expect(await s2.question('double')).toMatchObject({
      bestMark: 0.5,
      appeals: [{ reply: { text: 'Half a mark.' } }],
    });
    await override({ mark: null, seen: body.id });
    expect((await s2.question('double')).bestMark).toBe(0);
    const { changes } = await staff.get(`${AT}/students/s2`);
    expect(changes.map(({ kind, by }) => `${kind} ${by}`)).toEqual(['override t1', 'override t1', 'reply t1']);
  });

  test('new work asks for another look, and keeps its mark until then', async () => {
    await s1.check('double', `// Mended.\n${WORK}`);
    expect((await staff.get(`${AT}/marking/style`)).students[0]).toMatchObject({ id: 's1', state: 'changed' });
    expect((await staff.get(AT)).notices).toEqual([expect.stringMatching(/^The work of s1 has changed since style/)]);
    expect((await staffMarks())[0]).toBe(4);
  });

  test('a regrade marks the attempts at a mended question again, and grade and the gradebook agree with the site', async () => {
    writeTree(course, {
      'reference/work/work.ts': reference['work.ts'].replace('double(double(n))', 'n === 0 ? 1 : 4 * n'),
    });
    await until(async () => (await staff.get(AT)).outdated > 0);
    await mark(staff, AT, 's2', { mark: 1 });
    await extend('s2', '2999-01-01T09:00');
    expect(await regrade(staff, AT)).toBe('The marks of 1 student changed: s1 (4 to 3.3333).');
    expect([(await staff.get(AT)).outdated, await staffMarks()]).toEqual([0, [3.3333, 1, 0, 0]]);
    expect(await (await gradebook(site)).text()).toMatch(/s1,,3.3333,3.3333,6,.*\r\ns2,,1,1,6/);
    const { results } = await gradeCourse(course, ['--site']);
    expect(results.students.map((one) => one.mark)).toEqual([3.3333, 1, 0, 0]);
  });
});

test('a dispute shows while the class works, and the partners of a group share one marking', async () => {
  const course = writeTree(styleCourse({ groups: true }, { g1: WORK, g3: WRONG }), {
    'reference/work/work.ts': reference['work.ts'].replace('n * SECRET_FACTOR', '(n > 9 && n < 99 ? 0 : 2 * n)'),
    'roster.csv': 'id,group\ng1,Owls\ng2,Owls\ng3,Wrens',
  });
  await gradeCourse(course, ['--roster', 'roster.csv']);
  const site = await startSite(course);
  onTestFinished(async () => void (await site.stop()));
  for (const student of await site.students('s1', 's2', 's3', 's4')) await student.check('double', WORK);
  expect((await site.staff.get('staff/work/site')).warningsHtml).toMatch(/Dispute in double.*double\(10\).*>s4</s);

  await mark(site.staff, 'staff/work/download', 'g2', { ticked: ['names'] });
  const { students } = await site.staff.get('staff/work/download/marking/style');
  expect(students.map(({ state }) => state)).toEqual(['marked', 'marked', 'unmarked']);
});

describe('a class that grade marked from a download', () => {
  const AT = 'staff/work/download';
  const course = styleCourse({}, { d1: WORK, d2: WORK, d3: WRONG });
  let site: StartedSite;
  beforeAll(async () => {
    await gradeCourse(course);
    site = await startSite(course);
    await mark(site.staff, AT, 'd1', { ticked: ['names', 'dead'], comment: 'Nearly.', lineComments: [comment] });
    await mark(site.staff, AT, 'd2', { ticked: ['reuse'] });
  });
  afterAll(() => site.stop());

  test('the gradebook waits for the regrade that brings the stored marks into the reports', async () => {
    expect([(await site.staff.get(AT)).outdated, (await gradebook(site)).status]).toEqual([2, 409]);
    expect(await regrade(site.staff, AT)).toMatch(/^The marks of 2 students changed: d1 \(no total to 4.5\)/);
    expect(await (await gradebook(site)).text()).toMatch(/d1,,4.5,.*\r\nd2,,4,.*\r\nd3,,,/);
  });

  test('reports and exports carry the rubric and the comments, and grade says where the overrides file disagrees', async () => {
    writeTree(course, {
      'submissions/work.overrides.csv': 'student,question,mark\nd1,style,3\nd2,style,1\nd3,style,2',
    });
    const { results, page } = await gradeCourse(course);
    expect(results.students.map((one) => one.mark)).toEqual([4.5, 4, 2]);
    expect(results.notices).toEqual([
      'The overrides file and the site disagree about d1. The mark for style is 3 in the file, and 1.5 on the site, which counts.',
    ]);
    const out = join(course, 'gradescope.json');
    await seedmark(['export', 'work', '--format', 'gradescope', '--student', 'd1', '--out', out], { cwd: course });
    const texts = [
      page('d1').replaceAll('`', ''),
      textIn(course, 'reports/work/marks.csv'),
      textIn(course, 'gradescope.json'),
    ];
    for (const text of texts)
      expect(text).toMatch(
        /Clear names \(\+2\).*Not given: Reuses double.*Dead .*\(-0\.5\).*Nearly\..*work\.ts:2: =Say/s,
      );
    const moodle = withSummary('', studentView(results, results.students[0]));
    expect(moodle).toMatch(/Clear names \(\+2\).*work\.ts:2: =Say &lt;b&gt;/);
    expect(page('d1', 'html')).toMatch(/<li class="noted" id="f0-2">.*=Say &lt;b&gt;why/);
  });

  test('a ticked item that is gone leaves the answer without a mark, and is no zero', async () => {
    const style = textIn(course, 'questions/work/style.json').replace('"names"', '"renamed"');
    writeTree(course, { 'questions/work/style.json': style, 'submissions/work.overrides.csv': '' });
    const { results } = await gradeCourse(course);
    expect(results.students.map((one) => one.mark)).toEqual([null, 4, null]);
    expect(results.notices).toEqual([expect.stringMatching(/^The site's mark for style is not applied to d1, /)]);
  });
});
