import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { KIT_FILE } from '../../harness/files/kit.js';
import { writeAutograderZip } from '../../harness/index.js';
import { readCommand } from '../../harness/kinds/project-suite/command.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';
import { gradeCourse } from '../support/marks.js';
import { findProgram } from '../support/programs.js';
import { makeProjectCourse, SECRET, shop, shopProject, suite } from './project.js';

const MINUTES = 300_000;

describe.skipIf(!findProgram('bwrap'))('a project with a real runner', { timeout: MINUTES }, () => {
  test('uses its settings, set-up file, module mocks, snapshots and binary data', async () => {
    const label = (currency: string) =>
      `import { rate } from './rate';\nexport const label = (n: number) => \`${currency}\${n * rate()}\`;\n`;
    const course = makeProjectCourse({
      settings: { runner: 'vitest', support: ['src/rate.ts'] },
      questions: { label: { marks: 3, allOrNothing: false, tests: [{ suite: 'src/label.test.ts' }] } },
      reference: {
        'src/label.ts': label('€'),
        'src/rate.ts': 'export const rate = (): number => 1;',
        'vitest.config.ts': "export default { test: { globals: true, setupFiles: ['./prepare.ts'] } };",
        'prepare.ts': 'globalThis.isPrepared = true;',
        'data/bytes.bin': Uint8Array.of(0, 255, 254, 13, 10),
        'src/__snapshots__/label.test.ts.snap': '// Vitest Snapshot v1\n\nexports[`looks right 1`] = `"€3"`;\n',
        'src/label.test.ts': `import { readFileSync } from 'node:fs';
import { label } from './label';
vi.mock('./rate', () => ({ rate: () => 3 }));
it('uses the rate', () => expect(label(2)).toContain('6'));
it('looks right', () => expect(label(1)).toMatchSnapshot());
it('is prepared', () => expect([isPrepared, ...readFileSync('data/bytes.bin')]).toEqual([true, 0, 255, 254, 13, 10]));`,
      },
      students: {
        right: label('€'),
        inFolder: { 'my-work/src/label.ts': label('€'), 'my-work/package.json': {} },
        ownSnapshot: {
          'src/label.ts': label('£'),
          'src/__snapshots__/label.test.ts.snap': '// Vitest Snapshot v1\n\nexports[`looks right 1`] = `"£3"`;\n',
        },
      },
    });
    const { results } = await gradeCourse(course);
    expect(Object.fromEntries(results.students.map(({ id, mark }) => [id, mark]))).toEqual({
      right: 3,
      inFolder: 3,
      ownSnapshot: 2,
    });
  });

  test.each([
    [
      'vitest',
      'void Promise.resolve(shop.tax(10)).then((tax) => assert.equal(tax, 1)); await new Promise((done) => setTimeout(done, 50));',
      'return 0;',
    ],
    ['node', 'assert.equal(await shop.tax(10), 1);', 'return new Promise(() => {});'],
  ] as const)('fails only the test at fault, where %s would fail none or all', async (runner, check, tax) => {
    const course = makeProjectCourse({
      settings: { runner },
      questions: { q: { allOrNothing: false, tests: [{ suite: 'test/q.test.js' }] } },
      reference: {
        'src/shop.js': shop(),
        'test/q.test.js': suite(runner, `it('a', () => {}); it('b', async () => { ${check} }); it('c', () => {});`),
      },
      students: { s001: shop({ tax }) },
    });
    const { tests } = (await gradeCourse(course)).question('s001', 'q');
    expect(tests.map(({ outcome }) => outcome)).toEqual(['passed', 'failed', 'passed']);
  });

  test('runs Jest suites that listen on the same port apart', async () => {
    const listening = (name: string) => `const { once } = require('node:events');
test('answers', async () => {
  await once(require('./app').${name}.listen(3000), 'listening');
});`;
    const app = "const { createServer } = require('node:http');\nexports.files = createServer();\n";
    const course = makeProjectCourse({
      settings: { runner: 'jest' },
      questions: { files: { tests: [{ suite: 'files.test.js' }] }, todos: { tests: [{ suite: 'todos.test.js' }] } },
      reference: {
        'app.js': `${app}exports.todos = createServer();`,
        'files.test.js': listening('files'),
        'todos.test.js': listening('todos'),
      },
      students: { right: `${app}exports.todos = createServer();`, half: app },
    });
    const { student } = await gradeCourse(course);
    expect([student('right').mark, student('half').mark]).toEqual([2, 1]);
  });

  test("loads the files of mocha's test folder that set globals and hooks", async () => {
    const course = makeProjectCourse({
      settings: { runner: 'mocha' },
      questions: { one: { tests: [{ suite: 'test/oneTest.js' }] } },
      reference: {
        'one.js': 'module.exports = 1;',
        'test/helpers.js': "global.assert = require('node:assert');\nbefore(() => (global.one = require('../one')));",
        'test/oneTest.js': "it('is 1', () => assert.equal(one, 1));",
      },
      students: { right: 'module.exports = 2 - 1;', wrong: 'module.exports = 2;' },
    });
    const { student } = await gradeCourse(course);
    expect([student('right').mark, student('wrong').mark]).toEqual([1, 0]);
  });

  test('gives mocha 5 no flag that it would misread', async () => {
    const course = makeProjectCourse({
      settings: { runner: 'mocha' },
      questions: { one: { tests: [{ suite: 'one.test.js' }] } },
      reference: {
        'one.js': 'module.exports = 1;',
        'one.test.js': "it('is 1', () => require('node:assert').equal(require('./one'), 1));",
        'node_modules/mocha/package.json': { version: '5.2.0', bin: 'main.js' },
        'node_modules/mocha/main.js': `if (process.argv.some((word) => word.endsWith('=false'))) process.exit(1);
import(${JSON.stringify(join(repository, 'node_modules/mocha/bin/mocha.js'))});`,
      },
      students: { right: 'module.exports = 2 - 1;' },
    });
    expect((await gradeCourse(course)).student('right').mark).toBe(1);
  });

  test('loads TypeScript for a script that would compile it first', () => {
    const manifest = { path: 'package.json', text: '{ "scripts": { "test": "tsc && mocha -t 50 dist/test" } }' };
    const { flags } = readCommand('mocha', [manifest], [{ path: 'test/a.ts', text: '' }], new Map([['tsx', '4']]));
    expect(flags).toEqual(['--timeout=50', '--import=tsx']);
  });

  test('gives Jest a hook that its versions before 27 can load', () => {
    const hook = readFileSync(join(repository, 'dist/runner/jest-hook.cjs'), 'utf8');
    expect(hook.match(/require\(.*?\)/g)).toEqual(['require("fs")']);
  });

  test('validate names a flaky test, one that fails, and a suite that needs no solution', async () => {
    const validate = async (body: string) => {
      const { settings, reference } = shopProject('mocha');
      const cwd = makeProjectCourse({
        settings,
        questions: { q: { tests: [{ suite: 'test/q.test.js' }] } },
        reference: { 'src/shop.js': reference['src/shop.js'], 'test/q.test.js': body },
        students: {},
      });
      const { code, stdout, stderr } = await seedmark(['validate'], { cwd });
      return `${code} ${stdout}${stderr}`;
    };
    expect(await validate(suite('mocha', 'it(`at ${Date.now()}`, () => {});'))).toMatch(
      /^2 .*"at \d+" is flaky: it passed in 1 of 5 runs/s,
    );
    expect(await validate(suite('mocha', "it('adds', () => assert.equal(shop.total(1, 1), 3));"))).toMatch(
      /^2 .*q.test.js:4 .*"adds" fails on the reference/s,
    );
    expect(await validate("it('passes', () => {});")).toContain('Every test passes without the solution');
  });

  test('makes a kit that holds nothing hidden, and whose precheck runs the examples', async () => {
    const course = makeProjectCourse({ ...shopProject('jest'), students: {} });
    const kit = join(makeFolder(), 'kit');
    expect(await seedmark(['kit', 'work', '--course', course, '--out', kit])).toMatchObject({ code: 0 });
    for (const file of readdirSync(kit, { recursive: true, withFileTypes: true }).filter((one) => one.isFile()))
      if (!file.name.endsWith('.tgz'))
        expect(readFileSync(join(file.parentPath, file.name), 'utf8')).not.toMatch(
          new RegExp(`${SECRET}0|referenceOnly|is a tenth`),
        );
    expect(readFileSync(join(kit, KIT_FILE), 'utf8')).not.toContain(course);
    expect(JSON.parse(readFileSync(join(kit, 'package.json'), 'utf8')).dependencies).toEqual({
      jest: expect.stringMatching(/^\d/),
    });

    symlinkSync(join(repository, 'node_modules'), join(kit, 'node_modules'), 'junction');
    expect(await seedmark(['precheck', '.'], { cwd: kit })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('total > of 1'),
    });
    writeTree(kit, { 'src/shop.js': shop() });
    expect(await seedmark(['precheck', '.'], { cwd: kit })).toMatchObject({ code: 0 });
  });

  test("is refused for Gradescope's autograder, which has no bubblewrap", async () => {
    const course = makeProjectCourse({ ...shopProject('node'), students: {} });
    const zip = writeAutograderZip({ course, assignment: 'work', out: join(course, 'a.zip') });
    await expect(zip).rejects.toThrow(/real test runner.*seedmark grade/);
  });

  test('keeps results in the cache until a suite changes', async () => {
    const students = { s001: shop(), s002: shop({ total: 'throw new Error(`${Math.random()}`);' }) };
    const cwd = makeProjectCourse({ ...shopProject('mocha'), students });
    const grade = async () => (await seedmark(['grade'], { cwd })).stdout;
    const thrown = () => /0\.\d{6,}/.exec(readFileSync(join(cwd, 'reports/work/students/s002.md'), 'utf8'))![0];
    expect(await grade()).toContain('4 / 4');
    const first = thrown();
    await grade();
    expect(thrown()).toBe(first);
    writeTree(cwd, {
      'reference/work/src/shop.js': shop({ tax: 'return price / 5;' }),
      'reference/work/test/tax.test.js': suite('mocha', "it('is a tenth', () => assert.equal(shop.tax(10), 2));"),
    });
    expect(await grade()).toContain('3 / 4');
  });

  test("marks students' own tests by the bugs that they catch", async () => {
    const own = (body: string) => ({ 'test/my.test.js': suite('mocha', body) });
    const adds = "it('adds', () => assert.equal(shop.total(1, 2), 3));";
    const { settings, reference } = shopProject('mocha');
    const course = makeProjectCourse({
      settings,
      questions: { own: { studentTests: 'test/my.test.js', marks: 2, bugs: ['bugs'] } },
      reference: {
        'src/shop.js': reference['src/shop.js'],
        'bugs/total.js': '// total subtracts\nexport function total(a, b) { return a - b; }',
        'bugs/tax.js': '// tax is too high\nexport function tax(price) { return price / 5; }',
      },
      students: {
        both: own(`${adds} it('taxes', () => assert.equal(shop.tax(10), 1));`),
        mistaken: own(`${adds} it('taxes', () => assert.equal(shop.tax(10), 7));`),
        reads: own(
          "import fs from 'node:fs'; it(fs.readFileSync('src/shop.js', 'utf8'), () => assert.fail(`${shop.total}`));",
        ),
        none: { 'src/shop.js': shop() },
      },
    });
    const { results, page } = await gradeCourse(course);
    expect(Object.fromEntries(results.students.map(({ id, mark }) => [id, mark]))).toEqual({
      both: 2,
      mistaken: 1,
      reads: 0,
      none: 0,
    });
    expect(page('mistaken')).toMatch(/Mistaken: taxes.*tax is too high/s);
    expect(page('reads')).not.toContain('referenceOnly');
  });
});
