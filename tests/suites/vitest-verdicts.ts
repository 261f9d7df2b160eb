import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect } from 'vitest';
import { run } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';

export type Files = Record<string, string>;

export function readFixture(name: string): Files {
  const folder = join(import.meta.dirname, 'fixtures', name);
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => /\.\w+$/.test(path));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

/** The files, with each text replaced in the first that holds it. */
export function changed(files: Files, ...edits: [from: string, to: string][]): Files {
  return edits.reduce((all, [from, to]) => {
    const path = Object.keys(all).find((one) => all[one]!.includes(from));
    expect(path, from).toBeDefined();
    return { ...all, [path!]: all[path!]!.replace(from, to) };
  }, files);
}

const config = `export default {
  resolve: { alias: { '@jest/globals': import.meta.dirname + '/jest.mjs' } },
  test: { globals: true, setupFiles: ['./jest.mjs'], pool: 'threads', maxWorkers: 1, testTimeout: 60000 },
};`;

const jest = `export * from 'vitest';
export { vi as jest } from 'vitest';
globalThis.xtest = test.skip;`;

/** What real vitest says of each test, for each solution. */
export async function verdictsOfVitest(suites: Files, solutions: Record<string, Files>) {
  const copies = Object.entries(solutions).flatMap(([id, files]) =>
    Object.entries({ ...suites, ...files }).map(([path, text]) => [`${id}/${path}`, text]),
  );
  const folder = makeFolder({ ...Object.fromEntries(copies), 'vitest.config.mjs': config, 'jest.mjs': jest });
  symlinkSync(join(repository, 'node_modules'), join(folder, 'node_modules'));
  const flags = ['--reporter=json', '--outputFile=out.json', '--no-cache'];
  await run(process.execPath, [join(repository, 'node_modules/vitest/vitest.mjs'), 'run', ...flags], { cwd: folder });
  const verdicts: Record<string, Record<string, string>> = {};
  for (const file of JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8')).testResults) {
    const id = relative(folder, file.name).split('/')[0]!;
    for (const { ancestorTitles, title, status } of file.assertionResults) {
      if (status === 'passed' || status === 'failed')
        (verdicts[id] ??= {})[[...ancestorTitles, title].join(' > ')] = status;
    }
  }
  return verdicts;
}
