// Compiles TypeScript for a browser. Imports stay as they are written, and the page's server finds their files.
import { ts } from 'ts-morph';
import type { CompileSettings } from '../model/needs.js';
import type { SourceFile } from '../model/submission.js';
import { lineAt, parse, syntaxErrors, textOf } from './syntax.js';
import { dialectOf, sourceLines, strictness } from './transpile.js';

/** `lines` has the source's line for each line of `code`. */
export type PageScript = { code: string; lines: number[] } | { error: string; line: number };

export function pageScriptOf(file: SourceFile, given: CompileSettings['compilerOptions']): PageScript {
  const tree = parse(file);
  const [error] = syntaxErrors(tree);
  if (error) return { error: textOf(error), line: lineAt(tree, error.start) };
  const { outputText, sourceMapText = '' } = ts.transpileModule(file.text, {
    fileName: file.path,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      newLine: ts.NewLineKind.LineFeed,
      sourceMap: true,
      // The page's `<script>` element decides whether the file is a module.
      ...strictness(false),
      ...dialectOf(tree, given as ts.CompilerOptions),
    },
  });
  return { code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ''), lines: sourceLines(sourceMapText) };
}

export function compilePageScripts(
  task: { files: SourceFile[] } & Pick<CompileSettings, 'compilerOptions'>,
): PageScript[] {
  return task.files.map((file) => pageScriptOf(file, task.compilerOptions));
}
