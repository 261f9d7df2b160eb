// What students may see of a suite file that also holds hidden tests.
import { ts } from 'ts-morph';
import type { CompileSettings } from '../../model/needs.js';
import type { SourceFile } from '../../model/submission.js';
import { freeIdentifiers } from '../free-names.js';
import { importsOf } from '../imports-of.js';
import { outline, statementOf } from '../outline.js';
import { createResolver } from '../resolver.js';
import { describedTitle, runnerCall } from '../suite-titles.js';
import { parse } from '../syntax.js';

/** The blocks with these titles, the hooks, and the declarations that they use. */
function onlyBlocks(file: SourceFile, titles: string[]): SourceFile {
  const tree = parse(file);
  const units = outline(tree);
  const isRoot = (statement: ts.Statement): boolean =>
    titles.some((title) => title === describedTitle(statement)) ||
    runnerCall(statement, /^((before|after)(Each|All)|expect|vi|jest)$/) !== undefined ||
    (ts.isImportDeclaration(statement) && !statement.importClause);
  const kept = new Set(tree.statements.filter(isRoot));
  for (const statement of kept) {
    for (const { text } of freeIdentifiers(statement)) {
      for (const unit of units)
        if (unit.declares.includes(text) || unit.completes?.variable === text) kept.add(statementOf(unit));
    }
  }
  const text = tree.statements
    .filter((statement) => kept.has(statement))
    .map((statement) => statement.getFullText())
    .join('');
  return { path: file.path, text: `${text.trim()}\n` };
}

/** The example suites, each cut down to its examples, and the helpers and data that they import. */
export function publicSuites(task: {
  files: SourceFile[];
  settings: CompileSettings;
  solutionFiles: string[];
  examples: { file: string; describe?: string }[];
}): SourceFile[] {
  const { files, settings, solutionFiles, examples } = task;
  const resolve = createResolver(
    files.map(({ path }) => path),
    settings,
  );
  const paths = new Set(examples.map(({ file }) => file));
  const shown: SourceFile[] = [];
  for (const path of paths) {
    const whole = files.find((file) => file.path === path);
    if (!whole || solutionFiles.includes(path)) continue;
    const titles = examples.filter(({ file }) => file === path).map(({ describe }) => describe);
    const file = titles.length > 0 && titles.every((title) => title !== undefined) ? onlyBlocks(whole, titles) : whole;
    shown.push(file);
    for (const { specifier } of importsOf(file)) paths.add(resolve(path, specifier) ?? path);
  }
  return shown;
}
