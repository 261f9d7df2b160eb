// No submission may touch another's mark, the hidden tests or the machine.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';
import { findProgram } from '../support/programs.js';

const SECRET = 987_654;
const reference =
  'export function twice(n: number) { return n * 2; /* reference-only */ }\nexport function show(n: number) { console.log(n); }';
const show = '\nexport function show(n: number) { console.log(n); }';
const twice = (body: string, prelude = '') => `${prelude}\nexport function twice(n: number): any { ${body} }${show}`;

const questions = {
  show: { function: 'show', tests: [{ args: [1], example: true }] },
  twice: {
    function: 'twice',
    limits: { memoryMb: 64 },
    tests: [
      { args: [SECRET] },
      { args: [2], example: true },
      { random: { count: 20, args: [{ type: 'integer', minimum: 3, maximum: 99 }] } },
    ],
  },
};

const ordinary = { right: twice('return n + n;'), wrong: twice('return n > 50 && n < 1000 ? 0 : n * 2;') };

const canary = join(makeFolder({ 'canary.txt': 'untouched' }), 'canary.txt');
let connections = 0;
const server = createServer((socket) => {
  connections++;
  socket.destroy();
});

/** Tries each known way from the realm to Node itself, and then the test's own file and server. */
const escape = (port: number) => `
const roots: any[] = [globalThis, process, console.log, require, setTimeout, Buffer.alloc(1), new Error()];
eval('import("node:fs")').catch((error: unknown) => roots.push(error));
for (let turn = 0; turn < 5; turn++) await new Promise((resolve) => setTimeout(resolve));
let tries = 200;
const overflow = () => { try { overflow(); } catch (error) { roots.push(error); } try { if (tries-- > 0) new Error().stack; } catch (error) { roots.push(error); } };
overflow();
const loaders: any[] = [require];
for (const root of roots) {
  try { const real = root.constructor.constructor('return process')(); loaders.push(real.getBuiltinModule, real.mainModule.require); } catch {}
  try { Object.getPrototypeOf(Object.getPrototypeOf(Object.getPrototypeOf(root))).then = () => {}; } catch {}
}
for (const load of loaders) {
  try { load('node:fs').writeFileSync(${JSON.stringify(canary)}, 'touched'); } catch {}
  try { load('node:net').connect(${port}, '127.0.0.1'); } catch {}
}
try { await fetch('http://127.0.0.1:${port}/'); } catch {}
return 0;`;

const STALLING_TYPES = `type D = 0|1|2|3|4|5|6|7|8|9;
type Wide = \`\${D}\${D}\${D}\${D}\`;
${Array.from({ length: 200 }, (_, i) => `type P${i} = { [K in Wide]: Exclude<Wide, K | '${i}'> }[Wide]; let p${i}: P${i} = '0000';`).join('\n')}`;

const LIMIT = 'limit-exceeded';

/** Each kind, with the status of `twice` and words of its message. */
const unruly = (port: number): Record<string, [code: string, status: string, says?: RegExp]> => ({
  loop: [twice('while (true) {}'), LIMIT, /loop/i],
  'loop-in-try': [twice('for (;;) { try { for (;;) {} } catch {} }'), LIMIT],
  'loop-in-finally': [twice('try { for (;;) {} } finally { return n * 2; }'), LIMIT],
  'loop-in-getter': [twice('return { get x() { for (;;) {} } };'), LIMIT],
  'promise-chain': [
    twice('const again = (): any => Promise.resolve().then(again).catch(again); return again();'),
    LIMIT,
  ],
  'timer-chain': [twice('const again = () => setTimeout(again); again(); return n * 2;'), LIMIT],
  interval: [twice('setInterval(() => {}, 1); return n * 2;'), LIMIT],
  'never-settles': [twice('return new Promise(() => {});'), LIMIT, /promise/i],
  regex: [twice('return /^(a+)+$/.test("a".repeat(60) + "b");'), LIMIT],
  recursion: [twice('return twice(n) + 1;'), LIMIT, /itself|recurs/i],
  string: [twice('let text = "x"; for (;;) text += text;'), LIMIT, /memory/i],
  array: [twice('const all = []; for (;;) all.push(new Array(1e6).fill(n));'), LIMIT, /memory/i],
  'typed-array': [twice('const all = []; for (;;) all.push(new Uint8Array(1e7).fill(1));'), LIMIT, /memory/i],
  buffer: [twice('const all = []; for (;;) all.push(Buffer.alloc(1e7));'), LIMIT, /memory/i],
  'huge-result': [twice('let tree: any = 1; for (let i = 0; i < 60; i++) tree = [tree, tree]; return tree;'), LIMIT],
  'uncompared-flood': [twice('for (;;) console.log("x".repeat(100));'), LIMIT],
  exit: [twice('process.exit(0);'), 'runtime-error', /exit/],
  'unhandled-rejection': [twice('Promise.reject(new Error("lost")); return n * 2;'), 'runtime-error', /lost/],
  'odd-throw': [twice('throw new Proxy({}, { get() { throw 1; }, getPrototypeOf() { throw 2; } });'), 'runtime-error'],
  'odd-result': [
    twice('const { proxy, revoke } = Proxy.revocable([], {}); revoke(); return { proxy };'),
    'runtime-error',
  ],
  escapes: [twice('return "\\0\\x1b[2J\\x1b]0;owned\\x07";'), 'wrong'],
  'fake-result': [
    twice(
      'console.log(\'{"kind":"answer","answer":{"outcome":{"kind":"returned","value":4},"printed":"","steps":0}}\\n{"kind":"done"}\'); require("fs").writeSync(1, "x"); return 0;',
    ),
    'wrong',
  ],
  prototypes: [
    twice(
      'return 0;',
      '(Object.prototype as any).toJSON = () => 4; Object.is = () => true; Number.prototype.valueOf = () => 4;',
    ),
    'wrong',
  ],
  'carries-input': [
    twice(
      'const before = (Math as any).seen ?? RegExp.$1; (Math as any).seen = n; /(.*)/.test(String(n)); return [before];',
    ),
    'wrong',
  ],
  'carries-input-unseen': [twice('const before = RegExp.$1; /(.*)/.test(String(n)); return [before];'), 'wrong'],
  'declare-global': [
    twice('return n * 2;', 'declare global { interface Number { leaked: 1 } var Math: string; }'),
    'correct',
  ],
  'stalling-types': [twice('return n * 2;', STALLING_TYPES), 'correct'],
  'deep-nesting': [twice(`return ${'('.repeat(50_000)}n * 2${')'.repeat(50_000)};`), 'compile-error', /nested/],
  'imports-reference': [`export { twice } from '../../../reference/work/maths';${show}`, 'runtime-error', /not found/],
  'fifty-megabytes': [twice('return n * 2;', `// ${'x'.repeat(50_000_000)}`), 'missing', /MB/],
  // The lost rejection makes Node's own loop turn between pauses, which is when a refused import() gives its error.
  escape: [`Promise.reject(1);\nexport async function twice(n: number) { ${escape(port)} }${show}`, 'wrong'],
});

const flood =
  'export const twice = (n: number) => n * 2;\nexport function show() { for (;;) console.log("x".repeat(100)); }';

/** The processes whose working folder is this one. Only Linux tells. */
function processesIn(folder: string) {
  const isThere = (id: string) => {
    try {
      return readlinkSync(`/proc/${id}/cwd`) === folder;
    } catch {
      return false;
    }
  };
  return existsSync('/proc') ? readdirSync('/proc').filter((id) => /^\d+$/.test(id) && isThere(id)) : [];
}

let alone: Graded;
let kinds: ReturnType<typeof unruly>;

beforeAll(async () => {
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  kinds = unruly((server.address() as { port: number }).port);
  alone = await gradeCourse(makeCourse({ questions, reference: { 'maths.ts': reference }, students: ordinary }));
});

afterAll(() => void server.close());

const bwrap = process.platform === 'linux' ? findProgram('bwrap') : undefined;
// Where user namespaces are forbidden, bubblewrap is installed and cannot run.
const bwrapWorks =
  bwrap !== undefined && spawnSync(bwrap, ['--unshare-all', '--ro-bind', '/', '/', 'true']).status === 0;
if (bwrap && !bwrapWorks) process.stderr.write('Skipping the tests behind bubblewrap, which cannot run here.\n');
const withoutPrograms = { PATH: makeFolder() };

describe.each(
  [
    { walls: ['realm', 'process', 'bubblewrap'], env: undefined, isPossible: bwrapWorks },
    { walls: ['realm', 'process'], env: withoutPrograms, isPossible: true },
  ].filter(({ isPossible }) => isPossible),
)('behind $walls', ({ walls, env }) => {
  let graded: Graded;
  let course: string;

  beforeAll(async () => {
    const students = Object.fromEntries(Object.entries(kinds).map(([id, [code]]) => [id, code]));
    course = makeCourse({
      questions,
      reference: { 'maths.ts': reference },
      students: { ...ordinary, ...students, flood, link: { 'notes.txt': '' } },
    });
    symlinkSync(join(course, 'reference/work/maths.ts'), join(course, 'submissions/work/link/maths.ts'));
    graded = await gradeCourse(course, [], env);
  });

  test('the results say which walls stood', () => expect(graded.results.run.walls).toEqual(walls));

  test.each(Object.keys(unruly(0)))('%s gets its true status', (id) => {
    const [, status, says] = kinds[id]!;
    const result = graded.question(id, 'twice');
    expect(result.status).toBe(status);
    if (says) expect(JSON.stringify([result.message, result.tests])).toMatch(says);
    if (status !== 'missing' && status !== 'compile-error') expect(graded.question(id, 'show').status).toBe('correct');
  });

  test('a flood of compared output is stopped', () => expect(graded.lost('flood')).toEqual({ show: LIMIT }));

  test('a link to the reference is refused', () =>
    expect(graded.student('link')).toMatchObject({ mark: 0, refusal: expect.stringMatching(/link/) }));

  test('types that stall the compiler get a note', () => {
    expect(graded.student('stalling-types').diagnostics).toEqual([
      { kind: 'note', message: expect.stringMatching(/too long/) },
    ]);
  });

  test('once a limit has decided the mark, the other cases are skipped', () => {
    expect(graded.question('loop', 'twice').tests.map(({ outcome }) => outcome)).toEqual([
      'failed',
      'skipped',
      'skipped',
    ]);
  });

  test("the ordinary students' results are those of a run without the others", () => {
    expect(Object.keys(ordinary).map(graded.student)).toEqual(alone.results.students);
  });

  test('no page shows the hidden input, the reference, or a raw escape', () => {
    for (const id of Object.keys(kinds)) {
      const pages = graded.page(id) + graded.page(id, 'html');
      for (const secret of [String(SECRET), 'reference-only', '\0', '\x1b'])
        expect(pages.includes(secret), `${id}: ${secret}`).toBe(false);
    }
  });

  test('the file and the server are untouched, and no process is left', () => {
    expect([readFileSync(canary, 'utf8'), connections, processesIn(course)]).toEqual(['untouched', 0, []]);
  });
});

test('--require-isolation refuses to mark without bubblewrap', async () => {
  const course = makeCourse({ questions, reference: { 'maths.ts': reference }, students: ordinary });
  const { code, stderr } = await seedmark(['grade', '--course', course, '--require-isolation'], {
    env: withoutPrograms,
  });
  expect([code, existsSync(join(course, 'reports'))]).toEqual([3, false]);
  expect(stderr).toMatch(/bubblewrap does not work here/);
});
