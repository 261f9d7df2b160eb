// Serves a course, and drives its pages in Chromium as a student does.
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { makeFolder, repository, type Tree } from '../support/folders.js';
import { client, invite, type StartedSite, startSite } from '../support/site.js';

const STUDENTS = Array.from({ length: 30 }, (_, index) => `s${String(index + 1).padStart(3, '0')}`);

/** Chromium's own editing of selected text tries to add a style. The policy blocks it, and CodeMirror draws the line anew. */
const HARMLESS = /^Failed to load resource|^Applying inline style/;

/** A student has a browser of their own, unless `context` is given. */
interface Where {
  device?: BrowserContextOptions;
  context?: BrowserContext;
}

/** Serves the course for the tests of one file. `samples` are assignments of the repository to add to it. */
export function servedCourse(tree: Tree, samples: string[] = []) {
  const course = makeFolder(tree);
  for (const path of samples.flatMap((name) => [`questions/${name}`, `reference/${name}`]))
    cpSync(join(repository, path), join(course, path), { recursive: true });
  symlinkSync(join(repository, 'node_modules'), join(course, 'node_modules'), 'junction');
  let site: StartedSite;
  let invitations: Record<'student' | 'link' | 'token', string>[];
  let browser: Promise<Browser> | undefined;
  const complaints: string[] = [];

  beforeAll(async () => {
    site = await startSite(course);
    invitations = Object.values(await invite(course, STUDENTS));
  });
  afterEach(async () => {
    for (const context of (await browser)?.contexts() ?? []) await context.close();
    expect(complaints.splice(0)).toEqual([]);
    expect(site.printed.stderr).toBe('');
  });
  afterAll(async () => {
    await (await browser)?.close();
    await site.stop();
  });

  async function newPage({ device, context }: Where = {}) {
    const page = await (context ?? (await (await (browser ??= launchBrowser())).newContext(device))).newPage();
    page.setDefaultTimeout(60_000);
    page.on('pageerror', ({ message }) => complaints.push(message));
    page.on(
      'console',
      (line) => line.type() === 'error' && !HARMLESS.test(line.text()) && complaints.push(line.text()),
    );
    return page;
  }

  async function signIn({ student: id, link, token } = invitations.shift(), where?: Where) {
    const page = await newPage(where);
    await page.goto(link);
    await page.getByRole('heading', { name: 'Assignments' }).waitFor();
    const editor = page.getByRole('textbox', { name: /^Your code in/ });
    const button = (name: string) => page.getByRole('button', { name, exact: true });
    const result = page.getByRole('region', { name: 'Result' });
    return {
      id,
      page,
      editor,
      button,
      result,
      request: client(site.url, token).send,
      /** The same student, on another device. */
      elsewhere: () => signIn({ student: id, link, token }),
      sees: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
      code: async () => (await editor.locator('.cm-line').allTextContents()).join('\n'),
      async open(assignment: string, question: string) {
        await page.goto(`${site.url}/#/assignments/${assignment}/${question}`);
        await page.getByRole('heading', { level: 1, name: new RegExp(`: ${question}$`) }).waitFor();
      },
      async write(code: string) {
        await editor.press('ControlOrMeta+a');
        await page.keyboard.insertText(code);
      },
      /** Presses Run, Precheck or Check, and gives the text of the result. */
      async press(name: string) {
        const answered = page.waitForResponse(/\/(run|precheck|check)$/);
        await button(name).click();
        await answered;
        await page.locator('.actions .waiting').waitFor({ state: 'detached' });
        return (await result.innerText()).replace(/\s+/g, ' ');
      },
    };
  }

  return {
    url: () => site.url,
    /** Each call signs in another student, so no test sees another's work. */
    newStudent: (where?: Where) => signIn(undefined, where),
    newClient: () => client(site.url, invitations.shift().token).send,
    staff: () => site.staff,
  };
}
