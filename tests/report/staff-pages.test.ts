import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { classHtml } from '../../harness/report/html/class-html.js';
import { writeReports, writeSimilarityPage } from '../../harness/report/write-reports.js';
import { findSimilarity } from '../../harness/similarity/find-similarity.js';
import { expectAccessible } from '../support/accessibility.js';
import { chromiumPath, launchBrowser } from '../support/browser.js';
import { makeFolder, repository } from '../support/folders.js';
import { findProgram } from '../support/programs.js';
import { classOf, failed, right, student, wrong } from './made-up.js';

const pdfToText = findProgram('pdftotext');
const upTo = (count: number) => [...Array(count).keys()];
const odds = (got: string) => wrong('shuffle', [failed({ aspect: 'odds', expected: 'same: 11%', got })]);
const missing = (id: string, message: string) => wrong(id, [], { status: 'missing', message });
const suite = (...missedBugs: string[]) => wrong('suite', [], { countsBugs: true, missedBugs, mark: 0.5 });
const broken = wrong('double', [], {
  status: 'compile-error',
  message: 'A closing ) is missing.',
  place: { file: 'answer.ts', line: 2 },
});

const small = classOf(
  [
    student('s1', [right('double'), odds('same: 0%'), suite('It forgets zero')], {
      name: 'Siobhán O’Brien',
      handedInAt: '2030-03-02T08:05:00Z',
    }),
    student('s2', [right('double'), odds('same: 100%'), suite('It rounds up', 'It forgets zero')], {
      name: 'Łukasz Anne-Marie',
      handedInAt: '2030-02-28T23:30:00Z',
    }),
    student('s3', [broken, missing('shuffle', 'Found `shufle`.'), right('suite', { countsBugs: true })]),
    student('s4', [right('double'), missing('shuffle', 'It is not written.'), right('suite', { countsBugs: true })]),
    student('s5', [missing('double', ''), missing('shuffle', ''), missing('suite', '')], { refusal: 'This is a PDF.' }),
  ],
  { due: '2030-03-01T16:00:00Z', timeZone: 'Europe/Berlin' },
);

const EMAILS = upTo(45).map((at) => `firstname.lastname.${at}@students.example.edu`);
const largeClass = (questions: number, mark: number) =>
  classOf(
    EMAILS.map((id, at) =>
      student(
        id,
        upTo(questions).map((number) => right(`task${number + 1}x`, { mark })),
        { name: `Sample${at}z` },
      ),
    ),
  );

describe.skipIf(!chromiumPath)("the staff's pages in Chromium", () => {
  const dir = makeFolder({
    'wide.html': classHtml(largeClass(24, 0.5), new Map()),
    'wider.html': classHtml(largeClass(40, 0.6667), new Map()),
  });
  let browser: Browser;
  let page: Page;

  const listed = () => page.locator('#students tbody th').allTextContents();
  const texts = (selector: string) => page.locator(selector).allInnerTexts();
  async function open(path: string, width = 1200) {
    await page?.close();
    page = await browser.newPage({ viewport: { width, height: 600 } });
    await page.goto(pathToFileURL(join(dir, path)).href);
  }
  async function printedPages() {
    const input = await page.pdf({ format: 'A4', margin: { left: '1cm', right: '1cm' } });
    const pages = execFileSync(pdfToText, ['-layout', '-', '-'], { input, encoding: 'utf8' }).split('\f');
    return pages.filter((text) => /Sample\d+z/.test(text));
  }

  beforeAll(async () => void ([browser] = await Promise.all([launchBrowser(), writeReports(small, dir)])));
  afterAll(() => browser?.close());

  test('the class page leads with the hardest question and the students who need help', async () => {
    await open('index.html');
    expect((await texts('h2')).slice(0, 2)).toEqual(['Hardest question', 'Students who need help']);
    const [hardest, inNeed] = await texts('.attention .card');
    expect(hardest).toMatch(/^shuffle\s+0 of 4 students passed it/);
    expect(inNeed).toMatch(/^3 students earned half.*s3 1 \/ 3 Does not compile: double; Missing: shuffle\s+s1 /s);
    expect(inNeed).toMatch(/1 student had nothing to mark.\s+s5$/);
    await page.getByRole('link', { name: 'See the mistakes' }).click();
    expect(await texts(':target h3')).toEqual([expect.stringMatching(/shuffle$/)]);
    await expectAccessible(page);
  });

  test('common mistakes keep opposite odds apart, explain code that was not run, and name the missed bugs', async () => {
    await open('index.html');
    expect(await texts('#mistakes-2 .mistake')).toEqual([
      expect.stringMatching(/^2 students.*No answer was found.*Found shufle.*s3.*It is not written.*s4$/s),
      expect.stringMatching(/^1 student.*same:.0%.*s1$/s),
      expect.stringMatching(/^1 student.*same:.100%.*s2$/s),
    ]);
    expect(await texts('#mistakes-1 .mistake')).toEqual([
      expect.stringMatching(/does not compile.*A closing \) is missing.*answer.ts:2: return n \* 2;/s),
    ]);
    expect(await texts('#mistakes-3 .mistake')).toEqual([
      expect.stringMatching(/^2 of 4.*It forgets zero\s+s1 s2$/s),
      expect.stringMatching(/^1 of 4.*It rounds up\s+s2$/s),
    ]);
  });

  test("times are readable and in the assignment's zone, and sort as times", async () => {
    await open('index.html');
    expect(await page.textContent('header')).toContain('Due Fri 1 Mar 2030, 17:00 (Europe/Berlin)');
    await page.getByRole('button', { name: 'Handed in' }).dblclick();
    expect((await texts('td.time')).slice(0, 2)).toEqual([
      'Sat 2 Mar 2030, 09:05 (Europe/Berlin)',
      'Fri 1 Mar 2030, 00:30 (Europe/Berlin)',
    ]);
    await page.locator('#students a').first().click();
    await page.waitForURL(/s1\.html$/);
    expect(await page.textContent('header')).toContain('Handed in Sat 2 Mar 2030, 09:05 (Europe/Berlin)');
  });

  test('a name is found however its accents and punctuation are typed', async () => {
    await open('index.html');
    const queries = { s1: ["o'brien", 'OBRIEN siobhan', 'o´brien', 'o brien'], s2: ['lukasz', 'anne–marie'] };
    for (const [id, all] of Object.entries(queries)) {
      for (const query of all) {
        await page.fill('#search', query);
        expect([query, await listed()]).toEqual([query, [id]]);
      }
    }
  });

  test('the order and the search survive Back, also after a link within the page', async () => {
    await open('index.html');
    await page.getByRole('button', { name: 'Student', exact: true }).dblclick();
    await page.fill('#search', 'an');
    await page.getByRole('link', { name: 'See the mistakes' }).click();
    await page.locator('#mistakes-2 a').first().click();
    await page.waitForURL(/students/);
    await page.goBack();
    expect([await page.inputValue('#search'), await listed()]).toEqual(['an', ['s2', 's1']]);
    expect(await texts('[aria-sort=descending]')).toEqual(['Student']);
  });

  test.skipIf(!pdfToText)('a printout has every student after a search, and every heading on each page', async () => {
    await open('wide.html');
    await page.fill('#search', 'sample7z');
    const pages = (await printedPages()).filter((text) => text.includes('Total'));
    expect(pages.length).toBeGreaterThan(1);
    for (const text of pages) expect(new Set(text.match(/task\d+x/g)).size).toBe(24);
    const rows = pages.join('').match(/Sample\d+z +12( +0\.5){24}/g);
    expect(rows).toHaveLength(EMAILS.length);
    expect(await listed()).toEqual([EMAILS[7]]);
  });

  test.skipIf(!pdfToText)('a printout of 40 questions with long marks loses none of them', async () => {
    await open('wider.html');
    expect((await printedPages()).join('').match(/(?<!\d)0\.6667/g)).toHaveLength(40 * EMAILS.length);
  });

  test('on a phone, an e-mail address leaves most of the table to the marks', async () => {
    await open('wide.html', 375);
    await page.locator('.scrolls').evaluate((scroller) => (scroller.scrollLeft = 400));
    const id = await page.locator('#students tbody th').first().boundingBox();
    expect(id.x).toBeGreaterThan(0);
    expect(id.x + id.width).toBeLessThan(375 / 2);
  });

  test.each([1200, 375])('at %i px, Shift+Tab never moves the focus behind a heading or an id', async (width) => {
    await open('wide.html', width);
    await page.locator('#students a').last().focus();
    for (const step of upTo(EMAILS.length + 24)) {
      await page.keyboard.press('Shift+Tab');
      const isInSight = await page.evaluate(() => {
        const { left, top } = document.activeElement.getClientRects()[0];
        return document.activeElement.contains(document.elementFromPoint(left + 4, top + 4));
      });
      expect([step, isInSight]).toEqual([step, true]);
    }
  });

  test("a similar passage links to its place in the student's whole code, wherever the page is written", async () => {
    const text = readFileSync(join(repository, 'reference/grid-game/grid-game.ts'), 'utf8');
    const copies = ['s1', 's2'].map((id) =>
      student(id, [], { files: [{ path: 'game.ts', text: `// By ${id}.\n${text}` }] }),
    );
    await writeSimilarityPage(await findSimilarity(classOf(copies)), join(dir, 'elsewhere'));
    await open('elsewhere/similarity.html');
    expect(await page.locator('.whole:visible').count()).toBe(0);
    const passage = page.locator('.match .file').nth(1);
    const firstLine = await passage.locator('li').first().textContent();
    await passage.getByRole('link').click();
    expect(await page.textContent('li:target')).toBe(firstLine);
    const lines = await page.locator('.whole:visible li').allTextContents();
    expect(`${lines.join('\n')}\n`).toBe(copies[1].files[0].text);
    await expectAccessible(page);
    await page.goBack();
    await page.getByRole('link', { name: 'All the code of s1' }).click();
    expect(await page.textContent('.whole:visible li')).toBe('// By s1.');
  });
});
