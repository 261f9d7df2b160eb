import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateKeyPair, UnsecuredJWT } from 'jose';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Logins } from '../../harness/site/lti/logins.js';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';
import { client, invite, type StartedSite, startSite, until } from '../support/site.js';
import { RIGHT, siteCourse, WRONG } from './course.js';
import {
  learner,
  LINKING,
  LTI,
  ROLE,
  type StandIn,
  startPlatform,
  stepIn,
  teacher,
  type User,
} from './lti-platform.js';

const course = siteCourse({ penalties: '50' });
const t1 = teacher('t1');
let site: StartedSite;
let canvas: StandIn;
let moodle: StandIn;

const whoIs = async (user: User, platform = canvas) => (await platform.enter(user)).get('me');
const classIds = async () => (await site.staff.get('assignments/work/marks')).map(({ id }) => id);

beforeAll(async () => {
  [site, canvas, moodle] = await Promise.all([startSite(course), startPlatform('canvas'), startPlatform('moodle')]);
  for (const platform of [canvas, moodle]) await platform.connectTo(site);
});
afterAll(() => Promise.all([site?.stop(), canvas?.stop(), moodle?.stop()]));

describe('the checks of a launch', () => {
  const begin = (fields?: object) => canvas.beginLaunch({ user: learner('s001'), link: 0 }, fields);
  const refused = (cause: string) => ({ status: 403, error: expect.stringContaining(cause) });
  const inSeconds = (seconds: number) => Math.floor(Date.now() / 1000) + seconds;

  test.each([
    ['nothing changed', {}],
    ['a clock that is half a minute ahead', { iat: inSeconds(30) }],
    ['a second audience, with this tool as the authorised party', { aud: 'both' }],
  ])('a launch with %s signs in', async (_, changes: { aud?: string }) => {
    const { claims, finish } = await begin();
    const idToken = await canvas.sign({ ...claims, ...changes, aud: changes.aud ? [claims.aud, 'other'] : claims.aud });
    expect(await finish({ idToken })).toMatchObject({ kind: 'signed-in', route: ['assignments', 'work'] });
  });

  test.each<[string, (claims: { aud: string }) => object, string]>([
    ['another issuer', () => ({ iss: 'https://canvas.beta.instructure.com' }), '"iss"'],
    ['another audience', () => ({ aud: 'other' }), '"aud"'],
    ['another authorised party', () => ({ azp: 'other' }), 'azp'],
    ['two audiences and no authorised party', ({ aud }) => ({ aud: [aud, 'other'], azp: undefined }), 'azp'],
    ['an expiry in the past', () => ({ exp: inSeconds(-120) }), '"exp"'],
    ['no expiry', () => ({ exp: undefined }), '"exp"'],
    ['an old time of issue', () => ({ iat: inSeconds(-3600) }), '"iat"'],
    ['a time of issue in the future', () => ({ iat: inSeconds(3600) }), '"iat"'],
    ['another nonce', () => ({ nonce: 'other' }), 'nonce'],
    ['no nonce', () => ({ nonce: undefined }), 'nonce'],
    ['another deployment', () => ({ [`${LTI}deployment_id`]: '8' }), 'not connected'],
    ['no deployment', () => ({ [`${LTI}deployment_id`]: undefined }), 'deployment_id: it is missing'],
    ['another course', () => ({ [`${LTI}context`]: { id: 'c2' } }), 'not connected'],
    ['no course', () => ({ [`${LTI}context`]: undefined }), 'context'],
    ['another version', () => ({ [`${LTI}version`]: '1.1' }), 'version'],
    ['another type of message', () => ({ [`${LTI}message_type`]: 'LtiSubmissionReviewRequest' }), 'message_type'],
    ['no user', () => ({ sub: undefined }), 'sub'],
    ['no roles', () => ({ [`${LTI}roles`]: undefined }), 'roles'],
    ['no link', () => ({ [`${LTI}resource_link`]: {} }), 'resource_link'],
    ['a target on another site', () => ({ [`${LTI}target_link_uri`]: canvas.url }), 'target'],
  ])('a launch with %s is refused', async (_, change, cause) => {
    const { claims, finish } = await begin();
    expect(await finish({ idToken: await canvas.sign({ ...claims, ...change(claims) }) })).toEqual(refused(cause));
  });

  test.each<[string, (claims: object) => Promise<string>, string]>([
    ['by another key', async (claims) => canvas.sign(claims, (await generateKeyPair('RS256')).privateKey), 'signature'],
    ['with a shared secret', (claims) => canvas.sign(claims, new Uint8Array(32), 'HS256'), 'not allowed'],
    ['by nobody', async (claims) => new UnsecuredJWT({ ...claims }).encode(), 'not allowed'],
  ])('a token that is signed %s is refused', async (_, sign, cause) => {
    const { claims, finish } = await begin();
    expect(await finish({ idToken: await sign(claims) })).toEqual(refused(cause));
  });

  test('a launch with a state that the site did not make is refused', async () => {
    expect(await (await begin()).finish({ state: 'other' })).toEqual(refused('state'));
  });

  test('a launch works once, and its token fits no other login', async () => {
    const [first, second] = [await begin(), await begin()];
    const twice = await Promise.all([first.finish(), first.finish()]);
    expect(twice.map(({ status }) => status).sort()).toEqual([200, 403]);
    expect(await second.finish({ idToken: await canvas.sign(first.claims) })).toEqual(refused('nonce'));
  });

  test("a launch with another browser's secret is refused", async () => {
    const { secret } = (await begin()).login;
    expect(await (await begin()).finish({ secret })).toEqual(refused('this browser'));
  });

  test('a login ends after ten minutes', async () => {
    const platform = { id: 1, ...canvas.registration };
    const logins = new Logins({ all: () => [platform], find: () => platform } as never, site.url);
    const { state, secret } = logins.begin({ iss: platform.issuer, login_hint: 'a' }) as {
      state: string;
      secret: string;
    };
    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime(Date.now() + 10 * 60_000 + 1);
    await expect(logins.finish(state, secret, '')).rejects.toThrow('too old');
  });

  test('a login is refused for a school or an issuer that is not registered', async () => {
    for (const fields of [{ client_id: 'another school' }, { iss: '"><b>' }]) {
      const message = expect.stringContaining(Object.values(fields)[0]);
      expect((await begin(fields)).login).toEqual({ step: 'problem', message });
    }
  });

  test('deep linking needs an instructor, a place that takes a link, and a return address that is no script', async () => {
    expect(await canvas.launch({ user: learner('s001') })).toEqual(refused('Only an instructor'));
    for (const [change, cause] of [
      [{ accept_types: ['file'] }, 'takes no link'],
      [{ deep_link_return_url: 'javascript:void 0' }, 'https://'],
    ] as const) {
      const { claims, finish } = await canvas.beginLaunch({ user: t1 });
      Object.assign(claims[`${LINKING}deep_linking_settings`], change);
      expect((await finish()).error).toContain(cause);
    }
    const body = JSON.stringify({ ticket: 'made up', assignment: 'work' });
    expect((await fetch(`${site.url}/lti/choice`, { method: 'POST', body })).status).toBe(404);
  });
});

describe('who becomes staff', () => {
  test.each([
    ['staff', ['membership#Instructor']],
    ['staff', ['membership/Instructor#TeachingAssistant']],
    ['student', ['membership#Learner', 'institution/person#Instructor', 'system/person#Administrator']],
    ['student', ['membership#Learner', 'membership#Instructor']],
    [undefined, ['institution/person#Instructor', 'institution/person#Administrator']],
    [undefined, ['membership#Mentor']],
    [undefined, ['membership#ContentDeveloper']],
  ])('%s, by the roles %s', async (role, roles) => {
    const { token } = await canvas.launch({ user: { login: 'u1', roles: roles.map((name) => ROLE + name) }, link: 0 });
    expect((await client(site.url, token).send('GET', 'me')).body.role).toBe(role);
  });

  test('an instructor of another course gets only a code, which no staff from a platform can use', async () => {
    const outcome = await canvas.launch({ user: t1, course: 'c2', link: 0 });
    expect(outcome).toEqual({ status: 200, kind: 'not-connected', code: expect.any(String), site: site.url });
    const [instructor, student] = [await canvas.enter(t1), await canvas.enter(learner('s001'))];
    expect((await instructor.get('lti')).mayManage).toBe(false);
    expect((await student.send('GET', 'lti')).status).toBe(403);
    for (const asker of [instructor, student]) {
      for (const path of ['courses', 'platforms', 'registration', 'joins'])
        expect((await asker.send('POST', `lti/${path}`, outcome)).status).toBe(403);
      for (const path of ['courses/1', 'platforms/1'])
        expect((await asker.send('DELETE', `lti/${path}`)).status).toBe(403);
    }
    expect((await site.staff.send('POST', 'lti/courses', { code: 'AAAA-AAAA' })).status).toBe(404);
  });

  test('disconnecting a course signs its instructors out, and keeps them out', async () => {
    const visit = { user: teacher('t2'), course: 'c3', link: 0 };
    await site.staff.succeed('POST', 'lti/courses', { code: ` ${(await canvas.launch(visit)).code.toLowerCase()} ` });
    const t2 = client(site.url, (await canvas.launch(visit)).token);
    const { id } = (await t2.get('lti')).platforms[0].courses.at(-1);
    await site.staff.succeed('DELETE', `lti/courses/${id}`);
    expect((await t2.send('GET', 'me')).status).toBe(401);
    expect((await canvas.launch(visit)).kind).toBe('not-connected');
  });

  test("a student's id never opens a staff account, and a student who is made a tutor stays in the class", async () => {
    await invite(course, ['head'], ['--staff']);
    expect(await whoIs(learner('head'))).toMatchObject({ role: 'student', id: expect.stringMatching(/^student-/) });
    const [invited] = await site.students('s010');
    await whoIs(learner('s010'));
    expect(await whoIs(teacher('s010'))).toMatchObject({ id: 's010 (staff)', role: 'staff' });
    expect((await invited.get('me')).role).toBe('student');
    expect(await classIds()).toContain('s010');
  });
});

describe('a student who is known by an invitation and by a launch', () => {
  test('is one person, by their login or by their student number in Canvas, whichever came first', async () => {
    await site.students('s020', '5021');
    expect((await whoIs(learner('S020'), moodle)).id).toBe('s020');
    expect((await whoIs(learner('s021', { sisId: '5021' }))).id).toBe('5021');
    await whoIs(learner('s022', { sisId: '5022' }));
    expect(Object.keys(await invite(course, ['5022']))).toEqual(['s022']);
  });

  test("is found by their login when Canvas's gradebook is invited after their launch", async () => {
    await whoIs(learner('s023'));
    const cwd = makeFolder({ 'grades.csv': 'Student,ID,SIS User ID,SIS Login ID\n"Sample, One",9023,,s023\n' });
    await seedmark(['invite', '--course', course, '--roster', 'grades.csv', '--out', 'links.csv'], { cwd });
    expect(readFileSync(join(cwd, 'links.csv'), 'utf8')).toMatch(/^s023,/m);
  });

  test('is not found by what a student can edit, nor by ids that point to two people or to one who is taken', async () => {
    await site.students('s030@example.edu', '5030', 's031', '5032');
    expect((await whoIs(learner('s039', { email: 's030@example.edu', sisId: '5030' }), moodle)).id).toBe('s039');
    expect((await whoIs(learner('s031', { sisId: '5032' }))).id).toMatch(/^student-/);
    expect((await whoIs(learner('s039'))).id).toMatch(/^student-/);
  });

  test('is joined by staff otherwise, and then has one run of attempts and one mark in the gradebook', async () => {
    const user = learner('s040', { email: 'S040@example.edu' });
    moodle.members.push(user);
    const [[invited], launched] = [await site.students('s040@example.edu'), await moodle.enter(user)];
    await invited.check('double', WRONG);
    await launched.check('double', RIGHT);
    await until(() => moodle.gradeOf(user)?.mark === 1);
    expect((await site.staff.get('lti')).invitedOnly).toContainEqual({ id: 's040@example.edu', likely: 's040' });

    const pair = { invited: 's040@example.edu', launched: 's040' };
    expect((await site.staff.send('POST', 'lti/joins', { ...pair, launched: 't1 (staff)' })).status).toBe(409);
    await site.staff.succeed('POST', 'lti/joins', pair);
    for (const student of [invited, launched, await moodle.enter(user)])
      expect(await student.question('double')).toMatchObject({ attempts: 2, bestMark: 0.5 });
    expect(await classIds()).not.toContain('s040');
    await until(() => moodle.gradeOf(user).mark === 0.5);
  });
});

describe('the roster', () => {
  test.each(['canvas', 'moodle'])(
    "of %s is read at an instructor's launch, and adds only active students",
    async (name) => {
      const platform = { canvas, moodle }[name];
      const id = (number: number) => `${name}-${number}`;
      await site.students(id(1), id(4));
      platform.members.push(
        learner(id(1)),
        teacher(id(2)),
        learner(id(3), { status: 'Inactive' }),
        learner(id(4), { isAnonymous: true }),
        learner(id(5), { name: 'Sample Five' }),
      );
      const before = await classIds();
      await platform.enter(t1);
      await until(async () => (await classIds()).includes(id(5)));
      expect(await classIds()).toHaveLength(before.length + 1);
      const { platformStudents } = await site.staff.get('lti');
      expect(platformStudents).toEqual(expect.arrayContaining([{ id: id(1) }, { id: id(5), name: 'Sample Five' }]));
    },
  );
});

describe('registration', () => {
  const newAddress = async () => (await site.staff.succeed('POST', 'lti/registration')).address;
  const open = async (address: string) => stepIn(await fetch(address));

  test('an address works once, and may be tried again after a failure', async () => {
    const other = await startPlatform('canvas');
    const [replaced, address] = [await newAddress(), await newAddress()];
    expect((await open(replaced + other.registrationQuery)).message).toContain('has been used');
    expect((await open(address)).message).toContain('Paste this address');
    other.isDown = true;
    expect((await open(address + other.registrationQuery)).message).toContain('503: Down for maintenance');
    other.isDown = false;
    expect(await open(address + other.registrationQuery)).toEqual({ step: 'registered' });
    expect((await open(address + other.registrationQuery)).message).toContain('has been used');
    other.stop();
  });

  test('a platform that is removed and then registered by hand finds its students again', async () => {
    const anonymous = learner('s050', { isAnonymous: true });
    const before = await whoIs(anonymous, moodle);
    const add = (change = {}) => site.staff.send('POST', 'lti/platforms', { ...moodle.registration, ...change });
    expect((await add()).status).toBe(409);
    await site.staff.succeed('DELETE', 'lti/platforms/2');
    expect((await moodle.beginLaunch({ user: t1 })).login.step).toBe('problem');
    expect((await add({ keysUrl: 'keys.php' })).body.error).toBe(
      'keysUrl: Give a whole address that starts with https://.',
    );
    await add({ clientId: ` ${moodle.registration.clientId}\n` });
    await site.staff.succeed('POST', 'lti/courses', await moodle.launch({ user: t1 }));
    expect(await whoIs(anonymous, moodle)).toEqual(before);
  });

  test('only the public half of the key is published, and only the pages of a launch may be framed', async () => {
    const { keys } = await (await fetch(`${site.url}/lti/keys`)).json();
    expect(Object.keys(keys[0]).sort()).toEqual(['alg', 'e', 'kid', 'kty', 'n', 'use']);
    expect((await fetch(site.url)).headers.get('Content-Security-Policy')).toContain("frame-ancestors 'none'");
  });
});
