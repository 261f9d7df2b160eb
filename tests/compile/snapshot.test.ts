import { cpSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openCompiler } from '../../harness/compile/compiler.js';
import { findSnapshot } from '../../harness/compile/process/start.js';
import { FileSystemWithLibrary } from '../../harness/compile/standard-library.js';
import { compileSubmission } from '../../harness/compile/submission.js';
import { run } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';

const taskFor = (text: string) => ({
  files: [{ path: 'a.ts', text }],
  settings: { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] },
  starter: [],
  solution: { files: [], names: [] },
  needs: [{ subject: { name: 'a', aliases: [] }, helpers: [], uses: [] }],
  types: 'fail' as const,
});

// Without a snapshot everything still works, only slower, so nothing else would notice that it can no longer be made.
test('the compiler starts from a snapshot, and answers as it does without one', async () => {
  expect(await findSnapshot()).toMatch(/\.blob$/);
  const task = taskFor('export const a: string = [3, 1].find((n) => n > 1);\nfunction b( {');
  const compiler = openCompiler(1);
  const compiled = await compiler.run('compileSubmission', task).finally(() => compiler.close());
  expect(compiled.diagnostics.map(({ kind }) => kind)).toEqual(['syntax', 'type']);
  expect(compiled).toEqual(compileSubmission(task));
});

test('a build that failed is tried again only after a day', async () => {
  const copy = makeFolder({ 'package.json': { type: 'module' } });
  cpSync(join(repository, 'dist/lib'), join(copy, 'dist/lib'), { recursive: true });
  const folder = join(copy, '.seedmark/snapshots');
  const buildFrom = async (script: string) => {
    writeTree(copy, { 'dist/compiler/compiler.cjs': script });
    await run(process.execPath, [join(copy, 'dist/lib/snapshot.worker.js')]);
    return readdirSync(folder).sort();
  };
  const [failure] = await buildFrom('throw new Error("No snapshot.");');
  expect(readFileSync(join(folder, failure!), 'utf8')).toContain('No snapshot.');
  expect(await buildFrom('')).toEqual([failure]);
  utimesSync(join(folder, failure!), 1, 1);
  expect(await buildFrom('')).toEqual([expect.stringMatching(/\.blob$/), failure]);
});

test("the snapshot's joined library finds the type errors that TypeScript's own files find", async () => {
  const folder = join(repository, 'submissions');
  const samples = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
  const mistakes = [
    'Object.groupBy([1], String); new Map<1, 2>().set(2, 1); Promise.all(1); "a".replaceAll(1); Object.hasOwn(1);',
    '[1].reduce((a, b) => `${a}`); Array.from(1); new Set(1); new Date({}); [1].concat("a"); Symbol.iterator + 1;',
    'declare global { interface Array<T> { last(): T } }\nconst s: string = [1].last(); const name = document;',
  ];
  const texts = [...mistakes, ...samples.map((path) => readFileSync(join(folder, path), 'utf8'))];
  const compiler = openCompiler(1);
  onTestFinished(() => compiler.close());
  let errors = 0;
  for (const text of texts) {
    const { diagnostics, stalled } = await compiler.run('compileSubmission', taskFor(text));
    if (!stalled) expect(diagnostics).toEqual(compileSubmission(taskFor(text)).diagnostics);
    errors += diagnostics.length;
  }
  expect(errors).toBeGreaterThan(12);
});

test('a library that one submission asks for is there for it alone', async () => {
  const compiler = openCompiler(1);
  onTestFinished(() => compiler.close());
  const code = 'export const a = [document.title, Object.groupBy([1], String)];';
  const asking = (library: string) => `/// <reference lib="${library}" />\n${code}`;
  const errors = [];
  for (const text of [code, asking('dom'), code, asking('esnext'), asking('es2015'), asking('dom'), code]) {
    const { diagnostics } = await compiler.run('compileSubmission', taskFor(text));
    errors.push(diagnostics.map(({ message }) => /document|groupBy/.exec(message)?.[0]).join(' '));
  }
  const both = 'document groupBy';
  expect(errors).toEqual([both, 'groupBy', both, 'document', both, 'groupBy', both]);
});

test('no file but those of the standard library can be read through its folder', () => {
  const paths = ['/standard-library/../../../../package.json', '/standard-library/../compiler.cjs', repository];
  const files = new FileSystemWithLibrary();
  expect(files.readFileSync('/standard-library/lib.es5.d.ts')).toContain('interface Array<T>');
  expect(paths.filter((path) => files.fileExistsSync(path))).toEqual([]);
  for (const path of paths) expect(() => files.readFileSync(path)).toThrow(/not found/);
});
