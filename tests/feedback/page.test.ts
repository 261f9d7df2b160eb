import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { chromiumPath, launchBrowser } from '../support/browser.js';
import { gradeCourse } from '../support/marks.js';
import { feedbackCourse } from './course.js';

const STUDENTS = ['skipsFirst', 'nearMiss', 'throwsText', 'endless', 'printsMarkup'] as const;

describe.skipIf(!chromiumPath)("a student's page in Chromium", () => {
  const course = feedbackCourse(STUDENTS);
  let browser: Browser;
  let page: Page;

  const open = (student: string) =>
    page.goto(pathToFileURL(join(course, `reports/work/students/${student}.html`)).href);

  beforeAll(async () => {
    await gradeCourse(course);
    browser = await launchBrowser();
    page = await browser.newPage();
  });

  afterAll(() => browser?.close());

  test('each link to a place leads to its line', async () => {
    await open('throwsText');
    const lines = [];
    for (const link of await page.locator('.look a, .why a').all()) {
      await link.click();
      lines.push(await page.locator('li:target > code').innerText());
    }
    expect(lines.map((line) => line.trim())).toEqual([
      'function check(n: number) {',
      'export function factorial(n: number): number {',
      "throw 'too big';",
    ]);
  });

  test('the printed text, the steps and the lines that did not run are in view', async () => {
    await open('skipsFirst');
    expect(await page.locator('.why').innerText()).toMatch(/Your code printed\s+adding 5\s+adding 6/i);
    expect(await page.locator('.steps tr:visible').last().innerText()).toMatch(/^10\s+return sum;\s+returns 11/);
    expect(await page.locator('.not-run:visible').innerText()).toMatch(/return 0;\s+did not run/);
  });

  test("a suite's failing line is in view", async () => {
    await open('nearMiss');
    expect(await page.locator('main').innerText()).toMatch(/> 13 \| +refuses\('AB123'\)/);
  });

  test('markup in code, values and printed text stays text', async () => {
    await open('printsMarkup');
    expect(await page.locator('.steps').innerText()).toContain("tag = '<img  src=x>'");
    expect(await page.locator('.steps').innerText()).toContain("const tag = '<img  src=x>';");
    expect(await page.locator('img').count()).toBe(0);
  });

  test.each(STUDENTS)('axe finds nothing on the page of %s', async (student) => {
    await open(student);
    await expectAccessible(page);
  });
});
