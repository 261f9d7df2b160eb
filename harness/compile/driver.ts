// Compiles a driver: the instructor's program that `run` starts on a solution.
import { ts } from 'ts-morph';
import { applyEdits, replacing } from './edit.js';
import { createResolver } from './resolver.js';
import { compileSnippet } from './snippet.js';
import { lineAt, nodesIn, parse, syntaxErrors, textOf } from './syntax.js';
import type { CompileSettings } from '../model/needs.js';
import type { Problem } from '../model/problem.js';
import type { Snippet } from '../model/program.js';
import { isRelative } from '../model/resolve-import.js';
import type { SourceFile } from '../model/submission.js';

export type CompiledDriver<Output> = { output: Output } | { syntaxError: Required<Problem> };

function firstSyntaxError({ path }: SourceFile, tree: ts.SourceFile): Required<Problem> | undefined {
  const [error] = syntaxErrors(tree);
  return error && { place: { file: path, line: lineAt(tree, error.start ?? 0) }, message: textOf(error) };
}

function membersRead(tree: ts.SourceFile, namespace: string): string[] {
  const accesses = nodesIn(tree).filter(ts.isPropertyAccessExpression);
  const members = accesses.filter(({ expression }) => expression.getText() === namespace);
  return [...new Set(members.map(({ name }) => name.text))];
}

/** The code that replaces an import of the solution. Its names are already in scope, so most imports need none. */
function inPlaceOfImport({ importClause: clause }: ts.ImportDeclaration, tree: ts.SourceFile): string {
  const bindings = clause?.isTypeOnly ? undefined : clause?.namedBindings;
  if (!bindings) return '';
  if (ts.isNamespaceImport(bindings)) {
    const getters = membersRead(tree, bindings.name.text).map((name) => `get ${name}() { return ${name}; }`);
    return `const ${bindings.name.text} = { ${getters.join(', ')} };`;
  }
  const renamed = bindings.elements.filter(({ propertyName, isTypeOnly }) => propertyName && !isTypeOnly);
  return renamed.map(({ name, propertyName }) => `const ${name.text} = ${propertyName?.text};`).join(' ');
}

/** Compiles a terminal's driver like a question's code, which sees the solution's names even if they are not exported. */
export function compileTerminalDriver(task: {
  file: SourceFile;
  solutionFiles: string[];
  settings: CompileSettings;
}): CompiledDriver<Snippet & { source: string }> {
  const { file, solutionFiles, settings } = task;
  const tree = parse(file);
  const syntaxError = firstSyntaxError(file, tree);
  if (syntaxError) return { syntaxError };
  const support = settings.support.map(({ path }) => path);
  const resolve = createResolver([...support, ...solutionFiles], settings);
  const isOfSolution = (specifier: string): boolean => {
    const path = resolve(file.path, specifier);
    return path === undefined ? isRelative(specifier) : solutionFiles.includes(path);
  };
  const edits = tree.statements
    .filter(ts.isImportDeclaration)
    .filter(({ moduleSpecifier }) => ts.isStringLiteral(moduleSpecifier) && isOfSolution(moduleSpecifier.text))
    .map((node) => replacing(node, inPlaceOfImport(node, tree)));
  // A question's code returns its last expression, and the sandbox would copy out that whole value.
  const source = `${applyEdits(file.text, edits)}\n;void 0`;
  const snippet = compileSnippet({ kind: 'code', source }, settings);
  if ('error' in snippet) return { syntaxError: { place: { file: file.path }, message: snippet.error } };
  return { output: { ...snippet, source } };
}

/** Compiles a page's script to an ES module. */
export function compileDriverScript(file: SourceFile): CompiledDriver<string> {
  const syntaxError = firstSyntaxError(file, parse(file));
  if (syntaxError) return { syntaxError };
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext };
  return { output: ts.transpileModule(file.text, { fileName: file.path, compilerOptions }).outputText };
}
