import { compileFunction } from 'node:vm';
import { decodedMappings, TraceMap } from '@jridgewell/trace-mapping';
import { ts } from 'ts-morph';
import type { CompileSettings } from '../model/needs.js';
import { type CompiledModule, type Owner, type TopLevelStatement, wrapModule } from '../model/program.js';
import type { SourceFile } from '../model/submission.js';
import { dialectOf } from './dialect.js';
import { hooksName, instrument, type Instrumented, runsAtLoad } from './instrument.js';
import type { Resolver } from './resolver.js';
import { hasModifier, loadedSpecifier, memberName, walk } from './syntax.js';

export interface EmitOptions {
  owner: Owner;
  resolve: Resolver;
  settings: CompileSettings;
  nextBranch?: () => number;
  /** The name of the hooks, where the file's text already calls them. */
  hooks?: string;
}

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

function awaitsAtTopLevel(tree: ts.SourceFile): boolean {
  let awaits = false;
  walk(tree, (node) => {
    awaits ||= ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier !== undefined);
    return !ts.isFunctionLike(node);
  });
  return awaits;
}

/** By Node's rule for a file whose package does not say. */
function hasModuleSyntax(tree: ts.SourceFile): boolean {
  const isImportOrExport = (statement: ts.Statement): boolean =>
    ts.isImportDeclaration(statement) ||
    ts.isExportDeclaration(statement) ||
    (ts.isExportAssignment(statement) && !statement.isExportEquals) ||
    hasModifier(statement, ts.SyntaxKind.ExportKeyword);
  return /\.m[jt]s$/.test(tree.fileName) || tree.statements.some(isImportOrExport);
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
function strictness(isEsModule: boolean): ts.CompilerOptions {
  const { Force, Legacy } = ts.ModuleDetectionKind;
  return { alwaysStrict: isEsModule, moduleDetection: isEsModule ? Force : Legacy };
}

export function specifiersIn(tree: ts.SourceFile): string[] {
  const found = new Set<string | undefined>();
  walk(tree, (node) => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) found.add(memberName(node.moduleSpecifier));
    else found.add(ts.isExternalModuleReference(node) ? memberName(node.expression) : loadedSpecifier(node));
  });
  return [...found].filter((specifier) => specifier !== undefined);
}

function privateMembersIn(tree: ts.SourceFile): CompiledModule['privateMembers'] {
  const classes: CompiledModule['privateMembers'] = [];
  walk(tree, (node) => {
    if (!ts.isClassLike(node)) return;
    const name = node.name?.text ?? (ts.isVariableDeclaration(node.parent) ? node.parent.name.getText() : 'default_1');
    const hidden = node.members
      .flatMap<ts.NamedDeclaration>((member) => (ts.isConstructorDeclaration(member) ? member.parameters : member))
      .filter((member) => !ts.isMethodDeclaration(member) && !hasModifier(member, ts.SyntaxKind.StaticKeyword))
      .filter(
        (member) =>
          ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier ||
          (member.name && ts.isPrivateIdentifier(member.name)),
      );
    if (hidden.length > 0) classes.push([name, hidden.flatMap((member) => memberName(member.name) ?? [])]);
  });
  return classes;
}

function sourceLines(sourceMap: string): number[] {
  let line = 1;
  return decodedMappings(new TraceMap(sourceMap)).map(
    ([first]) => (line = first?.[2] === undefined ? line : first[2] + 1),
  );
}

/** Each statement runs from its own marker to the next one. */
function statementSpans(code: string, hooks: string, statements: Instrumented['statements']): TopLevelStatement[] {
  const markers = [...code.matchAll(new RegExp(`^\\${hooks}\\.at\\((-?\\d+)\\);`, 'gm'))];
  const spans = new Map(
    markers.map((marker, index) => [marker[1], { start: marker.index, end: markers[index + 1]?.index }]),
  );
  return statements.map((statement, index) => {
    const { start = 0, end = start } = spans.get(String(index)) ?? {};
    return { ...statement, start, end };
  });
}

/** A module with nothing in it but code that needs no compiling. */
export function plainModule(path: string, owner: Owner, code: string): CompiledModule {
  const nothing = { imports: [], names: [], statements: [], lines: [], privateMembers: [] };
  return { path, owner, code, hooks: '$sm', isAsync: false, isEsModule: false, ...nothing };
}

export function jsonModule({ path, text }: SourceFile, owner: Owner): CompiledModule {
  return plainModule(path, owner, `module.exports = JSON.parse(${JSON.stringify(text)});`);
}

export function emitModule(tree: ts.SourceFile, options: EmitOptions): CompiledModule {
  const { owner, resolve, settings, nextBranch, hooks = hooksName(tree) } = options;
  const path = tree.fileName;
  const { text, names, statements } = instrument(tree, hooks, nextBranch);
  const isAsync = awaitsAtTopLevel(tree);
  const isEsModule = isAsync || hasModuleSyntax(tree);
  const { outputText, sourceMapText = '' } = toCommonJs(
    { path, text: text.replace(/^#!/, '//') },
    {
      sourceMap: true,
      ...strictness(isEsModule),
      // Without it the emitter resolves every name, to learn which imports are only types.
      verbatimModuleSyntax: !tree.statements.some(mayNameTypes),
      ...dialectOf(tree, settings.compilerOptions as ts.CompilerOptions),
    },
    hasLateImport(tree) ? { before: [hoistImports] } : undefined,
  );
  const code = outputText.replace(/\/\/# sourceMappingURL=.*$/, '');
  return {
    path,
    owner,
    code,
    hooks,
    isAsync,
    isEsModule,
    imports: specifiersIn(tree).flatMap<[string, string]>((specifier) => {
      const found = resolve(path, specifier);
      return found === undefined ? [] : [[specifier, found]];
    }),
    names,
    statements: statementSpans(code, hooks, statements),
    lines: sourceLines(sourceMapText),
    privateMembers: privateMembersIn(tree),
  };
}

/** A syntax error that only the engine sees, such as a `let` declared twice. The code is parsed, and not run. */
export function engineSyntaxError(module: CompiledModule): { line: number; message: string } | undefined {
  try {
    compileFunction(wrapModule(module), ['scope'], { filename: 'module' });
    return undefined;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const emittedLine = Number(/^module:(\d+)/.exec(error.stack ?? '')?.[1] ?? 1);
    return { line: module.lines[emittedLine - 1] ?? 1, message: `${error.message}.` };
  }
}

/** Whether the file is valid without what was added to it, in which case an error in `module` is not its author's. */
export function engineAccepts(tree: ts.SourceFile, module: CompiledModule): boolean {
  const { outputText } = toCommonJs({ path: tree.fileName, text: tree.text }, strictness(module.isEsModule));
  return engineSyntaxError({ ...module, code: outputText }) === undefined;
}
