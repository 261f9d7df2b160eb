import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchBrowser } from '../support/browser.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { serve } from './support.js';

/** Player 1 rolls 2,4 and then 2,2 three times. Player 2 fills the grid in 24 rolls. */
const SEED = '16350';
const ALL = [1, 2, 3, 4].flatMap((row) => [1, 2, 3, 4].map((column) => `Row ${row}, column ${column}`));

describe.skipIf(!chromiumPath)('the grid game in Chromium', () => {
  let browser: Browser;
  let page: Page;
  let server: Awaited<ReturnType<typeof serve>>;
  let now = Date.UTC(2030, 0, 1);

  beforeAll(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(['grid-game', '--seed', SEED])]);
    page = await browser.newPage({ reducedMotion: 'reduce' });
    page.setDefaultTimeout(240_000);
    await letPass(0);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  // The page's clock stands still until a test moves it, so the machine's speed decides nothing.
  const letPass = (seconds: number) => page.clock.setFixedTime((now += seconds * 1000));
  const settled = () => page.waitForSelector('main[aria-busy=false]');
  const text = (selector: string) => page.locator(selector).innerText();
  const square = (name: string) => page.locator(`.square[aria-label^="${name}:"]`);
  const labels = () => page.locator('.square').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  const open = async (url: string) => (await page.goto(url), settled());
  const press = async (name: string) => (await page.getByRole('button', { name, exact: true }).click(), settled());
  const click = async (name: string) => (await square(name).click({ force: true }), settled());

  /** Enter rolls, and colours the rolled square, since the focus follows the game. */
  async function finishByKeyboard() {
    while ((await text('#action')) === 'Roll') {
      await page.keyboard.press('Enter');
      await settled();
    }
  }

  async function expectAccessible() {
    await page.evaluate(axe.source);
    for (const [colorScheme, width] of [
      ['dark', 320],
      ['light', 1100],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ preload: false })');
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html}`))).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  }

  test('plays both endings to a win, and only the rolled square can be coloured', async () => {
    await open(server.url);
    await letPass(500);
    await press('Start player 1');
    await press('Roll');
    expect([await text('#row-die'), await text('#column-die')]).toEqual(['2', '4']);
    for (const name of ALL.filter((name) => name !== 'Row 2, column 4')) await click(name);
    expect(await labels()).toEqual(ALL.map((name) => `${name}: empty`));
    expect(await text('#player-1 .score')).toBe('0');

    await click('Row 2, column 4');
    await click('Row 2, column 4');
    expect(await text('#player-1 .score')).toBe('8');
    await letPass(3725);
    await page.waitForSelector('#player-1 .time:text("01:02:05")');
    await page.keyboard.press('r');
    await settled();
    await page.keyboard.press('ArrowDown');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Row 3, column 2: empty');
    await page.keyboard.press('ArrowUp');
    await expectAccessible();
    await finishByKeyboard();
    expect(await text('#message')).toMatch(/The same roll three times!\s+Player 1 scored 12 in 01:02:05/);

    await letPass(100);
    await press('Start player 2');
    expect(await labels()).toEqual(ALL.map((name) => `${name}: empty`));
    await letPass(9);
    await finishByKeyboard();
    expect(await text('#message')).toMatch(/Player 2 wins!\s+The grid is full!/);
    expect(await page.locator('.player dd').allInnerTexts()).toEqual(['12', '01:02:05', '100', '00:00:09']);
    expect(await labels()).toEqual(
      expect.arrayContaining([
        'Row 4, column 2: green, scored 8',
        'Row 1, column 1: yellow, scored 1',
        'Row 1, column 2: red, scored 2',
        'Row 2, column 4: green, scored 8',
      ]),
    );
    await expectAccessible();

    await press('New game');
    expect(await page.locator('.player dd').allInnerTexts()).toEqual(['0', '00:00:00', '0', '00:00:00']);
    expect(await text('#action')).toBe('Start player 1');
  });

  test('says that it is a tie when the higher score took longer', async () => {
    await open(server.url);
    await press('Start player 1');
    await finishByKeyboard();
    await press('Start player 2');
    await letPass(1);
    await finishByKeyboard();
    expect(await text('#message')).toMatch(/It is a tie\..*Player 2 scored more, but also took longer/s);
  });

  test("runs on a student's rules, shows their errors as text, and reads them again on a reload", async () => {
    const rules = readFileSync(join(repository, 'reference/grid-game/grid-game.ts'), 'utf8')
      .replaceAll('export ', '')
      .replace('[rollDie(), rollDie()]', '[3, 4]');
    const scoring = (code: string) => ({ 'grid-game.ts': rules.replace('return row * column;', code) });
    const line = rules.split('\n').indexOf('  return row * column;') + 1;
    const folder = makeFolder(scoring('throw new Error("<b>no</b>");'));
    const student = await serve(['grid-game', join(folder, 'grid-game.ts')]);
    try {
      await open(student.url);
      await press('Start player 1');
      await press('Roll');
      await click('Row 3, column 4');
      expect(await text('#seedmark-problem')).toMatch(new RegExp(`^grid-game.ts:${line} .*Error: <b>no</b>$`));

      writeTree(folder, scoring('return row + column;'));
      await open(student.url);
      await press('Start player 1');
      await finishByKeyboard();
      expect(await text('#message')).toMatch(/Player 1 scored 7 in 00:00:00/);
      expect(await text('#seedmark-problem')).toBe('');
    } finally {
      await student.stop();
    }
  });
});
