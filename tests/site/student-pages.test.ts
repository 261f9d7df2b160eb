import { describe, expect, it } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { chromiumPath } from '../support/browser.js';
import { DOUBLE, FUNCTIONS, QUADRUPLE } from './small-course.js';
import { servedCourse } from './student-browser.js';

const SQUARE = DOUBLE.replace('n * 2', 'n * n');

describe.skipIf(!chromiumPath)("the student's pages", () => {
  const dueLongAgo = {
    ...FUNCTIONS['questions/sums/assignment.json'],
    due: '2020-03-01T17:00:00Z',
    late: { percentPerDay: 10 },
  };
  const overdue = Object.entries({ ...FUNCTIONS, 'questions/sums/assignment.json': dueLongAgo });
  const site = servedCourse({
    ...FUNCTIONS,
    ...Object.fromEntries(overdue.map(([path, content]) => [path.replace('/sums/', '/overdue/'), content])),
  });
  const atDouble = async (options?: object) => {
    const student = await site.newStudent(options);
    await student.open('sums', 'double');
    return student;
  };

  it('signs in by a link that leaves no trace in the address, and signs out', async () => {
    const { page, button, sees } = await site.newStudent();
    expect(page.url()).toBe(`${site.url()}/#/`);
    await sees('0 of 3 questions answered');
    await expectAccessible(page);
    await button('Sign out').click();
    await sees('You are not signed in');
    await page.goto(`${site.url()}/#/sign-in/wrong`);
    await sees('This link does not work any more');
    await expectAccessible(page);
  });

  it('says what a Check will cost, charges that, and restores an earlier attempt', async () => {
    const { page, button, sees, write, press, code } = await atDouble();
    await sees('Marked out of 1.00');
    await sees('<b>Not bold.</b>');
    expect(await press('Check')).toContain('cost no attempt');
    await write(SQUARE);
    expect(await press('Precheck')).toContain('Precheck passed');
    await sees('Attempt 1 has no penalty');
    const wrong = await press('Check');
    expect(wrong).toContain('Wrong answer Attempt 1 earned 0.00 out of 1.00');
    expect(wrong).not.toContain('7351');
    await sees('Attempt 2 loses 10%, so it can earn 0.90 at most');
    await expectAccessible(page);

    await write(DOUBLE);
    await sees('You have changed your answer since then');
    await button('Check').dblclick();
    await sees('Attempt 2 earned 0.90 out of 1.00, after a penalty of 10%');
    await sees('Mark 0.90 out of 1.00');
    await page.reload();
    await sees('Attempt 2 earned 0.90');

    await page.getByText('Your attempts (3)').click();
    await page.getByText('Attempt 1: Wrong answer').click();
    await button('Restore this answer').click();
    await sees('This is the answer that you sent on');
    expect(await code()).toBe(SQUARE);
    await expectAccessible(page);
    await button('Undo').click();
    await expect.poll(code).toBe(DOUBLE);

    await button('Flag question').click();
    await page.getByRole('link', { name: 'Question 1, double: Correct, flagged' }).waitFor();
    await page.getByRole('link', { name: 'Sums' }).click();
    await page.getByRole('row', { name: /1\. double Flagged Correct 0\.90/ }).waitFor();
    await expectAccessible(page);
  });

  it('works by keyboard alone, and underlines a type error', async () => {
    const { page, editor, sees, code } = await atDouble();
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    await expect.poll(focused).toBe('Question 1: double');
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press('Tab');
    expect(await focused()).toBe('Your code in sums.ts');
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type('export function double(n: number): number {\nreturn m * 2;');
    await sees("Cannot find name 'm'.");
    expect(await editor.locator('.cm-lintRange-error').textContent()).toBe('m');

    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('sums.ts:2');
    await page.keyboard.press('Enter');
    await expect.poll(focused).toBe('Your code in sums.ts');
    await page.keyboard.type('const m = n; ');
    await sees('No errors found');
    await page.keyboard.press('ControlOrMeta+Enter');
    await page.getByRole('status').getByText('Precheck passed').waitFor();
    expect(await code()).toMatch(/number {\n *const m = n; return m \* 2;\n}$/);
  });

  it('has the keys that the guide lists', async () => {
    const { page, editor, write, sees, code } = await atDouble();
    await write('const remainder = 1;\nmissing;\n');
    await sees("Cannot find name 'missing'.");
    await page.keyboard.press('F8');
    await page.keyboard.press('ControlOrMeta+/');
    expect(await code()).toBe('const remainder = 1;\n// missing;\n');
    await page.keyboard.press('ControlOrMeta+z');
    await editor.press('ControlOrMeta+End');
    await page.keyboard.type('remai');
    await page.getByRole('option', { name: 'remainder' }).waitFor();
    // CodeMirror ignores a key that comes just as the list opens.
    await page.waitForTimeout(500);
    await page.keyboard.press('Tab');
    expect(await code()).toBe('const remainder = 1;\nmissing;\nremainder');
  });

  it("runs a call of the student's own on a phone, and shows their text as text", async () => {
    const phone = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
    const { page, result, write, press } = await atDouble({ device: phone });
    await write(DOUBLE);
    expect(await press('Run')).toBe('Your code ran Result 4');
    await page.getByLabel('Call').fill('console.log(prompt());\ndouble(50)');
    await page.getByLabel('Input').fill('<img src=x>');
    expect(await press('Run')).toMatch(/Printed .*<img src=x> Result 100$/);
    expect(await result.locator('img').count()).toBe(0);
    await expectAccessible(page);
  });

  it("points to the lines as they were typed, when an answer uses another's function", async () => {
    const { open, write, press, result, sees } = await atDouble();
    await write(DOUBLE);
    await sees('Draft saved');
    await open('sums', 'quadruple');
    await write(QUADRUPLE.replace('  return', '  if (n < 0) {\n    return 0;\n  }\n  return 1 +'));
    const shown = await press('Precheck');
    expect(shown).toContain('double came from your answer to double');
    expect(await result.locator('.not-run').first().textContent()).toBe('    return 0; did not run');
  });

  it('keeps a draft through a lost connection, a reload and a change of device', async () => {
    const { page, write, sees, code, elsewhere } = await atDouble();
    await page.route('**/draft', (route) => route.abort());
    await write(SQUARE);
    await sees('Your changes are kept in this browser');
    await page.reload();
    await sees('Your changes are kept in this browser');
    expect(await code()).toBe(SQUARE);
    await page.unroute('**/draft');
    await sees('Draft saved');

    const other = await elsewhere();
    await other.open('sums', 'double');
    expect(await other.code()).toBe(SQUARE);
    await Promise.all([other.page.waitForResponse('**/draft'), other.write(DOUBLE)]);
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await sees('the newer draft that you saved in another window');
    expect(await code()).toBe(DOUBLE);
  });

  it('loses neither text if the site got another draft while this browser was cut off', async () => {
    const { page, write, sees, code, button, request } = await atDouble();
    await page.route('**/draft', (route) => route.abort());
    await write(SQUARE);
    await sees('Draft not saved');
    await request('PUT', 'assignments/sums/questions/double/draft', { files: { 'sums.ts': DOUBLE } });
    await page.reload();
    await sees('changes that never reached the site');
    expect(await code()).toBe(SQUARE);
    await button('Undo').click();
    await expect.poll(code).toBe(DOUBLE);
  });

  it('saves drafts where the browser refuses its storage, and warns when it cannot', async () => {
    const { page, open, write, sees } = await site.newStudent();
    await page.addInitScript("Object.defineProperty(window, 'localStorage', { get() { throw new Error('Denied'); } })");
    await page.reload();
    await open('sums', 'double');
    await write(DOUBLE);
    await sees('Draft saved');
    await page.context().setOffline(true);
    await write(SQUARE);
    await sees('this browser cannot keep your changes');
  });

  it('shows the place in the queue, and finds the result of a Check whose answer was lost', async () => {
    const { page, write, sees, button } = await atDouble();
    const waited = sees('Waiting: 7 ahead of you');
    await page.route('**/progress', (route) => route.fulfill({ json: { state: 'waiting', ahead: 7 } }));
    await page.route('**/check', async (route) => {
      await Promise.all([route.fetch(), waited]);
      await route.abort();
    });
    await write(DOUBLE);
    await button('Check').click();
    await sees('The connection was lost');
    await sees('Attempt 1 earned 1.00 out of 1.00');
  });

  it("never saves one student's work as another's, when a second signs in with the same browser", async () => {
    const { page, write, sees } = await atDouble();
    const second = await site.newStudent({ context: page.context() });
    await write(DOUBLE);
    await sees('Someone else has signed in with this browser');
    expect((await second.request('GET', 'assignments/sums/questions/double')).body.draft).toBeUndefined();
  });

  it('warns before a late Check', async () => {
    const { open, button, sees } = await site.newStudent();
    await sees('Was due Sun 1 Mar 2020, 17:00 (UTC)');
    await open('overdue', 'double');
    await sees('The due time has passed');
    expect(await button('Check').getAttribute('aria-describedby')).toContain('late-warning');
  });

  it('takes a request for a second look, and shows the reply and the new mark', async () => {
    const { id, page, write, press, button, sees } = await atDouble();
    await write(SQUARE);
    await press('Check');
    await page.getByText('Ask for a second look').click();
    await page.getByLabel('Why should staff look').fill('Two <i>squared</i> is four.');
    await button('Send to staff').click();
    await sees('Staff have your request');
    await sees('Two <i>squared</i> is four.');

    const staff = site.staff();
    const [appeal] = (await staff.get('staff/sums/site')).openAppeals;
    await staff.succeed('PUT', `staff/sums/site/students/${id}/appeals/${appeal.id}`, { text: 'Only for two.' });
    const override = { question: 'double', mark: 0.5, comment: 'Half is right.', why: 'Appeal.', seen: 0 };
    await staff.succeed('PUT', `staff/sums/site/students/${id}/override`, override);
    await page.reload();
    for (const text of ['Only for two.', 'Mark 0.50 out of 1.00', 'Half is right.']) await sees(text);
    await expectAccessible(page);
  });
});
