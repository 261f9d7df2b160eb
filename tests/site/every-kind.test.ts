// Answers the twelve sample questions, and one question of each other kind, in Chromium.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectAccessible } from '../support/accessibility.js';
import { chromiumPath } from '../support/browser.js';
import { makeFolder, repository } from '../support/folders.js';
import { zip } from '../intake/zip.js';
import * as small from './small-course.js';
import { servedCourse } from './student-browser.js';

describe.skipIf(!chromiumPath)('answering in a browser', () => {
  const { PROGRAM, CLASS_AND_ESSAY, OWN_TESTS, PAGE, PROJECT, TYPE, LINT } = small;
  const site = servedCourse({ ...PROGRAM, ...CLASS_AND_ESSAY, ...OWN_TESTS, ...PAGE, ...PROJECT, ...TYPE, ...LINT }, [
    'coin-strip',
  ]);
  const studentAt = async (assignment: string, question: string) => {
    const student = await site.newStudent();
    await student.open(assignment, question);
    return student;
  };

  it('earns full marks for the twelve coin-strip questions, one function at a time', async () => {
    const reference = readFileSync(join(repository, 'reference/coin-strip/coin-strip.ts'), 'utf8');
    const functions = reference.match(/^export function [^]*?^}$/gm);
    const { page, code, write, press, sees } = await site.newStudent();
    await page.getByRole('link', { name: 'Coin strip' }).click();
    await page.getByRole('link', { name: 'Start' }).click();
    for (let number = 1; number <= 12; number++) {
      await page.getByRole('heading', { name: `Question ${number}:` }).waitFor();
      const [start] = /^export function \w+\(/m.exec(await code());
      await write(functions.find((text) => text.startsWith(start)));
      expect(await press('Check'), start).toContain('Correct Attempt 1 earned 1.00 out of 1.00');
      await page.getByRole('link', { name: number < 12 ? 'Next question' : 'See all your marks' }).click();
    }
    await sees('12.00 / 12.00');
  });

  it('answers a program', async () => {
    const { page, write, press } = await studentAt('greet', 'greet');
    await write(small.GREETER);
    expect(await press('Run')).toContain('Name? Ada Hello, Ada!');
    expect(await page.getByLabel('Call').count()).toBe(0);
    expect(await press('Check')).toContain('Correct');
  });

  it('answers a class in several files, and hands the same files in to be marked by hand', async () => {
    const { page, editor, button, write, press, code, open, sees } = await studentAt('counter', 'counter');
    await button('step.ts (given)').click();
    await editor.press('x');
    expect(await code()).toBe('export const STEP = 5;\n');

    await button('New file').click();
    await page.getByLabel('File name').fill('Step.ts');
    await button('Add').click();
    await sees('There is a file Step.ts already');
    await page.getByLabel('File name').fill('lib/made.ts');
    await button('Add').click();
    await page.getByRole('textbox', { name: 'Your code in lib/made.ts' }).waitFor();
    await write('export const START = 0;\n');
    await button('counter.ts').click();
    await write(`import { START } from './lib/made.js';\n${small.COUNTER.replace('= 0', '= START')}`);
    expect(await press('Run')).toContain('Printed 5 10 10');
    expect(await press('Check')).toContain('Correct');
    await expectAccessible(page);

    await open('counter', 'style');
    expect(await code()).toContain('count = START');
    expect(await button('Precheck').count()).toBe(0);
    expect(await press('Hand in')).toContain('Handed in');
    await sees('Waiting for a mark');
  });

  it("answers with a suite of the student's own", async () => {
    const { write, press } = await studentAt('testing', 'catch');
    const suite = (n: number) =>
      `import { expect, it } from 'vitest';\nimport { double } from './double.js';\nit('doubles', () => expect(double(${n})).toBe(${2 * n}));\n`;
    await write(suite(2));
    expect(await press('Precheck')).toContain('Precheck passed');
    expect(await press('Check')).toContain('Misses bugs');
    await write(suite(3));
    expect(await press('Check')).toContain('caught 1 of 1 bug');
  });

  it('answers with a type', async () => {
    const { button, write, press } = await studentAt('types', 'last');
    expect(await button('Run').count()).toBe(0);
    await write('export type Last<T extends unknown[]> = T[0];');
    expect(await press('Precheck')).toContain('Precheck failed');
    await write(small.LAST);
    expect(await press('Check')).toContain('Correct');
  });

  it('earns part of the marks for lint, and then all of them', async () => {
    const { write, press, sees } = await studentAt('tidy', 'lint');
    await write(small.HALF.replace('return', 'var unused;\n  return'));
    expect(await press('Check')).toMatch(/Partly correct Attempt 1 earned 1.50 out of 2.00.*no-var/);
    await write(small.HALF);
    expect(await press('Check')).toContain('Correct');
    await sees('Mark 2.00 out of 2.00');
  });

  it('answers a page from an uploaded folder, and shows pictures of a failure', async () => {
    const { page, button, result, write, press, sees } = await studentAt('clicks', 'count');
    const folder = makeFolder({
      'index.html': small.PAGE_HTML,
      'main.ts': Buffer.from(
        `\uFEFF${small.PAGE_SCRIPT.replace('++count', 'count++')}`.replaceAll('\n', '\r\n'),
        'utf16le',
      ),
      'logo.png': Buffer.from('\x89PNG\r\n\x1A\n\0\0', 'latin1'),
      'node_modules/large/index.js': 'x'.repeat(25 * 2 ** 20),
    });
    const [picker] = await Promise.all([page.waitForEvent('filechooser'), button('Upload a folder').click()]);
    await picker.setFiles(folder);
    await sees('Uploaded 3 files');
    expect(await press('Precheck')).toContain('Precheck failed');
    const widths = await result
      .locator('img')
      .evaluateAll((all: HTMLImageElement[]) => all.map((one) => one.naturalWidth));
    expect(widths.filter((width) => width > 0)).toHaveLength(2);
    await expectAccessible(page);

    await button('logo.png').click();
    await sees('This file is not text');
    await button('Delete this file').click();
    await button('main.ts').click();
    await write(small.PAGE_SCRIPT);
    await sees('No errors found');
    expect(await press('Check')).toContain('Correct');
  });

  it('answers a project with a real runner from an uploaded zip, and says why it refuses a file', async () => {
    const { page, button, write, press, sees, code } = await studentAt('halves', 'half');
    const upload = async (name: string, buffer: Buffer) => {
      const [picker] = await Promise.all([page.waitForEvent('filechooser'), button('Upload files or a zip').click()]);
      await picker.setFiles({ name, buffer, mimeType: 'application/octet-stream' });
    };
    await upload('work.zip', Buffer.from('PK\x03\x04 cut short'));
    await page.getByRole('alert').getByText('work.zip').waitFor();
    await upload('work.zip', zip({ 'my work/src/half.js': small.HALF }));
    await sees('Uploaded 1 file');
    expect(await code()).toBe(small.HALF);
    await write(small.HALF.replace('/ 2', '/'));
    await sees('Syntax error');
    await write(small.HALF);
    expect(await press('Check')).toContain('Correct');
  });
});
