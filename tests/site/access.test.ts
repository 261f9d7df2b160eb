import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { client, invite, type StartedSite, startSite } from '../support/site.js';
import { ENDLESS, RIGHT, siteCourse } from './course.js';

const course = writeTree(siteCourse(), {
  'questions/later/assignment.json': { title: 'SECRET title', opens: '2999-01-01T00:00Z' },
  'questions/later/essay.json': { manual: true },
});

let site: StartedSite;
let early: Awaited<ReturnType<typeof invite>>;
beforeAll(async () => {
  early = await invite(course, ['s001']);
  site = await startSite(course);
});
afterAll(() => site.stop());

const signIn = (token: string, origin = site.url) =>
  fetch(`${site.url}/session`, { method: 'POST', headers: { Origin: origin }, body: JSON.stringify({ token }) });
const cookieFrom = (response: Response) => response.headers.get('set-cookie')!.split(';')[0]!;
const statusOf = async (path: string, init: RequestInit) => (await fetch(`${site.url}/api/${path}`, init)).status;

test('no token or a wrong one gets 401, and a student on a staff route 403', async () => {
  const student = client(site.url, early.s001!.token);
  for (const path of ['me', 'assignments', 'assignments/work', 'assignments/work/marks', 'nothing']) {
    expect(await statusOf(path, {})).toBe(401);
    expect(await statusOf(path, { headers: { Authorization: 'Bearer wrong' } })).toBe(401);
  }
  for (const path of ['assignments/work/marks', 'assignments/none/marks', 'problems'])
    expect((await student.send('GET', path)).status).toBe(403);
  const { t1 } = await invite(course, ['t1'], ['--staff']);
  expect((await client(site.url, t1!.token).send('GET', 'assignments/work/marks')).status).toBe(200);
});

test('an assignment that is not open is shown only to staff', async () => {
  const student = client(site.url, early.s001!.token, 'later');
  const [closed, absent] = [
    await student.send('GET', 'assignments/later'),
    await student.send('GET', 'assignments/no'),
  ];
  expect([closed.status, closed]).toEqual([404, absent]);
  expect((await student.send('POST', student.at('essay', '/check'), { files: {} })).status).toBe(404);
  expect(JSON.stringify(await student.get('assignments'))).not.toMatch(/later|SECRET/);
  expect((await site.staff.get('assignments/later')).opens).toBe('2999-01-01T00:00Z');
});

describe('a session', () => {
  test("has a cookie that scripts cannot read, and that works only from the site's own pages", async () => {
    const response = await signIn(early.s001!.token);
    expect(response.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
    const Cookie = cookieFrom(response);
    const flag = (headers: object) =>
      statusOf('assignments/work/questions/double/flag', {
        method: 'PUT',
        body: '{"flagged":true}',
        headers: { Cookie, ...headers },
      });
    const origins = [{ Origin: site.url }, { Origin: 'http://127.0.0.1:1' }, { Origin: 'null' }, {}];
    expect(await Promise.all(origins.map(flag))).toEqual([200, 403, 403, 403]);
    expect((await signIn(early.s001!.token, 'https://other.example')).status).toBe(403);
  });

  test('ends when its holder signs out, and the link still works', async () => {
    const headers = { Cookie: cookieFrom(await signIn(early.s001!.token)), Origin: site.url };
    await fetch(`${site.url}/session`, { method: 'DELETE', headers });
    expect([await statusOf('me', { headers }), (await signIn(early.s001!.token)).status]).toEqual([401, 200]);
  });

  test('ends with its link when that is revoked, and a new link finds the work again', async () => {
    const { token } = (await invite(course, ['s002'])).s002!;
    await client(site.url, token).check('double', RIGHT);
    const headers = { Cookie: cookieFrom(await signIn(token)) };
    expect((await seedmark(['invite', '--course', course, '--revoke', 'S002'])).stdout).toMatch(/^s002 can no longer/);
    expect([await statusOf('me', { headers }), (await signIn(token)).status]).toEqual([401, 401]);
    const [again] = await site.students('s002');
    expect((await again!.question('double')).bestMark).toBe(1);
  });
});

describe('invite', () => {
  test('leaves earlier links working, unless it is told to replace them', async () => {
    const tokens = [(await invite(course, ['s003'])).s003!.token, (await invite(course, ['s003'])).s003!.token];
    const statuses = () => Promise.all(tokens.map(async (token) => (await signIn(token)).status));
    expect(await statuses()).toEqual([200, 200]);
    const { link, token } = (await invite(course, ['s003'], ['--replace'])).s003!;
    expect([await statuses(), link]).toEqual([[401, 401], `${site.url}/#/sign-in/${token}`]);
  });

  test('makes no student staff by mistake, and then invites nobody', async () => {
    await expect(invite(course, ['t2', 's001'], ['--staff'])).rejects.toThrow(/roster.csv:3 .*invited as a student/);
    expect((await seedmark(['invite', '--course', course, '--revoke', 't2'])).code).toBe(2);
  });

  test('refuses two people whom it cannot tell apart', async () => {
    const cwd = makeFolder({ 'r.csv': 'name\nSample One\nSample One\n' });
    const { code, stderr } = await seedmark(['invite', '--course', course, '--roster', 'r.csv', '--out', 'l.csv'], {
      cwd,
    });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/r.csv:3 .*also on line 2/)]);
  });
});

test('no token is stored or logged, and git ignores the data', () => {
  const files = readdirSync(join(course, 'site')).map((name) => readFileSync(join(course, 'site', name), 'latin1'));
  expect(files.join()).toContain('s001');
  expect([...files, site.printed.stderr].join()).not.toMatch(/sm[\da-f]{48}/);
  expect(files).toContain('*\n');
});

test.each([
  ['not JSON', '{', 400, /must be JSON/],
  ['no files', '{}', 400, /^files: Give an object/],
  ['a list of files', '{"files":["a"]}', 400, /^files: Give an object/],
  ['a number as a text', '{"files":{"a.ts":1}}', 400, /^files.a.ts: Give an object/],
  ['too large', JSON.stringify({ files: { 'a.ts': 'x'.repeat(31 << 20) } }), 413, /larger than 30 MB/],
])('a body that is %s gets a message, and is no attempt', async (_, body, status, message) => {
  const headers = { Authorization: `Bearer ${early.s001!.token}` };
  const response = await fetch(`${site.url}/api/assignments/work/questions/double/check`, {
    method: 'POST',
    headers,
    body,
  });
  expect([response.status, (await response.json()).error]).toEqual([status, expect.stringMatching(message)]);
  expect(response.headers.get('content-security-policy')).toMatch(/default-src 'none'.*sandbox/);
  expect((await client(site.url, early.s001!.token).question('double')).history).toEqual([]);
});

test("one student's flood is cut off at no cost, and others are still served", async () => {
  const [flooder, other] = await site.students('flooder', 'other');
  let marked = 0;
  const flood = Array.from({ length: 60 }, async (_, at) => {
    const { status } = await flooder!.send('POST', flooder!.at('double', '/check'), {
      files: { 'work.ts': `${ENDLESS} // ${at}` },
    });
    if (status === 200) marked++;
    return status;
  });
  expect((await other!.check('double', RIGHT)).mark).toBe(1);
  expect(new Set(await Promise.all(flood))).toEqual(new Set([200, 429]));
  expect((await flooder!.question('double')).attempts).toBe(marked);
});

test('a body that is sent in chunks is read too', async () => {
  const response = await fetch(`${site.url}/api/assignments/work/questions/double/precheck`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${early.s001!.token}` },
    body: new Blob([JSON.stringify({ files: { 'work.ts': RIGHT } })]).stream(),
    duplex: 'half',
  } as RequestInit);
  expect((await response.json()).passed).toBe(true);
});

test.each([
  [['--port', '70000'], /--port takes/],
  [['--url', 'https://marks.example/path'], /--url takes an address without a path/],
  [['--course', makeFolder()], /is not a course/],
  [['--course', course], /being served already/],
])('serve %j is refused', async (flags, message) => {
  const { code, stderr } = await seedmark(['serve', '--course', siteCourse(), '--port', '0', ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('without bubblewrap, a site for other machines starts only if it is told to', async () => {
  const [flags, env] = [['--url', 'https://marks.example'], { PATH: makeFolder() }];
  await expect(startSite(siteCourse(), flags, env)).rejects.toThrow(/without bubblewrap[^]*--allow-weak-isolation/);
  const weak = await startSite(siteCourse(), [...flags, '--allow-weak-isolation'], env);
  expect(await weak.stop()).toBe(0);
});
