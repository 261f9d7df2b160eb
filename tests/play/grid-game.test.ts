import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { chromiumPath, launchBrowser } from '../support/browser.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { serve } from './support.js';

/** Player 1 rolls 2,4 and then 2,2 three times. Player 2 fills the grid in 24 rolls. */
const SEED = '16350';
const ALL = [1, 2, 3, 4].flatMap((row) => [1, 2, 3, 4].map((column) => `Row ${row}, column ${column}`));
const PHONE = { width: 375, height: 553 };
const RULES = readFileSync(join(repository, 'reference/grid-game/grid-game.ts'), 'utf8').replaceAll('export ', '');
const lineOf = (text: string) => RULES.split('\n').findIndex((line) => line.includes(text)) + 1;
const rolling = (code: string): [string, string] => ['return [rollDie(), rollDie()];', code];

describe.skipIf(!chromiumPath)('the grid game in Chromium', () => {
  let browser: Browser;
  let page: Page;
  let server: Awaited<ReturnType<typeof serve>>;
  let student: typeof server;
  const folder = makeFolder({ 'grid-game.ts': RULES });
  let now = Date.UTC(2030, 0, 1);

  beforeAll(async () => {
    [browser, server, student] = await Promise.all([
      launchBrowser(),
      serve(['grid-game', '--seed', SEED]),
      serve(['grid-game', join(folder, 'grid-game.ts'), '--seed', SEED]),
    ]);
    page = await browser.newPage({ reducedMotion: 'reduce', viewport: PHONE });
    page.setDefaultTimeout(240_000);
    await letPass(0);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop(), student?.stop()]));

  // The page's clock stands still until a test moves it, so the machine's speed decides nothing.
  const letPass = (seconds: number) => page.clock.setFixedTime((now += seconds * 1000));
  const settled = () => page.waitForSelector('main[aria-busy=false]');
  const text = (selector: string) => page.locator(selector).innerText();
  const problem = () => text('#seedmark-problem');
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

  /** Opens the page on the reference's rules with some of their text replaced, as a student's. */
  async function openEdited(...edits: [from: string, to: string][]) {
    for (const [from] of edits) expect(RULES).toContain(from);
    writeTree(folder, { 'grid-game.ts': edits.reduce((rules, [from, to]) => rules.replace(from, to), RULES) });
    await open(student.url);
    await press('Start player 1');
  }

  async function finishBothRounds() {
    await finishByKeyboard();
    await press('Start player 2');
    await letPass(1);
    await finishByKeyboard();
  }

  async function expectOnScreen(...selectors: string[]) {
    for (const selector of selectors) {
      const { y, height } = await page.locator(selector).boundingBox();
      expect([selector, y >= 0, y + height <= PHONE.height]).toEqual([selector, true, true]);
    }
  }

  test('plays both endings to a win, and only the rolled square can be coloured', async () => {
    await open(server.url);
    await expectAccessible(page);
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
    await expectAccessible(page);
    await finishByKeyboard();
    expect(await text('#message')).toMatch(/The same roll three times!\s+Player 1 scored 12 in 01:02:05/);
    await expectAccessible(page);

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
    await expectAccessible(page);

    await press('New game');
    expect(await page.locator('.player dd').allInnerTexts()).toEqual(['0', '00:00:00', '0', '00:00:00']);
    expect(await text('#action')).toBe('Start player 1');
  });

  test('says that it is a tie when the higher score took longer', async () => {
    await open(server.url);
    await press('Start player 1');
    await finishBothRounds();
    expect(await text('#message')).toMatch(/It is a tie\..*Player 2 scored more, but also took longer/s);
    await expectOnScreen('#message', '#action');
  });

  test("runs on a student's rules, shows their errors as text, and reads them again on a reload", async () => {
    await openEdited(rolling('return [3, 4];'), ['return row * column;', 'throw new Error("<b>no</b>");']);
    await press('Roll');
    await click('Row 3, column 4');
    expect(await problem()).toMatch(new RegExp(`^grid-game.ts:${lineOf('row * column')} .*Error: <b>no</b>$`));

    await openEdited(rolling('return [3, 4];'), ['return row * column;', 'return row + column;']);
    await finishByKeyboard();
    expect(await text('#message')).toMatch(/Player 1 scored 7 in 00:00:00/);
    expect(await problem()).toBe('');
  });

  test('says that rollDice returned nothing, and a small phone shows that with the button', async () => {
    await openEdited(rolling(''));
    await press('Roll');
    expect(await problem()).toMatch(
      `grid-game.ts:${lineOf('function rollDice')}  \`rollDice()\` returned \`undefined\`, but it should return an array of the type \`[number, number]\`.`,
    );
    expect(await text('#headline')).toBe('That did not work.');
    await expectOnScreen('#seedmark-problem', '#board', '#action');
    await expectAccessible(page);
  });

  test.each([
    [rolling('return [0, 4];'), '`rollDice()` returned `[0, 4]`, but each number should be 1, 2, 3 or 4.'],
    [
      ['?.ending ?? null', '?.ending'],
      "`Round.ending` is `undefined`, but it should be `'full-grid'`, `'three-same'` or `null`.",
    ],
    [['    return true;', ''], '`Round.colour(2, 4)` returned `undefined`, but it should return `true` or `false`.'],
    [['square !== this', 'square === this'], '`Round.colour(2, 4)` returned `false`, but it should return `true`'],
    [['column)) ?? null', "column)) ?? 'red'"], "`Round.colourAt(2, 4)` returned `'red'`, but it should return `null`"],
    [['points = 0', 'points = NaN'], '`Round.score` gave `NaN`, but it should give a whole number'],
    [['size === 16', 'size === 1'], "`Round.ending` is `'full-grid'`, but only 1 of the 16 squares"],
  ])('names the mistake in %j', async (edit: [string, string], message) => {
    await openEdited(edit);
    await press('Roll');
    await click('Row 2, column 4');
    expect(await problem()).toContain(message);
    expect(await text('#message')).not.toMatch(/full|already|undefined/);
  });

  test("announces no winner for 'Tie', and a second press neither starts a round nor wipes the result", async () => {
    await openEdited(rolling('return [1, 1];'), ["return 'tie';", "return 'Tie';"]);
    // The last press comes in the same instant as the button's new text, however slow the machine is.
    await page.locator('#action').evaluate((button: HTMLElement) => {
      const pressAgain = () => button.textContent !== 'Roll' && button.click();
      new MutationObserver(pressAgain).observe(button, { childList: true });
    });
    await finishByKeyboard();
    expect([await text('#action'), await text('#headline')]).toEqual(['Start player 2', 'The same roll three times!']);
    await press('Start player 2');
    await finishByKeyboard();
    expect([await text('#action'), await text('#headline')]).toEqual(['New game', 'There is no result.']);
    expect(await problem()).toMatch(/`decideWinner\(.*\)` returned `'Tie'`, but it should return `1`, `2` or `'tie'`/);
    await expectOnScreen('#seedmark-problem', '#message', '#action');
    await press('New game');
    expect(await text('#action')).toBe('Start player 1');
  });

  test("gives no reason that the numbers contradict, on a sample's rules that ignore the time", async () => {
    writeTree(folder, {
      'grid-game.ts': readFileSync(join(repository, 'submissions/grid-game/s006/grid-game.ts'), 'utf8'),
    });
    await open(student.url);
    await press('Start player 1');
    await finishBothRounds();
    expect(await text('#message')).toMatch(
      /^Player 2 wins!\s+The grid is full! Player 2 scored more, but also took longer\.$/,
    );
  });

  test('the clock goes on after an error', async () => {
    await openEdited(
      ['  const parts =', '  if (seconds === 1) throw new Error("Not at one.");\n  const parts ='],
      [
        'get seconds(): number {',
        'get seconds(): number { if (Date.now() - this.startedAt === 2000) throw new Error("Not at two.");',
      ],
    );
    await letPass(1);
    await page.waitForSelector('#player-1 .time:text-is("1 s")');
    await letPass(1);
    await page.waitForSelector('#seedmark-problem:text("Not at two.")');
    await letPass(1);
    await page.waitForSelector('#player-1 .time:text("00:00:03")');
    expect(await problem()).toMatch(/Not at two[^]*Not at one/);
    await expectAccessible(page);
  });

  test('a long wait shows what the page is waiting for', async () => {
    await openEdited();
    let answer: () => void;
    const answered = new Promise<void>((resolve) => (answer = resolve));
    await page.route('**/order', async (route) => {
      if (route.request().postDataJSON().name === 'rollDice') await answered;
      await route.continue();
    });
    await page.click('#action');
    await page.waitForSelector('[role=status]:text("Waiting for rollDice…")');
    await expectAccessible(page);
    answer();
    await settled();
    expect([await text('#row-die'), await page.getByText('Waiting for rollDice').count()]).toEqual(['2', 0]);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });
});
