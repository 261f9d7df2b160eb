// Installs from the registry, so it runs in CI, and by hand with SEEDMARK_INSTALL=1.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { run } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { makeCourse } from '../support/marks.js';

async function succeed(program: string, args: string[], cwd: string) {
  const { code, stdout, stderr } = await run(program, args, { cwd });
  expect(code, stderr).toBe(0);
  return stdout.trim();
}

const usesTheLibrary = `import { grade, precheck, validate } from 'seedmark';
const course = process.argv[2];
const [{ results }] = await grade({ course });
const [{ problems }] = await validate({ course });
const { passed } = await precheck({ course, path: course + '/submissions/work/wrong' });
console.log(JSON.stringify([results.students.map(({ mark }) => mark), problems, passed]));`;

describe.runIf(process.env.SEEDMARK_INSTALL)('installed in an empty folder', () => {
  const clone = makeFolder();
  beforeAll(() => succeed('git', ['clone', '--quiet', repository, clone], repository));

  const sources = {
    'npm pack': async () => {
      await succeed('npm', ['ci', '--ignore-scripts'], clone);
      return join(clone, (await succeed('npm', ['pack', '--silent'], clone)).split('\n').at(-1)!);
    },
    'a git URL': async () => `git+${pathToFileURL(clone)}`,
  };

  test.each(Object.entries(sources))('from %s, the command and the library work', async (_, source) => {
    const folder = makeFolder({ 'package.json': { private: true }, 'use.mjs': usesTheLibrary });
    await succeed('npm', ['install', await source()], folder);
    const course = makeCourse({
      questions: { twice: { function: 'twice', tests: [{ args: [2], example: true }, { random: { count: 5 } }] } },
      reference: { 'twice.ts': 'export const twice = (n: number) => n * 2;' },
      students: { right: 'const twice = (n: number) => n + n;', wrong: 'const twice = (n: number) => n;' },
    });
    await succeed(join(folder, 'node_modules/.bin/seedmark'), ['grade', '--course', course], folder);
    expect(readFileSync(join(course, 'reports/work/marks.csv'), 'utf8')).toContain('right');
    expect(await succeed(process.execPath, ['use.mjs', course], folder)).toBe('[[1,0],[],false]');
  });
});
