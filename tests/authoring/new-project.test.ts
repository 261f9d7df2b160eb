import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bin, run, seedmark } from '../support/command.js';
import { makeFolder, repository, type Tree, writeTree } from '../support/folders.js';
import { findProgram } from '../support/programs.js';
import { filesIn, marksIn, read, readJson } from './support.js';

const under = (folder: string, tree: Tree) =>
  Object.fromEntries(Object.entries(tree).map(([path, text]) => [`${folder}/${path}`, text]));

/** A folder with `project` in it. The course is made in the same folder. */
function open(project: Tree, { isInstalled = false } = {}) {
  const cwd = makeFolder(under('project', project));
  if (isInstalled) symlinkSync(join(repository, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const command = async (...args: string[]) => {
    const { code, stdout, stderr } = await seedmark(args, { cwd });
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };
  return {
    cwd,
    command,
    make: (...flags: string[]) => command('new', 'lab', '--from', 'project', ...flags),
    spec: (id: string) => readJson(cwd, `questions/lab/${id}.json`),
    async marks(students: Tree) {
      writeTree(cwd, under('submissions/lab', students));
      await command('grade', 'lab');
      return marksIn(cwd, 'lab');
    },
  };
}

const tag = (body: string) =>
  `const { pad } = require('../lib/pad');\nexports.tag = (text) => ${body};\nexports.untag = (text) => text.slice(1, -1).trim();\n`;
const TAGS = {
  'package.json': { scripts: { test: 'jest' } },
  'lib/pad.js': 'exports.pad = (text) => text.padEnd(3);\n',
  'lib/pad.test.js': "const { pad } = require('./pad');\ntest('pads', () => expect(pad('a')).toBe('a  '));\n",
  'src/tag.js': tag('`<${pad(text)}>`'),
  'src/tag.test.js': `const { tag, untag } = require('./tag');
describe('lab', () => {
  describe('tag', () => {
    test('wraps', () => expect(tag('abc')).toBe('<abc>'));
    test.skip('pads', () => expect(tag('a')).toBe('<a  >'));
  });
  describe('untag', () => {
    xtest('unwraps', () => expect(untag('<a  >')).toBe('a'));
  });
});
`,
};

describe('a project that the built-in runner can run', () => {
  test('is split, switched on and shared out by its starter', async () => {
    const { cwd, make, spec, marks, command } = open(TAGS);
    const stub = 'exports.tag = () => {};\nexports.untag = () => {};\n';
    writeTree(cwd, under('hand-out', { ...TAGS, 'src/tag.js': stub }));
    const printed = await make('--starter', 'hand-out', '--split', '2', '--unskip');
    expect(printed).toMatch(
      /built-in runner.*Jest\.\n +Students write src\/tag.js. They are given lib\/pad.js.\n! lib\/pad.test.js tests only given/,
    );
    expect(spec('assignment')).toMatchObject({
      questions: ['tag', 'untag'],
      support: ['lib/pad.js'],
      starter: 'starter',
    });
    expect(spec('tag').tests).toEqual([{ suite: 'src/tag.test.js', describe: ['lab', 'tag'], example: true }]);
    expect(read(cwd, 'project/src/tag.test.js')).toBe(TAGS['src/tag.test.js']);
    const students = { 'right/tag.js': TAGS['src/tag.js'], 'unpadded/tag.js': tag('`<${text}>`'), 'idle/tag.js': stub };
    expect(await marks(students)).toEqual({ right: 2, unpadded: 1, idle: 0 });
    await command('kit', 'lab', '--out', 'kit');
    expect([read(cwd, 'kit/src/tag.js'), read(cwd, 'kit/lib/pad.js')]).toEqual([stub, TAGS['lib/pad.js']]);
  });

  test('names the flags that it was not given', async () => {
    const { make, spec } = open(TAGS);
    expect((await make()).match(/--\w+/g)).toEqual(['--unskip', '--starter', '--given', '--split']);
    expect(spec('assignment').questions).toEqual(['pad', 'lab']);
  });

  test('takes several given files', async () => {
    const { make, spec } = open({ ...TAGS, 'src/tag.js': `require('./a');\n${TAGS['src/tag.js']}`, 'src/a.js': '' });
    await make('--given', 'lib', '--given', 'src/a.js', '--split', '0', '--split', '1');
    expect(spec('assignment').support.sort()).toEqual(['lib/pad.js', 'src/a.js']);
  });

  test.skipIf(!findProgram('python3'))('asks at a terminal which files are given', async () => {
    const { cwd, spec } = open(TAGS);
    const atTerminal = [
      '-c',
      'import pty, sys; pty.spawn(sys.argv[1:])',
      process.execPath,
      bin,
      'new',
      'lab',
      '--from',
      'project',
    ];
    const { stdout } = await run('python3', atTerminal, { cwd, stdin: '9\n1\n' });
    expect(stdout).toMatch(/1 +lib\/pad.js\s+2 +src\/tag.js.*Type numbers from 1 to 2/s);
    expect(spec('assignment').support).toEqual(['lib/pad.js']);
  });
});

const price = (body: string) => `const { rate } = require('./rate');\nexports.price = (amount) => ${body};\n`;
const MOCKED = {
  'package.json': { scripts: { test: 'jest' }, devDependencies: { jest: '^30' } },
  'jest.config.js': "module.exports = { testMatch: ['checks'].map((name) => `**/${name}/*.js`) };",
  '.env': 'KEY=secret',
  'rate.js': 'exports.rate = () => 1;\n',
  'price.js': price('amount * rate()'),
  'checks/price.js':
    "jest.mock('../rate', () => ({ rate: () => 3 }));\ntest('converts', () => expect(require('../price').price(2)).toBe(6));\n",
  'old.test.js': "test('old', () => {});\n",
};

describe.skipIf(!findProgram('bwrap'))('a project that needs its own runner', () => {
  test('gets it, with the suites that it lists and without a block that fails', async () => {
    const broken = "describe('broken', () => test('fails', () => expect(require('../price').price(1)).toBe(0)));";
    const { cwd, make, spec, marks } = open({ ...MOCKED, 'checks/broken.js': broken }, { isInstalled: true });
    const printed = await make('--given', 'rate.js');
    expect(printed).toMatch(/run in Jest itself, because .*checks\/price.js:1.*jest\.mock/);
    expect(printed).toMatch(
      /! No question was made from old.test.js.*! \.env was not copied.*! broken has no question/s,
    );
    expect(printed).not.toContain('npm install');
    expect(spec('assignment')).toMatchObject({ runner: 'jest', questions: ['price'], support: ['rate.js'] });
    expect(filesIn(join(cwd, 'reference/lab'))).not.toContain('.env');
    expect(await marks({ 'right/price.js': price('rate() * amount'), 'wrong/price.js': price('amount') })).toEqual({
      right: 1,
      wrong: 0,
    });
  });

  test('node:test needs nothing installed', async () => {
    const suite =
      "import assert from 'node:assert';\nimport test from 'node:test';\nimport { one } from '../one.js';\ntest('is 1', () => assert.equal(one, 1));\n";
    const { make, marks } = open({ 'one.js': 'export const one = 1;\n', 'test/one.js': suite });
    expect(await make()).toMatch(
      /node:test itself, because test\/one.js:2 uses the module "node:test"\.\n.*\nRead the prompts/,
    );
    expect(
      await marks({ 'right/one.js': 'export const one = 2 - 1;', 'wrong/one.js': 'export const one = 2;' }),
    ).toEqual({ right: 1, wrong: 0 });
  });
});

test('without its packages, a project is copied untried, with the command that installs them', async () => {
  const suite =
    "import { render } from '@testing-library/react';\nimport { App } from './App';\nit('shows', () => render(<App />));\n";
  const { make, spec } = open({ 'App.tsx': 'export const App = () => <p />;\n', 'App.test.tsx': suite });
  expect(await make()).toMatch(
    /uses JSX.*were not run.*Run "npm install --save-dev vitest @testing-library\/react.*" in reference\/lab/s,
  );
  expect(spec('assignment')).toMatchObject({ runner: 'vitest', questions: ['app'] });
});

test('a flag that cannot apply is refused, and nothing is written', async () => {
  const { cwd } = open({ 'one.ts': 'export const one = () => 1;' });
  const results = await Promise.all(
    [['--unskip'], ['--split', '1.5']].map((flags) => seedmark(['new', 'lab', '--from', 'project', ...flags], { cwd })),
  );
  expect(results.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual([
    expect.stringMatching(/^2 --unskip is for a project with test suites/),
    expect.stringMatching(/^2 --split takes a whole number/),
  ]);
  expect(existsSync(join(cwd, 'questions'))).toBe(false);
});

test('a function that returns functions gets a view to fill in', async () => {
  const counter = (step: string) =>
    `export function makeCounter(start: number) {\n  return { next: (): number => ${step} };\n}\n`;
  const { cwd, make, spec, marks } = open({ 'counter.ts': counter('++start') });
  expect(await make()).toContain('Fill in its calls, in reference/lab/views.ts');
  expect([spec('make-counter').compare.view, read(cwd, 'reference/lab/views.ts')]).toEqual([
    'makeCounterView',
    expect.stringContaining('result.next()'),
  ]);
  expect(await marks({ 'right.ts': counter('(start += 1)'), 'wrong.ts': counter('start + 1') })).toEqual({
    right: 1,
    wrong: 0,
  });
});
