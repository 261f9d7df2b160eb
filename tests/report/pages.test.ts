import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { plainText } from '../../harness/model/plain-text.js';
import { classHtml } from '../../harness/report/html/class-html.js';
import { writeReports, writeSimilarityPage } from '../../harness/report/write-reports.js';
import { expectAccessible } from '../support/accessibility.js';
import { chromiumPath, launchBrowser } from '../support/browser.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { classOf, dispute, failed, right, student, studentSaying, UNRULY_PIECES, wrong } from './made-up.js';

const unruly = UNRULY_PIECES.join(' ');
const code = '// Doubles.\nexport function double(n: number): Double {\n  return `${n}`.size * 2;\n}\n';
const place = { file: 'answer.ts', line: 3 };
const mistaken = () =>
  wrong('double', [
    failed({ expected: '[1, 2]', got: '[1, 3]', message: 'Too large.', hint: 'Check the sum.', place }),
  ]);
const prompt =
  '### Task\n\nWrite `double`. <b>Not bold.</b> ![picture](http://localhost/a.png)\n\n| n | out |\n|--:|:-:|\n| 1 | 2 |';

const results = classOf(
  [
    student('s1', [mistaken()], {
      name: 'José',
      files: [{ path: 'answer.ts', text: code }],
      diagnostics: [{ kind: 'type', message: 'There is no `size`.', place }],
      adjustments: [{ kind: 'override', change: 0.5, reason: 'Nearly.' }],
    }),
    student('s10', [mistaken()]),
    student('s11', [mistaken()]),
    student('s12', [mistaken()]),
    student('s2'),
    student('s3', [
      right('double', { status: 'not-marked', mark: null, fault: { of: 'question', detail: 'The checker threw.' } }),
    ]),
    student('s4', [wrong('double', [], { status: 'missing' })], { refusal: 'This is a PDF.', files: [] }),
    studentSaying(unruly, 'unruly'),
  ],
  {
    notices: [unruly],
    disputes: [dispute('double', ['s1', 's10', 's11', 's12'], { call: unruly, got: unruly })],
    questions: [{ id: 'double', marks: 1, prompt }],
  },
);

describe.skipIf(!chromiumPath)('in Chromium', () => {
  const dir = makeFolder();
  const complaints: string[] = [];
  let browser: Browser;
  let page: Page;

  const open = (path: string) => page.goto(pathToFileURL(join(dir, path)).href);
  const listed = () => page.locator('#students tbody th').allTextContents();

  beforeAll(async () => {
    await writeReports(results, dir);
    const passage = { file: unruly, firstLine: 4, lines: [...code.split('\n'), unruly], matchingLines: [4, 5, 6] };
    const pair = { students: [{ id: 's1', name: unruly }, { id: 's2' }], score: 0.9, matches: [[passage, passage]] };
    await writeSimilarityPage(
      { assignment: 'lab', title: 'Lab', compared: 2, pairs: [pair as never], notices: [] },
      dir,
    );
    browser = await launchBrowser();
    page = await browser.newPage();
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => complaints.push(message.text()));
    page.on('request', (request) => request.url().startsWith('file:') || complaints.push(request.url()));
  });

  afterAll(() => browser?.close());

  test.each(['index.html', 'students/s1.html', 'similarity.html'])(
    '%s passes axe in light, and in dark on a phone',
    async (path) => {
      await open(path);
      await expectAccessible(page);
      expect(complaints).toEqual([]);
    },
  );

  test.each(['index.html', 'students/unruly.html', 'similarity.html'])(
    "%s shows a student's text as text",
    async (path) => {
      await open(path);
      expect(await page.textContent('body')).toContain(plainText(unruly));
      expect(await page.locator('img, b, a[href^=http]:not(.prompt a)').count()).toBe(0);
      expect(await page.evaluate('window.ran')).toBeUndefined();
      expect(complaints).toEqual([]);
    },
  );

  test('the class page sorts, searches, warns and leads to a student', async () => {
    await open('index.html');
    await page.getByRole('button', { name: 'Student' }).click();
    expect(await listed()).toEqual(['s1', 's2', 's3', 's4', 's10', 's11', 's12', 'unruly']);
    await page.getByRole('button', { name: 'Total' }).press('Enter');
    expect(await listed()).toEqual(['s3', 's10', 's11', 's12', 's4', 's1', 's2', 'unruly']);
    await page.getByRole('button', { name: 'Total' }).press('Enter');
    expect((await listed()).slice(0, 3)).toEqual(['s2', 'unruly', 's1']);
    expect(await page.textContent('main > :first-child')).toMatch(/Dispute in double[^]*4 of the 6 students[^]*--drop/);
    expect(await page.textContent('details .mistake')).toMatch(/4 students[^]*double\(2\)[^]*s1 s10 s11 s12/);
    await page.getByLabel('Search').fill('jose');
    expect(await listed()).toEqual(['s1']);
    await page.locator('#students a').click();
    await page.waitForURL(/s1\.html$/);
    expect(await page.textContent('.total')).toContain('0.5 / 1');
  });

  test("a student's page marks the difference and puts each error on its line", async () => {
    await open('students/s1.html');
    expect(await page.locator('mark').allTextContents()).toEqual(['2', '3']);
    expect(await page.locator('.code .k').allTextContents()).toEqual(['export', 'function', 'return']);
    expect(await page.textContent('.prompt')).toContain('<b>Not bold.</b>');
    await page.getByRole('link', { name: 'answer.ts:3' }).first().click();
    expect(await page.textContent('li:target')).toBe(
      '  return `${n}`.size * 2;Type error: There is no size.double: Too large.',
    );
  });

  test('a class of 2,000 is laid out in part, but searched and printed whole', async () => {
    const students = Array.from({ length: 2_000 }, (_, at) => student(`s${at}`));
    writeTree(dir, { 'large.html': classHtml(classOf(students), new Map()) });
    await open('large.html');
    const laidOut = () =>
      page.$$eval('#students tbody tr', (rows) => rows.filter((row) => row.checkVisibility()).length);
    expect(await laidOut()).toBe(200);
    await page.emulateMedia({ media: 'print' });
    expect(await laidOut()).toBe(2_000);
    await page.emulateMedia({ media: 'screen' });
    await page.fill('#search', 's1999');
    expect(await listed()).toEqual(['s1999']);
    await page.fill('#search', 's1');
    await page.click('#show-all');
    expect(await laidOut()).toBe(1_111);
  });

  test('the policy stops a script that is not ours', async () => {
    await open('students/s1.html');
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' })),
    );
    expect(await page.evaluate('window.ran')).toBeUndefined();
  });
});
