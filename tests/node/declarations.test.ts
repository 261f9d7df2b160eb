import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Project, ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { repository } from '../support/folders.js';
import { readPrograms } from './plain-node.js';

const PACKAGES = `
  import promptSync, { type Prompt } from 'prompt-sync';
  import * as readlineSync from 'readline-sync';
  const ask: Prompt = promptSync({ sigint: true });
  const words: string[] = [ask('a'), prompt('b') ?? '', prompt()!, readlineSync.question('c', { limit: (text) => text > 'a' })];
  const numbers: number[] = [readlineSync.questionInt('d'), setTimeout(() => {}), random.choice([1, 2]), random.randrange(3)];
  words.map((word) => word.split('').map((letter) => letter + numbers));
  module.exports = { ask };`;

const MISTAKES = [
  `const age: number = prompt('Age? ');`,
  `console.lgo('x');`,
  `document.title = 'x';`,
  `import { readFileSync } from 'node:fs'; const text: string = readFileSync('a.txt');`,
  `import { createInterface } from 'readline/promises'; createInterface({ input: process.stdin }).question('?').trim();`,
];

test("the declarations are sound, find no error in right code, and find learners' real mistakes", () => {
  const project = new Project({
    useInMemoryFileSystem: true,
    compilerOptions: {
      strict: true,
      target: ts.ScriptTarget.ES2022,
      lib: ['lib.es2022.d.ts'],
      module: ts.ModuleKind.Preserve,
      allowImportingTsExtensions: true,
      allowJs: true,
      skipDefaultLibCheck: true,
      noEmit: true,
    },
  });
  const assets = join(repository, 'harness/compile/assets');
  for (const name of readdirSync(assets)) project.createSourceFile(name, readFileSync(join(assets, name), 'utf8'));
  for (const [name, files] of [...readPrograms('programs'), ...readPrograms('input')]) {
    for (const [path, text] of Object.entries(files)) {
      project.getFileSystem().writeFileSync(`/${name}/${path}`, path.endsWith('.ts') ? `${text}\nexport {};` : text);
    }
  }
  project.addSourceFilesAtPaths('/*/**/*.ts');
  project.createSourceFile('packages.ts', PACKAGES);
  MISTAKES.forEach((text, index) => project.createSourceFile(`mistake-${index}.ts`, text));

  const errors = project.getPreEmitDiagnostics();
  expect(project.getSourceFiles().length).toBeGreaterThan(40);
  expect(
    errors.map((error) => error.getSourceFile()?.getBaseName()),
    project.formatDiagnosticsWithColorAndContext(errors),
  ).toEqual(MISTAKES.map((_, index) => `mistake-${index}.ts`));
});
