import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { chromiumPath, launchBrowser } from '../support/browser.js';
import { writeTree } from '../support/folders.js';
import { client, invite, type StartedSite, startSite } from '../support/site.js';
import { answer } from './course.js';
import { styleCourse, WORK } from './staff-course.js';

describe.skipIf(!chromiumPath)("the staff's pages of the site in Chromium", () => {
  const course = styleCourse({ due: '2999-03-01T17:00:00Z' });
  const errors: string[] = [];
  let site: StartedSite;
  let browser: Browser;
  let [page, tutor, student]: Page[] = [];

  async function signIn(link: string) {
    const opened = await browser.newPage({ viewport: { width: 1200, height: 800 } });
    opened.setDefaultTimeout(90_000);
    opened.on('pageerror', ({ message }) => errors.push(message));
    await opened.goto(link);
    await opened.getByRole('button', { name: 'Sign out' }).waitFor();
    return opened;
  }
  const visit = (who: Page, path: string) => who.goto(`${site.url}/#/${path}`);
  const shows = (who: Page, text: string | RegExp) => who.getByText(text).first().waitFor();
  const heading = (who: Page, name: string) => who.getByRole('heading', { name, exact: true }).waitFor();
  const press = (who: Page, name: string) => who.getByRole('button', { name, exact: true }).click();
  const styleMarks = async () =>
    (await site.staff.get('assignments/work/marks')).map(({ questions }) => questions[2].mark);
  async function keys(who: Page, ...all: string[]) {
    for (const key of all) await who.keyboard.press(key);
  }

  beforeAll(async () => {
    [site, browser] = await Promise.all([startSite(course), launchBrowser()]);
    const [s2, s3] = await site.students('s2', 's3');
    const [{ s1 }, { t1 }] = [await invite(course, ['s1']), await invite(course, ['t1'], ['--staff'])];
    [page, tutor, student] = await Promise.all([site.staffLink, t1.link, s1.link].map(signIn));
    await client(site.url, s1.token).check('double', `${WORK}// <img src=x onerror="throw 1">\n`);
    await s2.check('double', WORK);
    for (const expression of ['n + 2', '2 + n', '4']) await s3.check('double', answer('double', expression));
    await s3.succeed('POST', s3.at('double', '/appeals'), { text: 'It <b>works</b> for 2.' });
  });
  afterAll(() => Promise.all([browser?.close(), site?.stop()]));

  test('the class page shows who is stuck and what waits, and follows the class without a reload', async () => {
    await page.getByRole('link', { name: 'Classes' }).click();
    await shows(page, '1 appeal to answer');
    await expectAccessible(page);
    await page.getByRole('link', { name: 'On the site' }).click();
    await shows(page, 's3 is stuck on double (3 Checks)');
    await site.students('s4');
    await shows(page, 'Has not begun');
    await page.getByLabel('Search').fill('S3');
    await shows(page, 'Showing 1 of 4');
    await page.getByText('Release: nothing yet').click();
    await expectAccessible(page);
  });

  test('a marker ticks items, comments on a line and goes on, all by keys', async () => {
    await page.getByRole('link', { name: 'Mark style by hand' }).click();
    await heading(page, 'style: s1');
    await shows(page, '<img src=x');
    await keys(page, '1', '2', '3', '2', 'c', 'ArrowDown', 'Enter');
    await page.getByLabel('Comment', { exact: true }).pressSequentially('Name n in 1 word.');
    await expectAccessible(page);
    await keys(page, 'Enter', 'n');
    await heading(page, 'style: s2');
    expect(await styleMarks()).toEqual([1.5, null, null, 0]);

    await keys(page, '1', 'c', 'Enter');
    await page.getByLabel('Comment', { exact: true }).fill('word');
    await page.getByRole('button', { name: 'Name n in 1 word.' }).press('Enter');
    await page.getByRole('button', { name: 'Remove the comment on line 1' }).waitFor();
    await shows(page, '2 of 3 marked');
    await expectAccessible(page);
  });

  test("a second marker sees the first one's marking before either is replaced", async () => {
    await visit(tutor, 'staff/work/site/marking/style');
    await heading(tutor, 'style: s3');
    await keys(page, 'n');
    await shows(page, 'Every other answer is marked, or is open with another marker.');
    await keys(page, 'j');
    await shows(page, 'Also open with t1.');
    await keys(tutor, '2');
    await shows(tutor, 'Saved by t1');
    await keys(page, 'm', '3', 'Enter');
    await shows(page, 't1 has marked this while you had it open, with the mark 1. Your change is not saved.');
    await expectAccessible(page);
    expect((await styleMarks())[2]).toBe(1);
    await press(page, 'Replace it with mine');
    await shows(page, 'Saved by Instructor');
    expect((await styleMarks())[2]).toBe(3);
  });

  test('a change that could not be saved keeps the marker on the answer', async () => {
    await page.context().setOffline(true);
    await keys(page, 'Escape', 'x', 'k');
    await shows(page, 'The site cannot be reached.');
    await page.context().setOffline(false);
    await press(page, 'Try again');
    await shows(page, 'Saved by Instructor');
    expect([await page.title(), (await styleMarks())[2]]).toEqual(['style: s3', 0]);
  });

  test("an item's new marks reach everyone who has it, and the student sees them after the release", async () => {
    await press(page, 'Edit Clear names');
    await shows(page, 'This item is ticked for 2 students.');
    await page.getByLabel('Marks, or a negative number').fill('2.5');
    await page.getByLabel('Why?').fill('Agreed.');
    await press(page, 'Save the item');
    await shows(page, '+2.5');
    expect(await styleMarks()).toEqual([2, 2.5, 0, 0]);

    await visit(student, 'assignments/work/style');
    await shows(student, 'Marked out of 3.00');
    await visit(page, 'staff/work/site');
    await page.getByText('Release: nothing yet').click();
    await page.getByLabel('Students see the marks given by hand').check();
    await page.getByLabel('Why?').first().fill('All marked.');
    await press(page, 'Save the release');
    await shows(page, /^Instructor, .*Why: All marked\.$/);
    await student.reload();
    for (const text of ['Mark 2.00 out of 3.00', 'Clear names (+2.5)', 'Name n in 1 word.']) await shows(student, text);
    await expectAccessible(student);
  });

  test('staff answer an appeal, override a mark, give an extension, and download the gradebook', async () => {
    await page.locator('.mistake').getByRole('link', { name: 's3' }).click();
    await shows(page, 'It <b>works</b> for 2.');
    await page.getByLabel('Your reply').fill('Half a mark.');
    await press(page, 'Send the reply');
    await shows(page, 'Answered on');
    await page.getByText('Override a mark').click();
    await page.getByText('Give an extension').click();
    await expectAccessible(page);
    await page.getByLabel('New mark').fill('0.5');
    await page.getByLabel('Why?').first().fill('Appeal.');
    await press(page, 'Save the override');
    await shows(page, '0.5 / 6');
    await page.getByLabel('New due time').fill('2999-03-04T09:30');
    await page.getByLabel('Why?').last().fill('Ill.');
    await press(page, 'Save the extension');
    await shows(page, 'Gave s3 until Mon 4 Mar 2999, 09:30 (UTC).');

    const [report] = await Promise.all([
      page.waitForEvent('popup'),
      page.getByRole('link', { name: 'Open the report' }).click(),
    ]);
    await shows(report, 'double(4242)');
    expect(await report.evaluate('[origin, getComputedStyle(document.body).maxWidth]')).toEqual(['null', '960px']);

    await visit(page, 'staff');
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download the gradebook')]);
    expect(readFileSync(await download.path(), 'utf8')).toContain('s3,,0.5,0.5,6');
  });

  test("a broken edit is shown above the staff's pages, and no page has thrown an error", async () => {
    writeTree(course, { 'questions/work/style.json': '{ "manual": tru }' });
    await visit(page, 'assignments/work');
    await shows(page, 'The last good version of work is in use.');
    expect(errors).toEqual([]);
  });
});
