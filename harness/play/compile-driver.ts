// Compiles a driver in this process, since an instructor's code is trusted. It loads TypeScript, so import it late.
import { ts } from 'ts-morph';
import { applyEdits, replacing } from '../compile/edit.js';
import { createResolver } from '../compile/resolver.js';
import { compileSnippet } from '../compile/snippet.js';
import { lineAt, nodesIn, parse, syntaxErrors, textOf } from '../compile/syntax.js';
import type { CompileSettings } from '../model/needs.js';
import { InputError } from '../model/problem.js';
import type { Snippet } from '../model/program.js';
import { isRelative } from '../model/resolve-import.js';
import type { SourceFile } from '../model/submission.js';
import type { Driver } from './driver.js';

function refuse({ assignment }: Driver, file: SourceFile, message: string, line?: number): never {
  const place = { file: `reference/${assignment}/${file.path}`, line };
  throw new InputError([{ place, message: `Syntax error in the driver: ${message}` }]);
}

function parseSoundly(driver: Driver, file: SourceFile): ts.SourceFile {
  const tree = parse(file);
  const [error] = syntaxErrors(tree);
  return error ? refuse(driver, file, textOf(error), lineAt(tree, error.start ?? 0)) : tree;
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
export function compileTerminalDriver(
  driver: Driver,
  file: SourceFile,
  settings: CompileSettings,
): Snippet & { source: string } {
  const tree = parseSoundly(driver, file);
  const support = settings.support.map(({ path }) => path);
  const resolve = createResolver([...support, ...driver.solutionFiles], settings);
  const isOfSolution = (specifier: string): boolean => {
    const path = resolve(file.path, specifier);
    return path === undefined ? isRelative(specifier) : driver.solutionFiles.includes(path);
  };
  const edits = tree.statements
    .filter(ts.isImportDeclaration)
    .filter(({ moduleSpecifier }) => ts.isStringLiteral(moduleSpecifier) && isOfSolution(moduleSpecifier.text))
    .map((node) => replacing(node, inPlaceOfImport(node, tree)));
  // A question's code returns its last expression, and the sandbox would copy out that whole value.
  const source = `${applyEdits(file.text, edits)}\n;void 0`;
  const snippet = compileSnippet({ kind: 'code', source }, settings);
  return 'error' in snippet ? refuse(driver, file, snippet.error) : { ...snippet, source };
}

/** Compiles a page's script to an ES module. */
export function compilePageScript(driver: Driver, file: SourceFile): string {
  parseSoundly(driver, file);
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext };
  return ts.transpileModule(file.text, { fileName: file.path, compilerOptions }).outputText;
}
