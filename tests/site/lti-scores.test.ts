import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { writeTree } from '../support/folders.js';
import { type StartedSite, startSite, until } from '../support/site.js';
import { answer, questions, RIGHT, siteCourse, WRONG } from './course.js';
import { learner, type Rules, SCORE_SCOPE, type StandIn, startPlatform, teacher, type User } from './lti-platform.js';

const QUADRUPLE = answer('quadruple', '4 * n');

describe.each<Rules>(['canvas', 'moodle'])('scores for a stand-in for %s', (rules) => {
  const course = siteCourse();
  const students = [1, 2, 3, 4, 5, 6].map((number) => learner(`s00${number}`));
  const [s1, s2, s3, s4, s5, idle] = students;
  let site: StartedSite;
  let platform: StandIn;

  const unsent = async () => (await site.staff.get('lti')).platforms[0].courses[0].unsent;
  const arrives = (user: User, mark: number | null) => until(() => platform.gradeOf(user)?.mark === mark);
  const fails = (cause: string) => until(async () => (await unsent()).some(({ problem }) => problem?.includes(cause)));
  const retry = () => site.staff.succeed('POST', 'lti/retry');
  const seen = new Map<User, number>();
  async function override(user: User, mark: number | null, question = '') {
    const path = `staff/work/site/students/${user.login}`;
    await site.staff.succeed('PUT', `${path}/override`, { question, mark, why: 'A test.', seen: seen.get(user) ?? 0 });
    seen.set(user, Math.max(...(await site.staff.get(path)).changes.map(({ id }) => id)));
  }
  async function killAndStart(meanwhile = () => {}) {
    await site.stop('SIGKILL');
    meanwhile();
    site = await startSite(course, ['--port', new URL(site.url).port]);
  }

  beforeAll(async () => {
    [site, platform] = await Promise.all([startSite(course), startPlatform(rules, [...students])]);
    await platform.connectTo(site);
    await (await platform.enter(teacher('t1'))).check('double', RIGHT);
  });
  afterAll(() => Promise.all([site?.stop(), platform?.stop()]));

  test('each change arrives, in order, and only new work counts as a submission', async () => {
    const student = await platform.enter(s1);
    await student.check('double', WRONG);
    await arrives(s1, 0);
    await student.check('double', RIGHT);
    await arrives(s1, 1);
    for (const mark of [2.5, 0.5, 2]) await override(s1, mark);
    await arrives(s1, 2);
    expect(platform.gradeOf(s1).submissions).toBe(2);
    expect(platform.scores.filter(({ isAccepted }) => !isAccepted)).toEqual([]);
    expect(platform.scoresOf(s1).at(-1).submission.submittedAt).toBe(
      (await student.question('double')).history[1].arrivedAt,
    );
  });

  test('a mark that staff give without any work arrives, and is emptied when they take it back', async () => {
    await override(s2, 3);
    await arrives(s2, 3);
    await override(s2, null);
    await arrives(s2, null);
  });

  test('an outage is shown to staff, and the latest mark arrives after it, even across a kill', async () => {
    const student = await platform.enter(s3);
    platform.isDown = true;
    await student.check('double', RIGHT);
    await fails('503: Down for maintenance');
    await student.check('quadruple', QUADRUPLE);
    await killAndStart();
    expect(await unsent()).toEqual([
      { assignment: 'work', student: 's003', mark: 3, problem: expect.stringContaining('503') },
    ]);
    expect(await site.staff.get('lti/failures')).toBe(1);
    platform.isDown = false;
    await arrives(s3, 3);
    expect(platform.scoresOf(s3)).toHaveLength(1);
    await until(async () => (await site.staff.get('lti/failures')) === 0);
  });

  test('a score whose answer was lost is not trusted, even if the mark goes back to the one before', async () => {
    platform.losesAnswers = true;
    await override(s3, 1);
    await arrives(s3, 1);
    await override(s3, null);
    await killAndStart(() => (platform.losesAnswers = false));
    await arrives(s3, 3);
  });

  test('a score that is refused holds up no other, and a token that is withdrawn is replaced', async () => {
    const stranger = learner('s000');
    await (await platform.enter(stranger)).check('double', RIGHT);
    await fails('not a student');
    await override(s4, 1);
    await arrives(s4, 1);
    platform.tokens.clear();
    platform.allowedScopes = [];
    await override(s4, 2);
    await fails(rules === 'canvas' ? 'invalid_scope' : 'does not allow');
    platform.allowedScopes = [SCORE_SCOPE];
    platform.members.push(stranger);
    await retry();
    await Promise.all([arrives(stranger, 1), arrives(s4, 2)]);
  });

  test('a total that waits for staff is sent without a number, until their marks are released', async () => {
    const student = await platform.enter(s5);
    writeTree(course, { 'questions/work/style.json': '{ "manual": true, "marks": 3, "prompt": "Be clear." }' });
    await until(async () => (await student.get('assignments/work')).maxMark === 6);
    await student.check('double', RIGHT);
    await arrives(s5, null);
    expect(platform.scoresOf(s5)).toMatchObject([{ gradingProgress: 'PendingManual' }]);
    expect(platform.scoresOf(s5)[0]).not.toHaveProperty('scoreGiven');

    const path = 'staff/work/site/marking/style/students/s005';
    const { work } = await site.staff.get(path);
    await site.staff.succeed('PUT', path, { marking: { mark: 2, lineComments: [] }, work, seen: 0 });
    expect((await unsent()).filter(({ mark }) => mark === 3)).toEqual([]);
    await site.staff.succeed('PUT', 'staff/work/site/release', { handMarks: true, hiddenTests: false, why: 'Done.' });
    // The column is still out of 3.
    await arrives(s5, 1.5);
  });

  test('nothing was sent for staff, or for a student who did nothing', () => {
    expect([...platform.scoresOf(idle), ...platform.scoresOf(teacher('t1'))]).toEqual([]);
  });
});

test("a 0 is taken back when other students' failures put the question on hold", async () => {
  const double = { ...questions.double, tests: [{ args: [2] }, questions.double.tests[2]] };
  const students = Array.from({ length: 7 }, (_, at) => learner(`s00${at + 1}`));
  const [site, platform] = await Promise.all([
    startSite(siteCourse({ disputes: 'hold' }, { double })),
    startPlatform('moodle', students),
  ]);
  onTestFinished(async () => void (await Promise.all([site.stop(), platform.stop()])));
  await platform.connectTo(site);
  const fail = async (user: User) => (await platform.enter(user)).check('double', WRONG);
  await fail(students[0]);
  await until(() => platform.gradeOf(students[0])?.mark === 0);
  await Promise.all(students.slice(1).map(fail));
  await until(() => students.every((user) => platform.gradeOf(user)?.mark === null));
  expect(platform.scoresOf(students[0]).map(({ scoreGiven }) => scoreGiven)).toEqual([0, undefined]);
});
