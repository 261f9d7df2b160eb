import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseTarGzip } from 'nanotar';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { run, seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { invite, type StartedSite, startSite } from '../support/site.js';
import { answer, RIGHT, siteCourse, WRONG } from './course.js';

const course = siteCourse({ penalties: '10, 20, ...' });
const kit = join(makeFolder(), 'kit');
const installed = makeFolder();
let site: StartedSite;
let packed: Record<string, string>;

/** Unpacks the kit's Seedmark, and gives it only the packages that it asks for. */
async function install() {
  const tarball = readdirSync(join(kit, '.tools')).find((name) => name.endsWith('.tgz'))!;
  const files = await parseTarGzip(readFileSync(join(kit, '.tools', tarball)));
  writeTree(installed, Object.fromEntries(files.map(({ name, data = new Uint8Array() }) => [name, data])));
  packed = Object.fromEntries(files.map(({ name, text }) => [name, text]));
  for (const name of Object.keys(JSON.parse(packed['package/package.json']!).dependencies)) {
    mkdirSync(dirname(join(installed, 'node_modules', name)), { recursive: true });
    symlinkSync(join(repository, 'node_modules', name), join(installed, 'node_modules', name));
  }
}

beforeAll(async () => {
  site = await startSite(course);
  await seedmark(['kit', 'work', '--course', course, '--out', kit]);
  await install();
});
afterAll(() => site.stop());

const inKit = (args: string[], options: { env?: Record<string, string>; stdin?: string } = {}) =>
  run(process.execPath, [join(installed, 'package/harness/cli/seedmark.js'), ...args], { cwd: kit, ...options });
const submit = (options: Parameters<typeof inKit>[1], ...flags: string[]) =>
  inKit(['submit', '.', '--to', site.url, ...flags], options);

test('a command for staff says that a kit lacks its package', async () => {
  writeTree(kit, { 'other.ts': 'export const one = () => 1;' });
  const { stderr } = await inKit(['new', 'other', '--from', 'other.ts']);
  rmSync(join(kit, 'other.ts'));
  expect(stderr).toContain('needs the package "ts-morph", which a kit leaves out');
});

test("a kit has neither the site's packages nor its code", async () => {
  expect(packed['package/package.json']).not.toMatch(/libsql|hono|preact|codemirror|valibot/);
  const withSite = Object.entries(packed).filter(
    ([name, text]) => /\.(c?js|css)$/.test(name) && /CREATE TABLE|HTTPException|cm-content|from "libsql"/.test(text),
  );
  expect(withSite.map(([name]) => name)).toEqual([]);
  expect(await inKit(['serve'])).toMatchObject({ code: 2, stderr: expect.stringMatching(/has no site/) });
});

test('submit checks each question that is not correct yet, and says what that costs', async () => {
  const env = { SEEDMARK_TOKEN: (await invite(course, ['s001'])).s001!.token };
  expect((await submit({ env })).stdout).toMatch(/double: Missing. There was no answer to mark/);

  writeTree(kit, { 'work.ts': WRONG + answer('quadruple', '4 * n') });
  const first = await submit({ env });
  expect([first.code, first.stdout]).toEqual([
    0,
    expect.stringMatching(/double: Wrong answer[^]*Expected[^]*work: 2 \/ 3/),
  ]);

  writeTree(kit, { 'work.ts': RIGHT + answer('quadruple', '4 * n') });
  const { stdout } = await submit({ env });
  expect(stdout).toMatch(/^A new attempt at double loses 10%[^]*quadruple: Already correct[^]*work: 2.9 \/ 3/);
});

test('the link is asked for once, and again after it has been revoked', async () => {
  const { link } = (await invite(course, ['s002'])).s002!;
  const env = { HOME: makeFolder() };
  const asked = /Paste your personal link/;
  expect(await submit({ env, stdin: `${link}\r\n` })).toMatchObject({ code: 0, stderr: expect.stringMatching(asked) });
  expect(await submit({ env })).toMatchObject({ code: 0, stderr: '' });
  await seedmark(['invite', '--course', course, '--revoke', 's002']);
  expect(await submit({ env })).toMatchObject({ code: 2, stderr: expect.stringMatching(/does not know your token/) });
  expect(await submit({ env })).toMatchObject({ code: 2, stderr: expect.stringMatching(asked) });
});

test('a wrong question or address gets a message', async () => {
  const env = { SEEDMARK_TOKEN: (await invite(course, ['s003'])).s003!.token };
  expect((await submit({ env }, '--question', 'triple')).stderr).toMatch(/The questions are: double, quadruple/);
  expect((await submit({ env }, '--to', 'marks.example')).stderr).toMatch(/--to takes the site's address/);
  await site.stop();
  expect(await submit({ env })).toMatchObject({ code: 3, stderr: expect.stringMatching(/does not answer/) });
});
