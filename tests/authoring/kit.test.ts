import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Project } from 'ts-morph';
import { beforeAll, expect, test } from 'vitest';
import { caseSeed } from '../../harness/cases/seeds.js';
import { writeStubs } from '../../harness/compile/starter/write-stubs.js';
import { run, seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { filesIn, fixtures, read, readJson } from './support.js';

const ROOT_SEED = 'marmalade';
const course = makeFolder({
  'questions/lab/assignment.json': {
    seed: ROOT_SEED,
    provide: ['random'],
    support: ['given.ts'],
    run: { terminal: 'play.ts' },
  },
  'questions/lab/sum.json': {
    function: 'sum',
    prompt: 'Add them up.',
    tests: [
      { example: true, args: [[1, 2]] },
      { args: [[918_273]] },
      { random: { count: 5, generator: 'secretList' } },
    ],
  },
  'questions/lab/distance.json': { function: 'distance', tests: [{ example: true, args: [{ x: 1, y: 2 }] }] },
  'questions/lab/counter.json': {
    class: 'Counter',
    tests: [{ example: true, new: [1], calls: [['add', 2], { get: 'value' }] }],
  },
  'reference/lab/generators.ts': 'export const secretList = (draw) => ({ args: [[draw.int(1, 50), 564_738]] });',
  'reference/lab/given.ts': "export const GREETING = 'Hello';",
  'reference/lab/play.ts': "console.log('Total', sum([Number(prompt('Number? ')), 1]));",
});
for (const name of ['solution.ts', 'shapes.ts']) cpSync(join(fixtures, name), join(course, 'reference/lab', name));
const kit = join(makeFolder(), 'kit');
const npm = (args: string[], stdin?: string) => run('npm', args, { cwd: kit, stdin });

/** What `npm install` does, with this checkout's packages in place of downloads. */
async function install() {
  const modules = join(kit, 'node_modules');
  for (const folder of ['seedmark', '.bin']) mkdirSync(join(modules, folder), { recursive: true });
  const tarball = readJson(kit, 'package.json').devDependencies.seedmark.replace('file:', '');
  await run('tar', ['-xzf', tarball, '-C', 'node_modules/seedmark', '--strip-components=1'], { cwd: kit });
  const { bin, dependencies, scripts } = readJson(modules, 'seedmark/package.json');
  expect(scripts).toBeUndefined();
  for (const name of Object.keys(dependencies)) {
    mkdirSync(join(modules, name, '..'), { recursive: true });
    symlinkSync(join(repository, 'node_modules', name), join(modules, name));
  }
  await run('chmod', ['+x', join(modules, 'seedmark', bin.seedmark)]);
  symlinkSync(join(modules, 'seedmark', bin.seedmark), join(modules, '.bin/seedmark'));
}

beforeAll(async () => {
  expect(await seedmark(['kit', 'lab', '--course', course, '--out', kit])).toMatchObject({ code: 0, stderr: '' });
  rmSync(course, { recursive: true });
});

test('a kit holds no reference code, hidden input, generator or root seed', async () => {
  const secrets = new RegExp(
    `918_?273|564_?738|73_?519|${ROOT_SEED}|${caseSeed(ROOT_SEED, 'sum', 0, 0)}|secretList|clampSecretly|secretHistory|SECRET (note|label)|soFar \\+ next|function countPasses|rollDie`,
  );
  for (const path of filesIn(kit)) {
    const text = path.endsWith('.tgz') ? gunzipSync(await readFile(join(kit, path))).toString() : read(kit, path);
    expect(secrets.exec(text)?.[0], path).toBeUndefined();
  }
});

test('it holds the prompts with their examples, the support files, and stubs that an editor accepts', () => {
  expect(read(kit, 'README.md')).toContain('Add them up.\n\n| Example | Result |\n|---|---|\n| `sum([1, 2])` | `3` |');
  expect(read(kit, 'given.ts')).toContain('Hello');
  expect(read(kit, 'solution.ts')).toContain(
    "export function distance({ x, y }: Point): number {\n  throw new Error('Not implemented');\n}",
  );
  const project = new Project({ tsConfigFilePath: join(kit, 'tsconfig.json') });
  project.createSourceFile(join(kit, 'trial.ts'), "export const n: number = random.randint(1, prompt('?').length);");
  expect(project.getPreEmitDiagnostics().map((error) => error.getMessageText())).toEqual([]);
});

test('its commands work on stubs, on a right and on a wrong answer, with the course gone', async () => {
  await install();
  const statuses = async () => {
    const { code, stdout } = await npm(['test', '--silent', '--', '--json']);
    const { questions, diagnostics } = JSON.parse(stdout);
    return [code, diagnostics, ...questions.map(({ status }: { status: string }) => status)];
  };
  expect(await statuses()).toEqual([1, [], 'missing', 'missing', 'missing']);
  for (const name of ['solution.ts', 'shapes.ts']) cpSync(join(fixtures, name), join(kit, name));
  expect(await statuses()).toEqual([0, [], 'correct', 'correct', 'correct']);
  expect(await npm(['start'], '41\n')).toMatchObject({ code: 0, stdout: expect.stringContaining('Total 42') });
  writeFileSync(join(kit, 'solution.ts'), read(kit, 'solution.ts').replace('+ Math.abs(y)', ''));
  expect(await statuses()).toEqual([1, [], 'correct', 'wrong', 'correct']);
});

test("plain Node gets prompt and Python's random, and the packed Seedmark can pack itself", async () => {
  writeTree(kit, { 'own.mjs': "random.seed(10); console.log(prompt('Name? '), random.randrange(100));" });
  const own = await run(process.execPath, ['--import', './.tools/globals.mjs', 'own.mjs'], {
    cwd: kit,
    stdin: 'Zoë\r\n',
  });
  expect(own.stdout).toBe('Name? Zoë 73\n');
  const cwd = makeFolder({ 'questions/essay/why.json': { manual: true } });
  await run(join(kit, 'node_modules/.bin/seedmark'), ['kit', 'essay', '--out', 'made'], { cwd });
  const tarball = readdirSync(join(kit, '.tools')).find((name) => name.endsWith('.tgz'))!;
  expect(read(cwd, 'made/.tools', tarball) === read(kit, '.tools', tarball)).toBe(true);
});

test('a kit that is built again holds one Seedmark, under a name that follows from its bytes', async () => {
  const cwd = makeFolder({ 'questions/essay/why.json': { manual: true }, 'kit/.tools/seedmark-0.1.0.tgz': 'old' });
  await seedmark(['kit', 'essay', '--out', 'kit', '--force'], { cwd });
  const [name, ...others] = readdirSync(join(cwd, 'kit/.tools')).filter((each) => each.endsWith('.tgz'));
  const digest = createHash('sha256')
    .update(await readFile(join(cwd, 'kit/.tools', name!)))
    .digest('hex');
  expect([name, others]).toEqual([expect.stringContaining(`-${digest.slice(0, 8)}.tgz`), []]);
  expect(JSON.parse(read(cwd, 'kit/package.json')).devDependencies.seedmark).toBe(`file:.tools/${name}`);
});

test('a solution with no example, a program and a studentTests question each give students a start', async () => {
  const cwd = makeFolder({ 'twice.js': '/** @param {number} n */\nexport const twice = (n) => 2 * n;' });
  await seedmark(['new', 'lab', '--from', 'twice.js'], { cwd });
  writeTree(cwd, {
    'questions/lab/assignment.json': {},
    'questions/lab/own.json': { studentTests: 'test/twice.test.js' },
    'questions/lab/main.json': { program: 'main.js', tests: [{ example: true, stdin: '4' }] },
    'reference/lab/main.js': "console.log(prompt('Say: ').repeat(3));",
  });
  await seedmark(['kit', 'lab', '--out', 'kit'], { cwd });
  expect(read(cwd, 'kit/README.md').match(/^\| `twice\(/gm)).toHaveLength(3);
  expect(read(cwd, 'kit/test/twice.test.js')).toContain("import { twice } from '../twice.js';");
  expect(read(cwd, 'kit/main.js')).toBe('// Write the program here.\n');
  expect(read(cwd, 'kit', 'seedmark-kit.json')).not.toMatch(/2 \* n|repeat/);
  const again = await seedmark(['kit', 'lab', '--out', 'kit'], { cwd });
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining('--force')]);
});

const BODY = "{\n  throw new Error('Not implemented');\n}";

test.each([
  [
    'a.js',
    'const K = 5;\nfunction f(x, k = K) { return x * k; }\nmodule.exports = { f, K };',
    `function f(x, k) ${BODY}\n\nmodule.exports = { f };`,
  ],
  [
    'a.ts',
    'const K = 5;\nexport default async function f(x = 2, k = K) { return x * k; }',
    `async function f(x: number = 2, k?: number): Promise<number> ${BODY}\n\nexport default f;`,
  ],
  [
    'a.ts',
    'type F = (x: 1) => 1; // note\ntype Unused = 2;\nconst f: F = (x) => x;\nexport { f };',
    `type F = (x: 1) => 1;\n\nexport const f: F = (x) => ${BODY};`,
  ],
  [
    'a.ts',
    'export function f(x: 1): 1;\nexport function f(x: number): number { return x; }',
    `export function f(x: 1): 1;\n\nexport function f(x: number): number ${BODY}`,
  ],
  ['a.ts', "export const f = { answer: 'yes' } as const;", 'export const f = undefined!; // Not implemented'],
])('the stub of %s with %j', (path, text, stub) => {
  const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };
  const task = {
    files: [{ path, text }],
    settings,
    solutionFiles: [path],
    wanted: [{ name: 'f', aliases: [] }],
    programs: [],
  };
  expect(writeStubs(task)).toEqual([{ path, text: `${stub}\n` }]);
});
