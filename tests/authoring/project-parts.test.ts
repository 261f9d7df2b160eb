import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { differencesIn } from '../../harness/authoring/draft/differences.js';
import { settleRoles } from '../../harness/authoring/draft/given-files.js';
import { openProject } from '../../harness/authoring/draft/open-project.js';
import { readProject } from '../../harness/authoring/draft/read-project.js';
import { readingSettings } from '../../harness/authoring/draft/read-solution.js';
import { suiteDrafts } from '../../harness/authoring/draft/suite-drafts.js';
import { unskip } from '../../harness/authoring/draft/unskip.js';
import { makeFolder, type Tree } from '../support/folders.js';

const SUITE = "it('works', () => {});";
const script = (test: string, more = {}) => ({ 'package.json': { scripts: { test }, ...more } });

describe('finding suites', () => {
  const paths = ['a.test.js', 'spec/b.js', 'src/__tests__/c.js', 'src/d.spec.ts', 'test/eTest.js', 'test/deep/f.js'];
  const files = Object.fromEntries(paths.map((path) => [path, SUITE]));

  test.each<[string, Tree, string]>([
    ['no runner', {}, 'abcdfe'],
    ['vitest', script('vitest run'), 'ad'],
    ['vitest with a filter', script('vitest run src'), 'd'],
    [
      'vitest with include',
      { 'vitest.config.ts': "export default { test: { include: ['test/**'], coverage: { exclude: ['test'] } } }" },
      'fe',
    ],
    ['Jest', script('jest'), 'acd'],
    ['Jest with ignored paths', script('jest', { jest: { testPathIgnorePatterns: ['<rootDir>/src/'] } }), 'a'],
    ['Jest with testRegex', { 'jest.config.js': "module.exports = { testRegex: 'Test\\\\.js$' }" }, 'e'],
    [
      'Jest with a computed setting',
      { 'jest.config.js': "module.exports = { testPathIgnorePatterns: ['(' + skip + ')'] }" },
      'acd',
    ],
    ['mocha', script('mocha --require spec/b.js'), 'e'],
    ['mocha --recursive', script('mocha --recursive'), 'fe'],
    ['mocha with a pattern', script('mocha "src/**/*.spec.ts"'), 'd'],
    ['.mocharc.yml', { '.mocharc.yml': 'spec: spec/*.js' }, 'b'],
    ['node:test', script('node --test'), 'afe'],
  ])('%s', async (_, setUp, letters) => {
    const { suites, notices } = await openProject(makeFolder({ ...files, ...setUp }), {});
    expect(suites.map((path) => path.split('/').at(-1)![0]).join('')).toBe(letters);
    expect(paths.filter((path) => notices.join().includes(path))).toEqual(
      paths.filter((path) => !suites.includes(path)),
    );
  });

  test("vitest's type suites count only where it checks types", async () => {
    const found = async (command: string) =>
      (await openProject(makeFolder({ 'a.test.ts': SUITE, 'b.test-d.ts': SUITE, ...script(command) }), {})).suites;
    expect([await found('vitest'), await found('vitest --typecheck')]).toEqual([
      ['a.test.ts'],
      ['a.test.ts', 'b.test-d.ts'],
    ]);
  });

  test('a script of bare assertions is named, and a solution that calls its own test() is no suite', async () => {
    const opened = await openProject(
      makeFolder({ 'main.js': 'function test(f) {}\ntest(() => 1);', 'test/check.js': 'assert.ok(1);' }),
      {},
    );
    expect(opened).toEqual({ suites: [], notices: [expect.stringContaining('test/check.js')] });
  });

  test('an exercise takes the settings and packages of its repository, and what it imports from there', async () => {
    const repository = makeFolder({
      'package.json': { devDependencies: { jest: '30' } },
      'lib/pad.js': '',
      'one/package.json': { scripts: { test: 'jest' } },
      'one/a.test.js': `require('../lib/pad.js');\n${SUITE}`,
      'two/b.test.js': SUITE,
    });
    const { project, suites } = await openProject(`${repository}/one`, {});
    expect([suites, [...project!.contents.keys()].sort()]).toEqual([
      ['one/a.test.js'],
      ['lib/pad.js', 'one/a.test.js', 'package.json'],
    ]);
    expect(JSON.parse(String(project!.contents.get('package.json')))).toEqual({
      scripts: { test: 'jest' },
      devDependencies: { jest: '30' },
    });
  });

  test("a course's package.json is not that of a project inside it", () => {
    const course = makeFolder({
      ...script('vitest'),
      'questions/a/q.json': {},
      'reference/a/a.ts': '',
      'draft/a.test.js': SUITE,
    });
    expect([...readProject(`${course}/draft`).contents.keys()]).toEqual(['a.test.js']);
  });
});

test.each([
  ["test.skip('a', () => {});", "test('a', () => {});"],
  [
    "xdescribe('a', () => { xit('b', () => {}); fit('c', () => {}); });",
    "describe('a', () => { it('b', () => {}); it('c', () => {}); });",
  ],
  ["it.skip.each([1])('a', () => {});", "it.each([1])('a', () => {});"],
  ["it.only('a', () => {});", "it('a', () => {});"],
  ["test('a', { skip: 'later' }, () => {});", "test('a', { skip: false }, () => {});"],
  [
    "import { xtest } from '@jest/globals';\nxtest('a', () => {});",
    "import { test as xtest } from '@jest/globals';\nxtest('a', () => {});",
  ],
  ["it.skip('no body');", undefined],
  ["it.skipIf(isWindows)('a', () => {});", undefined],
  ["it('test.skip(', () => list.skip(() => 1)); // it.skip('a', () => {})", undefined],
])('switching on %j', (text, expected = text) => {
  expect(unskip({ path: 'a.test.js', text }).text).toBe(expected);
});

describe('splitting', () => {
  const split = (text: string, depth: number, notices: string[] = []) =>
    suiteDrafts([{ path: 'lab.test.js', text }], { depth, examples: [], subjects: [] }, notices);
  const block = (title: string, ...inner: string[]) =>
    `describe('${title}', () => {\n${inner.join('\n') || SUITE}\n});`;

  test('a title that repeats takes those around it', () => {
    const text = block('lab', block('add', block('edges'), block('sums')), block('sub', block('edges')));
    expect([0, 1, 2, 3].map((depth) => split(text, depth).map(({ title }) => title))).toEqual([
      ['lab'],
      ['lab'],
      ['add', 'sub'],
      ['add edges', 'sums', 'sub edges'],
    ]);
  });

  test('at any depth, each test is in exactly one question', () => {
    type Block = { hasTest: boolean; inner: Block[] };
    const { tree } = fc.letrec<{ tree: Block }>((tie) => ({
      tree: fc.record({
        hasTest: fc.boolean(),
        inner: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('tree'), { maxLength: 3 })),
      }),
    }));
    const property = fc.property(tree, fc.nat(4), (root, depth) => {
      const tests: string[] = [];
      const write = ({ hasTest, inner }: Block, titles: string[]): string => {
        const own = hasTest || inner.length === 0 ? [SUITE] : [];
        if (own.length > 0) tests.push(titles.join(''));
        return block(titles.at(-1)!, ...own, ...inner.map((one, index) => write(one, [...titles, String(index)])));
      };
      const blocks = split(write(root, ['0']), depth).map(({ tests: [entry] }) =>
        [entry!.test.describe ?? []].flat().join(''),
      );
      expect(tests.map((name) => blocks.filter((one) => name.startsWith(one)).length)).toEqual(tests.map(() => 1));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each<[string, Tree, string, string | undefined]>([
  ['the clock', script('vitest'), 'const start = Date.now();', 'reads the clock'],
  ['a fake clock', script('vitest'), 'vi.useFakeTimers(); Date.now();', undefined],
  ["Jest's errors", script('jest'), "expect(f).toThrow(new Error('no'));", 'error object'],
  ["vitest's errors", script('vitest'), "expect(f).toThrow(new Error('no'));", undefined],
  ["a function's text", script('vitest'), 'expect(solve.toString()).not.toContain("for");', "function's text"],
  ['a setting', script('jest', { jest: { resetMocks: true } }), '', 'sets "resetMocks"'],
  ['ts-jest', script('jest', { jest: { preset: 'ts-jest' } }), '', 'type error'],
  ['ts-jest that is only installed', script('jest', { devDependencies: { 'ts-jest': '29' } }), '', undefined],
  ["mocha's options", script('mocha --require setup.js'), '', '"require"'],
])('a difference from the real runner: %s', (_, setUp, text, expected) => {
  const project = readProject(makeFolder({ ...setUp, 'a.test.ts': text, 'a.ts': 'export function solve() {}' }));
  const runner = /jest|mocha|vitest/.exec(JSON.stringify(setUp))![0] as 'jest';
  expect(differencesIn(project, project.texts, ['a.test.ts'], runner)).toEqual(
    expected ? [expect.stringContaining(expected)] : [],
  );
});

describe('given files', () => {
  const files = {
    'app.js': "import './lib/pad.js';\nimport './tag.js';\n",
    'tag.js': 'export const tag = 1;\n',
    'lib/pad.js': 'export const pad = 1;\nexport const é = 2;\n',
    'data/words.txt': 'a',
    'data/answers.txt': 'secret',
    'app.test.js': "import './app.js';\nread('data/words.txt', 'data/answers.txt');\nit('a', () => {});",
    'pad.test.js': "import './lib/pad.js';",
  };
  const { contents, texts } = readProject(makeFolder(files));
  const solution = ['app.js', 'lib/pad.js', 'tag.js'];
  const copy = {
    runner: 'node' as const,
    contents,
    texts,
    solution,
    suites: ['app.test.js', 'pad.test.js'],
    settings: {},
    compileSettings: readingSettings(),
  };

  test.each([
    ['as it is', (text: string) => text],
    ['with CRLF and a BOM', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['as UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('a starter that is saved %s', async (_, save) => {
    const started = {
      ...files,
      'tag.js': '',
      'data/answers.txt': 'none',
      'app.test.js': files['app.test.js'].replace('it(', 'it.skip('),
    };
    const starter = makeFolder(Object.fromEntries(Object.entries(started).map(([path, text]) => [path, save(text)])));
    const roles = await settleRoles(copy, '', { starter });
    expect({ ...roles, starter: [...roles.starter.keys()] }).toMatchObject({
      support: ['lib/pad.js', 'data/words.txt'],
      starter: ['app.js', 'tag.js'],
      suites: ['app.test.js'],
      examples: ['app.test.js', 'pad.test.js'],
      notices: [
        expect.stringContaining('data/answers.txt is different'),
        expect.stringContaining('pad.test.js tests only given'),
      ],
    });
  });

  test('code that only the settings use is given', async () => {
    const more = {
      'jest.config.js': "module.exports = { runner: './tools', x: './tag.js' };",
      'tools/index.js': '',
      'other.js': '',
    };
    const { contents, texts } = readProject(makeFolder({ ...files, ...more }));
    const wider = { ...copy, contents, texts, solution: [...solution, 'tools/index.js', 'other.js'] };
    expect((await settleRoles(wider, '', { given: [] })).support).toEqual(['tools/index.js']);
  });

  test('the instructor is asked about the tested files, and data stays secret', async () => {
    const askGiven = async (asked: string[]) => (expect(asked).toEqual(solution), ['lib/pad.js']);
    expect(await settleRoles(copy, '', { askGiven })).toMatchObject({
      support: ['lib/pad.js'],
      summary: 'Students write app.js and tag.js. They are given lib/pad.js.',
    });
  });

  test.each([
    [{ given: ['lib/pads.js'] }, 'Did you mean "lib/pad.js"'],
    [{ given: ['app.test.js'] }, 'holds no code or data'],
    [{ given: ['app.js', 'tag.js', '.\\lib\\'] }, 'students would write nothing'],
    [{ starter: makeFolder(files) }, 'students would write nothing'],
    [{ starter: makeFolder({ 'lab/app.js': '' }) }, 'Lay it out as the project is'],
    [{ starter: 'absent' }, 'no such folder'],
  ])('refusal %#', async (options, message) => {
    await expect(settleRoles(copy, '', options)).rejects.toThrow(message);
  });
});
