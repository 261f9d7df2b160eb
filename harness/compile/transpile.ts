// Calls TypeScript's own emitter, for files that need more than their types erased.
import { decodedMappings, TraceMap } from '@jridgewell/trace-mapping';
import { ts } from 'ts-morph';
import type { CompiledModule } from '../model/program.js';
import type { SourceFile } from '../model/submission.js';
import { runsAtLoad } from './instrument.js';
import { outline } from './outline.js';
import { nodesIn, walk } from './syntax.js';

/** Two compiler options change what code means. If a file runs under only one value of either, that value is used. */
export type Dialect = Pick<ts.CompilerOptions, 'experimentalDecorators' | 'useDefineForClassFields'>;

/** Finds a field that reads a parameter property: `size = this.items.length; constructor(private items: Item[]) {}`. */
function readsParameterProperty(field: ts.PropertyDeclaration): boolean {
  const properties = field.parent.members
    .filter(ts.isConstructorDeclaration)
    .flatMap(({ parameters }) => parameters.filter((one) => ts.isParameterPropertyDeclaration(one, one.parent)))
    .map(({ name }) => `this.${name.getText()}`);
  const nodes = nodesIn(field, (node) => !ts.isFunctionLike(node));
  return nodes.some((node) => ts.isPropertyAccessExpression(node) && properties.includes(node.getText()));
}

/** Whether the decorator is one of the file's functions, or is returned by one, and has three parameters. */
function takesThreeArguments({ expression }: ts.Decorator): boolean {
  const isFactory = ts.isCallExpression(expression);
  const name = (isFactory ? expression.expression : expression).getText();
  const declaration = outline(expression.getSourceFile()).find(({ declares }) => declares.includes(name))?.value;
  const functions = declaration ? nodesIn(declaration).filter(ts.isFunctionLike) : [];
  return functions.filter((node) => 'body' in node)[isFactory ? 1 : 0]?.parameters.length === 3;
}

/** Only the older decorators go on parameters, or are handed a property's key and descriptor. */
function isOlderDecorator(decorator: ts.Decorator): boolean {
  const { text } = decorator.getSourceFile();
  if (ts.isParameter(decorator.parent)) return true;
  return !/DecoratorContext/.test(text) && (/descriptor|propertyKey/i.test(text) || takesThreeArguments(decorator));
}

/** An option that the assignment sets overrides what the file's code suggests. */
export function dialectOf(tree: ts.SourceFile, given: Dialect): Dialect {
  let { experimentalDecorators, useDefineForClassFields } = given;
  walk(tree, (node) => {
    if (ts.isDecorator(node) && isOlderDecorator(node)) experimentalDecorators ??= true;
    if (ts.isPropertyDeclaration(node) && readsParameterProperty(node)) useDefineForClassFields ??= false;
  });
  return { experimentalDecorators, useDefineForClassFields };
}

export type Emitted = Pick<CompiledModule, 'code' | 'lines'>;

/** An ES module's imports are loaded before its first statement runs, wherever they are written. */
const hoistImports: ts.TransformerFactory<ts.SourceFile> = () => (file) => {
  const rank = (statement: ts.Statement): number => (ts.isImportDeclaration(statement) ? 0 : 1);
  return ts.factory.updateSourceFile(
    file,
    [...file.statements].sort((a, b) => rank(a) - rank(b)),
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

export function sourceLines(sourceMap: string): number[] {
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
