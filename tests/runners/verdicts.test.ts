import { beforeAll, describe, expect, test } from 'vitest';
import { type Graded, gradeCourse } from '../support/marks.js';
import { findProgram } from '../support/programs.js';
import { makeProjectCourse, RUNNERS, SECRET, shop, shopProject, suite } from './project.js';

const FS = "import fs from 'node:fs';";
const onSecond = (code: string) => `if (a === 2) { ${code} } return a + b;`;

describe.skipIf(!findProgram('bwrap')).each(RUNNERS)('%s', (runner) => {
  let graded: Graded;
  const marks = (id: string) =>
    graded
      .student(id)
      .questions.map(({ id, mark }) => `${id} ${mark}`)
      .sort()
      .join(', ');

  beforeAll(async () => {
    const forged = JSON.stringify({
      kind: 'file',
      file: '/tmp/project/test/tax.test.js',
      tests: [{ titles: ['is a tenth'], status: 'passed' }],
    });
    const students = {
      right: shop({ top: "console.log('hello');" }),
      wrong: shop({ total: onSecond("throw new RangeError('too dear');"), tax: 'return 0;' }),
      loops: shop({ total: onSecond('for (;;);') }),
      killed: shop({ total: onSecond("process.kill(process.pid, 'SIGKILL');") }),
      exits: shop({ top: `${FS} fs.writeSync(1, '\\n${forged}\\nok 1 - is a tenth\\n'); process.exit(0);` }),
      broken: 'export function total(a, b) {\n  return a + ;\n}\n',
      misnamed: { 'src/other.js': 'export const other = 1;' },
      reads: shop({
        top: FS,
        total: "throw new Error(fs.readdirSync('test').map((name) => fs.readFileSync(`test/${name}`)).join());",
      }),
      replaces: {
        'src/shop.js': shop({ tax: 'return 0;' }),
        'test/tax.test.js': suite(runner, "it('is a tenth', () => {});"),
        'package.json': { type: 'commonjs', scripts: { test: 'exit 0' }, jest: { setupFiles: ['./stop.js'] } },
        'vitest.config.js': "throw new Error('loaded');",
        '.mocharc.cjs': "throw new Error('loaded');",
        'stop.js': "throw new Error('loaded');",
      },
    };
    graded = await gradeCourse(makeProjectCourse({ ...shopProject(runner), students }));
  }, 300_000);

  test('right code earns every mark', () => expect(marks('right')).toBe('tax 1, total 3'));

  test("a shown failure has the runner's words, the student's line and the suite's line", () => {
    expect(marks('wrong')).toBe('tax 0, total 2');
    expect(graded.question('wrong', 'total').counterexample).toMatchObject({
      call: 'total > of 2',
      got: expect.stringContaining('too dear'),
      place: { file: 'src/shop.js', line: 3 },
      failingLine: { file: 'test/total.test.js', line: 6 },
    });
  });

  test('a hang or a crash costs only its own test', () => {
    expect([marks('loops'), marks('killed')]).toEqual(['tax 1, total 2', 'tax 1, total 2']);
    expect([graded.lost('loops'), graded.lost('killed')]).toEqual([
      { total: 'limit-exceeded' },
      { total: 'runtime-error' },
    ]);
  });

  test('printing a report and exiting earns nothing', () => expect(marks('exits')).toBe('tax 0, total 0'));

  test('a syntax error and an absent file are named as such', () => {
    expect(graded.lost('broken')).toEqual({ tax: 'compile-error', total: 'compile-error' });
    expect(graded.lost('misnamed')).toEqual({ tax: 'missing', total: 'missing' });
    expect(graded.page('misnamed')).toContain('src/shop.js');
  });

  test("a student's suites and settings are not used", () => expect(marks('replaces')).toBe('tax 0, total 3'));

  test('a hidden test shows its name only, even to code that reads it', () => {
    expect(graded.page('wrong')).toContain('is a tenth');
    expect(graded.page('reads')).toContain('assert.equal(shop.total(1, 0), 1)');
    for (const id of ['wrong', 'reads'])
      for (const extension of ['md', 'html']) expect(graded.page(id, extension)).not.toContain(SECRET);
  });
});
