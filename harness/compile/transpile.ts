// Calls TypeScript's own emitter, for files that need more than their types erased.
import { decodedMappings, TraceMap } from '@jridgewell/trace-mapping';
import { ts } from 'ts-morph';
import type { CompiledModule } from '../model/program.js';
import type { SourceFile } from '../model/submission.js';
import type { Dialect } from './dialect.js';
import { runsAtLoad } from './instrument.js';

export type Emitted = Pick<CompiledModule, 'code' | 'lines'>;

/** An ES module's imports are loaded before its first statement runs, wherever they are written. */
const hoistImports: ts.TransformerFactory<ts.SourceFile> = () => (file) => {
  const rank = (statement: ts.Statement): number => (ts.isImportDeclaration(statement) ? 0 : 1);
  return ts.factory.updateSourceFile(
    file,
    file.statements.toSorted((a, b) => rank(a) - rank(b)),
  );
};

function hasLateImport({ statements }: ts.SourceFile): boolean {
  return statements.slice(0, statements.findLastIndex(ts.isImportDeclaration) + 1).some(runsAtLoad);
}

export function toCommonJs(
  { path, text }: SourceFile,
  extra: ts.CompilerOptions = {},
  transformers?: ts.CustomTransformers,
): ts.TranspileOutput {
  return ts.transpileModule(text, {
    transformers,
    // An .mts file would keep its imports.
    fileName: path.replace(/^.*?\.[cm]?([jt]sx?)$/s, 'file.$1'),
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.CommonJS,
      newLine: ts.NewLineKind.LineFeed,
      esModuleInterop: true,
      removeComments: true,
      ...extra,
    },
  });
}

function mayNameTypes(statement: ts.Statement): boolean {
  const isImport = ts.isImportDeclaration(statement) || ts.isImportEqualsDeclaration(statement);
  return (
    isImport ||
    ts.isExportDeclaration(statement) ||
    ts.isExportAssignment(statement) ||
    ts.isModuleDeclaration(statement)
  );
}

/** As in Node, only an ES module is strict without saying so. */
export function strictness(isEsModule: boolean): ts.CompilerOptions {
  const { Force, Legacy } = ts.ModuleDetectionKind;
  return { alwaysStrict: isEsModule, moduleDetection: isEsModule ? Force : Legacy };
}

function sourceLines(sourceMap: string): number[] {
  let line = 1;
  return decodedMappings(new TraceMap(sourceMap)).map(
    ([first]) => (line = first?.[2] === undefined ? line : first[2] + 1),
  );
}

/** `text` is the tree's text after it has been instrumented. */
export function transpile(tree: ts.SourceFile, text: string, isEsModule: boolean, dialect: Dialect): Emitted {
  const { outputText, sourceMapText = '' } = toCommonJs(
    { path: tree.fileName, text },
    {
      sourceMap: true,
      ...strictness(isEsModule),
      // Without this option the emitter resolves every name, to learn which imports are only types.
      verbatimModuleSyntax: !tree.statements.some(mayNameTypes),
      ...dialect,
    },
    hasLateImport(tree) ? { before: [hoistImports] } : undefined,
  );
  return { code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ''), lines: sourceLines(sourceMapText) };
}
