import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { unzip } from '../export/sample.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, type Tree, writeTree } from '../support/folders.js';
import { type Class, gradeCourse, type Graded, makeCourse } from '../support/marks.js';

const CLEAN = 'export function same(a: number, b: number): boolean {\n  return a === b;\n}\n';
const UNTIDY = 'export function same(a: number, b: number): boolean {\n  var x = a;\n  return x == b;\n}\n';

const CONFIG = `import { parser } from 'typescript-eslint';
import { rules } from './lint/rules.js';
export default [{ ignores: ['vendor/'] }, { files: ['**/*.ts'], languageOptions: { parser }, rules }];`;
const RULES = "export const rules = { eqeqeq: 'error', 'no-var': 'warn' };";
const reference = { 'lab.ts': CLEAN, 'eslint.config.js': CONFIG, 'lint/rules.js': RULES };
const style = { lint: 'eslint.config.js', marks: 2, perProblem: 0.25 };
const questions = { style, same: { function: 'same', tests: [{ args: [1, 1], example: true }] } };

function withPackages(folder: string) {
  symlinkSync(join(repository, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

const courseWith = (changes: Partial<Class>) =>
  withPackages(makeCourse({ questions, reference, students: {}, ...changes }));
const marksOf = ({ results, question }: Graded) =>
  Object.fromEntries(
    results.students.map(({ id }) => [id, `${question(id, 'style').status} ${question(id, 'style').mark}`]),
  );

describe('a class whose style is marked', () => {
  const trace = join(makeFolder(), 'ran');
  const runs = `import { writeFileSync } from 'node:fs';\nwriteFileSync(${JSON.stringify(trace)}, '');\nexport const rules = {};\nexport default [];`;
  const students: Record<string, Tree | string> = {
    clean: CLEAN,
    windows: `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    untidy: UNTIDY,
    many: CLEAN + 'var n = 1 == 1;\n'.repeat(5),
    disabled: `/* eslint-disable */\n/* eslint eqeqeq: off */\n${UNTIDY.replace('= a;', '= a; // eslint-disable-line')}`,
    configured: { 'lab.ts': UNTIDY, 'eslint.config.js': runs, 'lint/rules.js': runs, '.eslintignore': '*' },
    javascript: { 'lab.js': UNTIDY.replace(/: \w+/g, '') },
    ignored: { 'lab.ts': "export { same } from './vendor/real';", 'vendor/real.ts': UNTIDY },
    tests: { 'lab.ts': CLEAN, 'lab.test.ts': 'var unused = 1;' },
    broken: UNTIDY.replace('return', 'return ('),
    stub: "export function same(a: number, b: number): boolean {\n  throw new Error('Not implemented');\n}",
  };
  const course = courseWith({ students });
  let graded: Graded;
  beforeAll(async () => void (graded = await gradeCourse(course)));

  test('each problem costs its share, and nothing that a student adds can hide one', () => {
    expect(marksOf(graded)).toEqual({
      clean: 'correct 2',
      windows: 'correct 2',
      tests: 'correct 2',
      untidy: 'rule-broken 1.5',
      disabled: 'rule-broken 1.5',
      configured: 'rule-broken 1.5',
      javascript: 'rule-broken 1.5',
      ignored: 'rule-broken 1.5',
      many: 'rule-broken 0',
      broken: 'compile-error 0',
      stub: 'missing 0',
    });
    expect(existsSync(trace)).toBe(false);
  });

  test('explain lists each problem', async () => {
    const { stdout } = await seedmark([
      'explain',
      'work',
      '--student',
      'untidy',
      '--question',
      'style',
      '--course',
      course,
    ]);
    expect(stdout).toMatch(/lab\.ts:2[^]*no-var[^]*lab\.ts:3[^]*eqeqeq/);
  });

  test('each problem stands on its line', () => {
    expect(graded.page('untidy')).toMatch(/`lab\.ts:2`.*no-var.*\n.*`lab\.ts:3`.*eqeqeq/);
    expect(graded.page('untidy', 'html')).toMatch(/id="f0-2"[^]*no-var[^]*id="f0-3"[^]*eqeqeq/);
  });
});

test("rules that need types see each student's own files, beside a real runner's suite", async () => {
  const config = `import ts from 'typescript-eslint';
export default [{ ...ts.configs.base, files: ['**/*.ts'] }, {
  languageOptions: { parserOptions: { projectService: true } },
  rules: { '@typescript-eslint/no-floating-promises': 'error' } }];`;
  const main = "import { save } from './save';\nexport function run(): number {\n  save();\n  return 1;\n}";
  const [waits, returns] = ['export async function save() { return 1; }', 'export function save() { return 1; }'];
  const suite =
    "import { expect, it } from 'vitest';\nimport { run } from './src/main';\nit('runs', () => expect(run()).toBe(1));";
  const course = courseWith({
    settings: { runner: 'vitest' },
    questions: { style, suite: { tests: [{ suite: 'main.test.ts' }] } },
    reference: { 'src/main.ts': main, 'src/save.ts': returns, 'main.test.ts': suite, 'eslint.config.js': config },
    students: { a: { 'src/main.ts': main, 'src/save.ts': waits }, b: { 'src/main.ts': main, 'src/save.ts': returns } },
  });
  const graded = await gradeCourse(course);
  expect(marksOf(graded)).toEqual({ a: 'rule-broken 1.75', b: 'correct 2' });
  expect(graded.student('b').mark).toBe(3);
});

test('a change of the rules is not answered from the cache', async () => {
  const config = (rule: string) => ({ 'eslint.config.js': `module.exports = [{ rules: { ${rule}: 'error' } }];` });
  const lab = 'export const same = (a, b) => a === b;';
  const course = courseWith({
    questions: { style },
    reference: { 'lab.js': lab, ...config('eqeqeq') },
    students: { a: lab.replace('===', '==') },
  });
  const grade = async () => (await seedmark(['grade', 'work', '--course', course])).stdout;
  expect(await grade()).toContain('1.75 / 2');
  writeTree(join(course, 'reference/work'), config('curly'));
  expect(await grade()).toContain('2 / 2');
});

test('a kit installs the same ESLint, and its precheck lints', async () => {
  const kit = makeFolder();
  expect((await seedmark(['kit', 'work', '--course', courseWith({}), '--out', kit])).code).toBe(0);
  const read = (name: string) => readFileSync(join(kit, name), 'utf8');
  expect(Object.keys(JSON.parse(read('package.json')).devDependencies)).toEqual(
    expect.arrayContaining(['eslint', 'typescript-eslint']),
  );
  expect([read('eslint.config.js'), read('lint/rules.js')]).toEqual([CONFIG, RULES]);
  expect(read('seedmark-kit.json')).not.toContain('a === b');

  writeFileSync(join(withPackages(kit), 'lab.ts'), UNTIDY);
  const { code, stdout } = await seedmark(['precheck', '.'], { cwd: kit });
  expect(code).toBe(1);
  expect(stdout).toMatch(/lab\.ts:3.*===[^]*✗ style/);
});

test("Gradescope's autograder installs ESLint, and holds the settings that its plugins read", async () => {
  const course = courseWith({ reference: { ...reference, '.prettierrc': '{}', '.env': 'SECRET=1' } });
  const out = join(course, 'autograder.zip');
  expect((await seedmark(['autograder', 'work', '--course', course, '--out', out])).code).toBe(0);
  const files = await unzip(readFileSync(out));
  expect(JSON.parse(files.get('package.json')!).dependencies).toHaveProperty('typescript-eslint');
  expect([...files.keys()].filter((path) => path.includes('/.'))).toEqual(['reference/work/.prettierrc']);
});

test('validate says why a question cannot be marked, and when the reference would lose marks', async () => {
  const validate = async (course: string) => {
    const { stdout, stderr } = await seedmark(['validate', '--course', course]);
    return (stdout + stderr).replace(/\s+/g, ' ');
  };
  expect(await validate(makeCourse({ questions, reference, students: {} }))).toContain('ESLint is not installed');
  const configs = {
    'none.js': "export default [{ files: ['src/**'], rules: { eqeqeq: 'error' } }];",
    'lacks.js': "import 'eslint-plugin-absent';",
    'plain.js': "export default [{ files: ['lab.ts'], rules: { eqeqeq: 'error' } }];",
  };
  const faulty = Object.fromEntries(Object.keys(configs).map((lint) => [lint.slice(0, -3), { lint }]));
  const said = await validate(
    courseWith({ questions: { ...faulty, same: questions.same }, reference: { 'lab.ts': CLEAN, ...configs } }),
  );
  expect(said).toMatch(
    /cannot lint the reference with lacks\.js.*eslint-plugin-absent.*No rule of none\.js.*need a parser/,
  );
  expect(await validate(courseWith({ reference: { ...reference, 'lab.ts': UNTIDY } }))).toMatch(
    /lab\.ts:2.*The reference has 2 lint problems/,
  );
});
