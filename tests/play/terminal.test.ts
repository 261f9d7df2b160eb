import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { openCompiler } from '../../harness/compile/compiler.js';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { play } from '../../harness/index.js';
import { publicDriver } from '../../harness/play/driver.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, type Tree } from '../support/folders.js';
import { startRun } from './support.js';

const turn = (strip: string, player: number, position: string, places?: string) =>
  `123456789\n---------\n${strip}\nPLAYER NUMBER: ${player}\nEnter position number of coin: ${position}\n` +
  (places === undefined ? '' : `Enter number of places to move coin: ${places}\n`);

const BANNER = '***************\nCOIN STRIP GAME\n***************\n';
const ANSWERS = '2\n4\n1\nthree\n3\n0.5\n3\n1\n4\n1\n5\n1\n';
const WHOLE_GAME = [
  BANNER,
  `${turn('$-$$$----', 1, '2')}ERROR: Invalid position number!\n`,
  `${turn('$-$$$----', 2, '4', '1')}ERROR: Invalid move!\n`,
  `${turn('$-$$$----', 1, 'three')}ERROR: Invalid position number!\n`,
  `${turn('$-$$$----', 2, '3', '0.5')}ERROR: Invalid move!\n`,
  turn('$-$$$----', 1, '3', '1'),
  turn('$$-$$----', 2, '4', '1'),
  turn('$$$-$----', 1, '5', '1'),
  `${'='.repeat(29)}\n** Y O U   H A V E   W O N **\n       PLAYER NUMBER: 1\n${'='.repeat(29)}\n`,
].join('');

describe.concurrent('the coin strip', () => {
  test.each([
    ['the reference', ['coin-strip'], ANSWERS],
    ['snake_case names that are not exported', ['coin-strip', 'submissions/coin-strip/s004'], ANSWERS],
    ['the whole program, from a Windows file', ['coin-strip-game'], `\uFEFF${ANSWERS.replaceAll('\n', '\r\n')}`],
  ])('is played to a win, with both errors, on %s', async (_, args, stdin) => {
    expect(await seedmark(['run', ...args, '--seed', '5'], { stdin })).toEqual({
      code: 0,
      stdout: WHOLE_GAME,
      stderr: '',
    });
  });

  test('asks before it is answered, deals a finished strip again, and ends quietly with its input', async () => {
    const run = startRun(['coin-strip', '--seed', '412']);
    const opening = await run.until(/^.*coin: $/s);
    expect(opening).not.toContain('$$$$-----');
    run.child.stdin.write('3\n');
    await run.until(/move coin: $/);
    run.child.stdin.end();
    expect(await run.ending()).toEqual({ code: 0, output: `${opening}3\nEnter number of places to move coin: \n` });
  });

  test('stops an endless loop with its file and line, and exit code 1', async () => {
    const args = ['run', 'coin-strip', 'submissions/coin-strip/s013/coin-strip.ts', '--seed', '5'];
    const { code, stderr } = await seedmark(args, { stdin: ANSWERS.slice(-12) });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^coin-strip.ts:\d+ {2}Your code was stopped after .* steps.*\nLook for a loop.*\n$/);
  });
});

const example = /```ts\n(\/\/ reference\/greeting\/play.ts.*?)```/s.exec(
  readFileSync(join(repository, 'docs/guides/playing.md'), 'utf8'),
);

function courseWith(driver: string, more: Tree = {}, settings: object = {}) {
  return makeFolder({
    'questions/greeting/assignment.json': { run: { terminal: 'play.ts' }, ...settings },
    'questions/greeting/greet.json': { function: 'greet', aliases: ['say_hello'], tests: [{ args: ['Hidden'] }] },
    'reference/greeting/greeting.ts': 'export function greet(name: string) { return `Hello, ${name}!`; }',
    'reference/greeting/play.ts': driver,
    ...more,
  });
}

async function playOn(
  course: string,
  { student, typed = 'Ada\n', isTTY = false }: { student?: string; typed?: string; isTTY?: boolean } = {},
) {
  const screen = new PassThrough({ encoding: 'utf8' });
  let shown = '';
  screen.on('data', (text) => (shown += text));
  const streams = { input: Object.assign(Readable.from([typed]), { isTTY }), output: screen, errors: screen };
  const solution = student === undefined ? undefined : makeFolder({ 'greeting.ts': student });
  const played = await play({ course, assignment: 'greeting', solution, streams });
  return { shown, problem: 'problem' in played ? played.problem : undefined };
}

describe.concurrent('a driver', () => {
  const course = courseWith(example![1]!);

  test("runs as the manual shows it, and leaves the echo to a person's terminal", async () => {
    expect(await playOn(course, { isTTY: true })).toEqual({ shown: 'Your name: Hello, Ada!\n' });
  });

  test('reaches the solution by any kind of import or by none, and support files too', async () => {
    const driver = `import * as all from './greeting';\nimport { greet as hi } from './greeting.js';\nimport { mark } from './tools.js';
      console.log(all.greet('a'), hi('b'), greet('c'), mark, helper());`;
    const withTools = courseWith(
      driver,
      { 'reference/greeting/tools.ts': 'export const mark = 7;' },
      { support: ['tools.ts'] },
    );
    const student = 'const say_hello = (name) => name + name;\nfunction helper() { return 8; }';
    expect(await playOn(withTools, { student })).toEqual({ shown: 'aa bb cc 7 8\n' });
  });

  test('reads input in every way, with a fresh budget for each answer and other numbers each time', async () => {
    const reading = courseWith(`import { createInterface } from 'node:readline/promises';
      import { readFileSync } from 'node:fs';
      const work = () => { for (let step = 0; step < 30_000_000; step++); };
      work(); const first = prompt('1? ');
      const reader = createInterface({ input: process.stdin, output: process.stdout });
      work(); const second = await reader.question('2? ');
      reader.close();
      work(); console.log(first, second, readFileSync(0, 'utf8').split('\\n'), Math.random());`);
    const [one, other] = await Promise.all([1, 2].map(() => playOn(reading, { typed: 'a\nb\nc\nd\n' })));
    expect(one).toEqual({ shown: expect.stringContaining("1? a\n2? b\na b [ 'c', 'd', '' ] 0.") });
    expect(other!.shown).not.toBe(one!.shown);
  });

  test.each([
    [
      'a crash',
      '\nfunction greet(name) { return name.a.b; }',
      /^greeting.ts:2 {2}Your code crashed. TypeError[^\n]*\n[^\n]*$/,
    ],
    ['a misspelt name', 'function Greet() {}', /^greeting.ts:1 {2}Your code has no `greet`; found `Greet`/],
    ['a syntax error', '\n\nfunction greet(name) { return (name; }', /^greeting.ts:3 {2}Syntax error: /],
    ['endless recursion that prints', 'function greet() { console.log(1); greet(); }', /a stack overflow/],
    [
      'endless printing',
      'function greet() { for (;;) console.log("x".repeat(9999)); }',
      /^greeting.ts:1 .* printed more than/,
    ],
  ])("puts a student's %s into plain words", async (_, student, message) => {
    expect((await playOn(course, { student })).problem).toMatch(message);
  });

  test('spells out terminal escapes, and plays on after a top-level line that fails', async () => {
    const student =
      'null.x;\nprompt("trial");\nfunction greet() { console.log("\\x1b[2J"); throw new Error("\\x07"); }';
    const { shown, problem } = await playOn(course, { student });
    expect(shown).toMatch(/^greeting.ts:1 {2}This line failed[^\n]*\nYour name: Ada\n\\x1B\[2J\n$/);
    expect(problem).toMatch(/Error: \\x07$/);
  });

  test("plays a kit's own folder, with nothing of the reference in it", async () => {
    const compiler = openCompiler(1);
    const driver = await publicDriver(await readAssignment(course, 'greeting'), compiler).finally(() =>
      compiler.close(),
    );
    expect(JSON.stringify(driver)).not.toMatch(/Hello|Hidden/);
    const plan = { assignment: 'greeting', questions: [], packages: [], settings: { packageEntries: [] } };
    const kit = makeFolder({
      'seedmark-kit.json': { formatVersion: 1, plan, driver },
      'greeting.ts': 'const greet = (name) => `Hi ${name}`;',
    });
    expect(await playOn(kit)).toEqual({ shown: 'Your name: Ada\nHi Ada\n' });
    await expect(play({ course: kit, assignment: 'other' })).rejects.toThrow('This folder is for "greeting"');
  });

  test('is kept from students when a suite imports it', async () => {
    const folder = makeFolder({
      'questions/game/assignment.json': { run: { terminal: 'game.ts' } },
      'questions/game/rules.json': { tests: [{ suite: 'rules.test.ts' }] },
      'reference/game/game.ts': "export const word = 'Hidden';",
      'reference/game/rules.test.ts': "import { word } from './game.js';",
    });
    const compiler = openCompiler(1);
    const driver = await publicDriver(await readAssignment(folder, 'game'), compiler).finally(() => compiler.close());
    expect(driver).toMatchObject({ kind: 'program', files: [], solutionFiles: ['game.ts'] });
  });

  test('is refused when it is absent or broken, and so is a wrong path', async () => {
    await expect(playOn(courseWith('', {}, { run: undefined }))).rejects.toThrow(/assignment.json .*Add "run"/);
    await expect(playOn(courseWith('\ngreet(;'))).rejects.toThrow(
      'reference/greeting/play.ts:2  Syntax error in the driver',
    );
    await expect(play({ course, assignment: 'greeting', solution: join(course, 'absent.ts') })).rejects.toThrow(
      /absent\.ts/,
    );
  });
});
