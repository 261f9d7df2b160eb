// The commands that work on any question, with the example of the guide to pages.
import { chmodSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve } from '../play/support.js';
import { chromiumPath, launchBrowser } from '../support/browser.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { makeCourse } from '../support/marks.js';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const guide = read(repository, 'docs/guides/pages.md');
const example = (language: string) => new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(guide)![1]!;

const right = { 'index.html': example('html'), 'main.ts': example('ts') };
const wrong = { ...right, 'main.ts': right['main.ts'].replace("field.value = '';", '') };
const course = makeCourse({
  questions: { list: JSON.parse(example('json')) },
  reference: right,
  students: { s001: { 'Index.html.txt': right['index.html'], 'main.ts': right['main.ts'] }, s002: wrong },
});
const NO_CHROMIUM = { SEEDMARK_CHROMIUM: join(course, 'no-such-program') };

test('without Chromium, grade skips a page assignment and says so, unless it was asked for by name', async () => {
  const samples = makeFolder();
  for (const folder of ['questions/grid-game-page', 'reference/grid-game-page', 'submissions/grid-game-page'])
    cpSync(join(repository, folder), join(samples, folder), { recursive: true });
  writeTree(samples, {
    'questions/other/one.json': { function: 'one', tests: [{ args: [] }] },
    'reference/other/one.ts': 'export const one = () => 1;',
    'submissions/other/s001/one.ts': 'export const one = () => 1;',
  });
  const all = await seedmark(['grade'], { cwd: samples, env: NO_CHROMIUM });
  expect(all).toMatchObject({ code: 0, stderr: expect.stringMatching(/^grid-game-page is skipped.*needs Chromium/m) });
  expect(readdirSync(join(samples, 'reports'))).toEqual(['other']);
  for (const command of ['grade', 'validate']) {
    const { code, stdout, stderr } = await seedmark([command, 'grid-game-page'], { cwd: samples, env: NO_CHROMIUM });
    expect([code, (stdout + stderr).match(/needs Chromium/g)?.length]).toEqual([2, 1]);
  }
});

describe.skipIf(!chromiumPath)('a page question', () => {
  test('is marked by one browser for the whole class, and by none when the cache has it', async () => {
    const counting = makeFolder({
      starts: '',
      chromium: `#!/bin/sh\necho >>"$(dirname "$0")/starts"\nexec ${chromiumPath} "$@"`,
    });
    chmodSync(join(counting, 'chromium'), 0o755);
    const grade = async () => {
      const env = { SEEDMARK_CHROMIUM: join(counting, 'chromium') };
      expect(await seedmark(['grade', 'work'], { cwd: course, env })).toMatchObject({ code: 0 });
      const { students } = JSON.parse(read(course, 'reports/work/results.json'));
      return { marks: students.map(({ mark }: { mark: number }) => mark), starts: read(counting, 'starts').length };
    };
    const first = await grade();
    expect(first.marks).toEqual([1, 0]);
    // Where Chromium's own sandbox cannot start, the browser is started once more without it.
    expect(first.starts).toBeOneOf([1, 2]);
    expect(await grade()).toEqual(first);
  });

  test('has a report with the steps in words, and both screenshots side by side', async () => {
    expect(read(course, 'reports/work/students/s002.md')).toContain(example('text').trim());
    const browser = await launchBrowser();
    const page = await browser.newPage();
    await page.goto(`file://${join(course, 'reports/work/students/s002.html')}`);
    const [left, right, ...others] = await page.$$eval('.screenshots img', (images: HTMLImageElement[]) =>
      images.map(({ naturalWidth, x, y, width }) => ({ naturalWidth, x, y, width })),
    );
    await browser.close();
    expect([left!.naturalWidth, right!.naturalWidth, left!.y, others]).toEqual([768, 768, right!.y, []]);
    expect(right!.x).toBeGreaterThan(left!.x + left!.width);
  });

  test('can be prechecked in the course, and explained', async () => {
    const checked = await seedmark(['precheck', 'submissions/work/s002'], { cwd: course });
    expect(checked).toMatchObject({ code: 1, stdout: expect.stringContaining('`#item` has the wrong value') });
    const explained = await seedmark(['explain', 'work', '--student', 's002', '--question', 'list'], { cwd: course });
    expect(explained).toMatchObject({ code: 0, stdout: expect.stringContaining('Press Enter') });
  });

  describe('in a kit', () => {
    const kit = join(makeFolder(), 'kit');
    const precheck = (env?: Record<string, string>) => seedmark(['precheck', '.'], { cwd: kit, env });

    test("has its example, files to write in and the browser's package, and nothing hidden", async () => {
      expect(await seedmark(['kit', 'work', '--out', kit], { cwd: course })).toMatchObject({ code: 0 });
      expect(read(kit, 'README.md')).toMatch(/Write your answers in .*`index.html`[^]*1\. Type "milk" into #item/);
      expect(JSON.parse(read(kit, 'package.json')).devDependencies).toHaveProperty('playwright-core');
      for (const file of ['README.md', 'seedmark-kit.json', 'index.html', 'main.ts'])
        expect(read(kit, file)).not.toMatch(/preventDefault|<form|Blank text|"reference"/);
    });

    test('fails the empty page, passes a right one, and says when there is no Chromium', async () => {
      expect(await precheck()).toMatchObject({ code: 1, stdout: expect.stringContaining('no element that matches') });
      writeTree(kit, right);
      expect(await precheck()).toMatchObject({ code: 0 });
      expect(await precheck(NO_CHROMIUM)).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/^A page question needs/),
      });
    });

    test("is served by run, which reads the student's files again at each load", async () => {
      const [served, browser] = await Promise.all([serve(['work', '--course', kit]), launchBrowser()]);
      const page = await browser.newPage();
      const fieldAfterAdding = async () => {
        await page.goto(served.url);
        await page.fill('#item', 'tea');
        await page.click('#add');
        return [await page.textContent('#list'), await page.inputValue('#item')];
      };
      try {
        expect(await fieldAfterAdding()).toEqual(['tea', '']);
        writeTree(kit, wrong);
        expect(await fieldAfterAdding()).toEqual(['tea', 'tea']);
        writeTree(kit, { 'main.ts': '\nconst = 1;' });
        await page.reload();
      } finally {
        await browser.close();
        expect((await served.stop()).output).toMatch(/main\.ts:2 +Syntax error/);
      }
    });
  });
});
