import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BrowserContext, chromium, type Frame, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { BROWSER_OPTIONS, chromiumPath } from '../support/browser.js';
import { makeFolder } from '../support/folders.js';
import { type StartedSite, startSite, until } from '../support/site.js';
import { RIGHT, siteCourse } from './course.js';
import { learner, type Rules, type StandIn, startPlatform, teacher } from './lti-platform.js';

/** A profile with Chromium's own setting "Block third-party cookies". */
function openBrowser() {
  const profile = makeFolder({});
  mkdirSync(join(profile, 'Default'));
  writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify({ profile: { cookie_controls_mode: 1 } }));
  return chromium.launchPersistentContext(profile, { ...BROWSER_OPTIONS, viewport: { width: 1250, height: 720 } });
}

/** Some browsers give a frame of another site no storage at all. */
function refuseStorageInFrames() {
  if (window === top) return;
  Object.defineProperty(document, 'cookie', { get: () => '', set() {} });
  for (const name of ['localStorage', 'sessionStorage']) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  }
}

const shows = (where: Page | Frame, text: string | RegExp) => where.getByText(text).first().waitFor();
const press = (where: Page | Frame, name: string) => where.getByRole('button', { name, exact: true }).click();

describe.skipIf(!chromiumPath).each<Rules>(['canvas', 'moodle'])('inside a stand-in for %s, in Chromium', (rules) => {
  const [s1, s2, t1] = [learner('s001', { name: 'Sample <One>' }), learner('s002'), teacher('t1')];
  const errors: string[] = [];
  let site: StartedSite;
  let platform: StandIn;
  let browser: BrowserContext;
  let staff: Page;

  async function open(address: string, prepare?: () => void) {
    const page = await browser.newPage();
    if (prepare) await page.addInitScript(prepare);
    await page.goto(address);
    return { page, frame: page.frame('tool') };
  }
  const visit = (what: Parameters<StandIn['pageOf']>[0], prepare?: () => void) => open(platform.pageOf(what), prepare);

  async function answerDouble(where: Page | Frame) {
    await where.getByRole('link', { name: 'Start' }).click();
    const editor = where.getByRole('textbox', { name: /^Your code in/ });
    await editor.fill(RIGHT);
    await press(where, 'Check');
    await shows(where, 'Attempt 1 earned 1.00');
  }

  beforeAll(async () => {
    [site, platform, browser] = await Promise.all([
      startSite(siteCourse()),
      startPlatform(rules, [s1, s2, t1]),
      openBrowser(),
    ]);
    browser.setDefaultTimeout(60_000);
    browser.on('weberror', (error) => errors.push(error.error().message));
    ({ page: staff } = await open(site.staffLink));
    await staff.getByRole('link', { name: 'Platforms' }).click();
  });
  afterEach(async () => {
    for (const page of browser.pages()) if (page !== staff) await page.close();
    expect([...errors, site.printed.stderr]).toEqual(['']);
  });
  afterAll(() => Promise.all([browser?.close(), site?.stop(), platform?.stop()]));

  test('an administrator registers the site by one address', async () => {
    await staff.getByText('Register a platform by one address').click();
    await press(staff, 'Make a registration address');
    const address = await staff.getByLabel('Registration address').inputValue();
    const { page } = await open(`${platform.url}/admin?address=${address}`);
    await shows(page, 'Registration closed');
    await staff.reload();
    await shows(staff, 'No course is connected yet');
  });

  test('staff connect the course by its code, and its instructor picks an assignment', async () => {
    const code = await (await visit({ user: t1 })).frame.locator('strong').innerText();
    await staff.getByText('Connect a course').click();
    await staff.getByLabel('Code').fill(code);
    await press(staff, 'Connect');
    await shows(staff, 'Programming <1>');
    await staff.getByText('Register a platform by hand').click();
    await expectAccessible(staff);

    const { frame } = await visit({ user: t1 });
    await frame.getByRole('listitem').getByRole('button').click();
    await shows(frame, 'The link is added');
    expect(platform.links).toMatchObject([
      { url: `${site.url}/lti/launch?assignment=work`, lineItem: { scoreMaximum: 3 } },
    ]);
  });

  test('a student answers where third-party cookies are blocked, and the mark reaches the gradebook', async () => {
    const { frame } = await visit({ user: s1, link: 0 });
    await shows(frame, 'Sample <One>');
    expect(await frame.evaluate(() => ((document.cookie = 'a=b; SameSite=None; Secure'), document.cookie))).toBe('');
    await answerDouble(frame);
    await until(() => platform.gradeOf(s1));
    expect(platform.gradeOf(s1)).toMatchObject({ mark: 1, submissions: 1 });
  });

  test('the instructor arrives as staff, finds the roster there, and saves a report', async () => {
    const { page, frame } = await visit({ user: t1, link: 0 });
    await shows(frame, 's002');
    await frame.getByRole('link', { name: /Sample <One>/ }).click();
    const [saved] = await Promise.all([page.waitForEvent('download'), frame.getByText('Save the report').click()]);
    expect(readFileSync(await saved.path(), 'utf8')).toContain('double');
    await frame.getByRole('link', { name: 'Platforms' }).click();
    await shows(frame, 'Every mark has arrived');
  });

  test('a frame with no storage at all uses platform storage, or else a window of its own', async () => {
    const { page, frame } = await visit({ user: s2, link: 0 }, refuseStorageInFrames);
    if (rules === 'canvas') await answerDouble(frame);
    else {
      const [own] = await Promise.all([
        page.waitForEvent('popup'),
        frame.getByText('Open Seedmark in a new window').click(),
      ]);
      await shows(own, 's002');
      await own.reload();
      await answerDouble(own);
    }
    await until(() => platform.gradeOf(s2));
    expect(platform.gradeOf(s2).mark).toBe(1);
  });

  test('staff are told of a mark that has not arrived, and join the two records of a student', async () => {
    const s3 = learner('s003', { email: 's003@example.edu' });
    await site.students('s003@example.edu');
    await (await platform.enter(s3)).check('double', RIGHT);
    await staff.getByRole('link', { name: 'Classes' }).click();
    await staff.getByRole('link', { name: 'See why' }).click();
    await shows(staff, 'This user is not a student');
    await shows(staff, 'who may be s003 on the platform');
    await staff.getByText('Join two records').click();
    await staff.getByLabel('The invited student').selectOption('s003@example.edu');
    await staff.getByLabel('The same student').selectOption('s003');
    await expectAccessible(staff);
    await press(staff, 'Join them');
    await staff.getByRole('cell', { name: 's003@example.edu' }).waitFor();
    await until(() => site.printed.stderr);
    expect(site.printed.stderr).toContain('(instructor) joined the student s003 to s003@example.edu.');
    site.printed.stderr = '';
  });

  test('a launch that began elsewhere is refused, and a page that may be framed ignores the cookie', async () => {
    const { login } = await platform.beginLaunch({ user: s1, link: 0 });
    const { page } = await open(login.next);
    await shows(page, 'it did not begin in this browser');
    await page.goto(`${site.url}/lti/app`);
    await shows(page, 'You are not signed in');
  });
});
