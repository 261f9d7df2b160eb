import { request } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openCompiler } from '../../harness/compile/compiler.js';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { publicDriver } from '../../harness/play/driver.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, type Tree } from '../support/folders.js';
import { serve } from './support.js';

const compiler = openCompiler(1);
afterAll(() => compiler.close());

const courseWith = (changes: Tree = {}) =>
  makeFolder({
    'questions/watch/assignment.json': { run: { page: 'index.html' } },
    'questions/watch/watch.json': { class: 'Watch', tests: [{ random: { count: 5, generator: 'someCalls' } }] },
    'reference/watch/watch.ts': `import { STEP } from './step.js';
      export class Watch {
        ticks = 0;
        constructor() { setInterval(() => (this.ticks += STEP), 1000); }
        spin() { for (;;); }
      }`,
    'reference/watch/step.ts': 'export const STEP = 1;',
    'reference/watch/generators.ts': 'export const someCalls = () => ({ new: [], calls: [] });',
    'reference/watch/index.html': '<!doctype html><script type="module" src="view.js"></script>',
    'reference/watch/view.ts': "import type { Watch } from './watch.js';\nconst shown: Watch['ticks'] = 1;",
    ...changes,
  });

const course = courseWith();
let server: Awaited<ReturnType<typeof serve>>;
beforeAll(async () => void (server = await serve(['watch', '--course', course])));
afterAll(async () => expect((await server.stop()).code).toBe(0));

function ask(path: string, { body, headers }: { body?: string; headers?: object } = {}) {
  const { hostname, port } = new URL(server.url);
  const options = { hostname, port, path, method: body === undefined ? 'GET' : 'POST', headers: { ...headers } };
  return new Promise<{ status?: number; policy: unknown; text: string }>((resolve, reject) => {
    request(options, async (response) => {
      const text = (await response.setEncoding('utf8').toArray()).join('');
      resolve({ status: response.statusCode, policy: response.headers['content-security-policy'], text });
    })
      .on('error', reject)
      .end(body);
  });
}

async function post(name: string, message: object) {
  const headers = { origin: new URL(server.url).origin };
  return JSON.parse((await ask(`/.seedmark/${name}`, { body: JSON.stringify(message), headers })).text);
}

test("serves the driver's own files on loopback, and nothing else", async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await ask('/index.html')).toMatchObject({ status: 200, policy: expect.stringMatching(/^default-src 'none'/) });
  expect((await ask('/view.js')).text).toContain('const shown = 1;');
  for (const path of [
    '/watch.ts',
    '/watch.js',
    '/step.js',
    '/generators.ts',
    '/../../questions/watch/watch.json',
    '/%',
  ])
    expect([path, (await ask(path)).status]).toEqual([path, 404]);
});

test('refuses another host name, another origin and a POST without one', async () => {
  const refused = await Promise.all([
    ask('/index.html', { headers: { host: 'elsewhere.invalid' } }),
    ask('/.seedmark/open', { body: '{}', headers: { origin: 'http://elsewhere.invalid' } }),
    ask('/.seedmark/open', { body: '{}' }),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403]);
});

test("runs timers by the page's clock, and goes on after orders that fail", async () => {
  const { value: game } = await post('open', {});
  const order = (fields: object) => post('order', { game, waitedMs: 0, args: [], ...fields });
  const { value: instance } = await order({ kind: 'create', name: 'Watch' });
  expect((await order({ kind: 'method', instance, name: 'spin' })).problem).toMatch(/^watch.ts:5 .* stopped after/);
  expect((await order({ kind: 'get', instance, name: 'tocks' })).problem).toMatch(/has no `tocks`/);
  expect((await order({ kind: 'call', name: 'someCalls' })).problem).toMatch(/has no `someCalls`/);
  expect((await order({ kind: 'get', name: 'ticks' })).problem).toMatch(/malformed/);
  expect((await order({ kind: 'create', name: 'Watch', game: 'gone' })).problem).toMatch(/Reload the page/);
  expect(await order({ kind: 'get', instance, name: 'ticks', waitedMs: 3500 })).toEqual({ value: 3 });
});

test('says so when the port is taken', async () => {
  const { code, stderr } = await seedmark(['run', 'watch', '--course', course, '--port', new URL(server.url).port]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/another program is using it/)]);
});

test.each(['watch', 'step', 'generators'])('refuses a page that loads %s.ts', async (name) => {
  const leaking = await readAssignment(courseWith({ 'reference/watch/view.ts': `import './${name}.js';` }), 'watch');
  await expect(publicDriver(leaking, compiler)).rejects.toThrow(
    `The page loads ${name}.ts, which students must not get.`,
  );
});

test('keeps the solution from a page when the question misspells its subject', async () => {
  const folder = courseWith({
    'questions/watch/watch.json': { class: 'Wacth', tests: [{ random: { count: 5, generator: 'someCalls' } }] },
    'reference/watch/view.ts': "import './watch.js';",
  });
  await expect(publicDriver(await readAssignment(folder, 'watch'), compiler)).rejects.toThrow(
    'The page loads watch.ts',
  );
});

test("a page's driver holds the types of the results that the page asks for, and nothing else of the solution", async () => {
  const folder = courseWith({
    'questions/watch/assignment.json': { run: { page: 'index.html' }, compilerOptions: { strict: false } },
    'reference/watch/watch.ts': `export class Watch {
      readonly code = 'SECRET';
      label: 'on' | null = null;
      async mood() { return this.label ? 'SECRET_ON' : 'SECRET_OFF'; }
      laps(): Iterable<number> { return new Set(); }
      split(): [number, number?] { return [1]; }
      all(): [number, ...number[]] { return [1]; }
      reset() {}
      secretHelper() { return 1; }
    }`,
    'reference/watch/view.ts': "const asked = ['code', 'label', 'mood', 'laps', 'split', 'all', 'reset'];",
  });
  const { resultTypes } = await publicDriver(await readAssignment(folder, 'watch'), compiler);
  expect(Object.fromEntries(resultTypes)).toEqual({
    'Watch.code': { kind: 'string' },
    'Watch.label': { kind: 'union', options: [{ kind: 'null' }, { kind: 'literal', value: 'on' }] },
    'Watch.mood()': { kind: 'string' },
    'Watch.laps()': { kind: 'unknown' },
    'Watch.split()': { kind: 'unknown' },
    'Watch.all()': { kind: 'unknown' },
  });
});

test.each([
  ['coin-strip', ['play.ts']],
  ['coin-strip-game', []],
  [
    'grid-game',
    ['board.ts', 'icon.svg', 'index.html', 'main.ts', 'rules.ts', 'style.css', 'view.ts'].map((name) => `page/${name}`),
  ],
])("%s's public driver holds only its own files", async (name, paths) => {
  const driver = (await publicDriver(await readAssignment(repository, name), compiler))!;
  expect(driver.files.map(({ path }) => path)).toEqual(paths);
  expect(driver.solutionFiles).toEqual([`${name}.ts`]);
});
