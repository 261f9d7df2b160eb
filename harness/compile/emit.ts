// Compiles one file to a module that the sandbox can run.
import { compileFunction } from 'node:vm';
import { ts } from 'ts-morph';
import type { CompileSettings } from '../model/needs.js';
import { type CompiledModule, type Owner, type TopLevelStatement, wrapModule } from '../model/program.js';
import type { SourceFile } from '../model/submission.js';
import { eraseTypes } from './erase.js';
import { namesBoundBy } from './free-names.js';
import { hooksName, instrument, type Instrumented } from './instrument.js';
import type { Resolver } from './resolver.js';
import { isStateless } from './stateless.js';
import type { LineError } from './syntax-recovery.js';
import { hasModifier, loadedSpecifier, memberName, nodesIn, parse, walk } from './syntax.js';
import { type Dialect, dialectOf, type Emitted, strictness, toCommonJs, transpile } from './transpile.js';

export interface EmitOptions {
  owner: Owner;
  resolve: Resolver;
  settings: CompileSettings;
  nextBranch?: () => number;
  /** The name of the hooks, where the file's text already calls them. */
  hooks?: string;
}

const AWAIT_USING: number = ts.NodeFlags.AwaitUsing;

function isAwait(node: ts.Node): boolean {
  if (ts.isVariableDeclarationList(node)) return (node.flags & ts.NodeFlags.BlockScoped) === AWAIT_USING;
  return ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier !== undefined);
}

/** Whether a file is an ES module, by the rule that Node uses when package.json has no `type`. */
function hasModuleSyntax(tree: ts.SourceFile): boolean {
  const isImportOrExport = (statement: ts.Statement): boolean =>
    ts.isImportDeclaration(statement) ||
    ts.isExportDeclaration(statement) ||
    (ts.isExportAssignment(statement) && !statement.isExportEquals) ||
    hasModifier(statement, ts.SyntaxKind.ExportKeyword);
  return /\.m[jt]s$/.test(tree.fileName) || tree.statements.some(isImportOrExport);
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

/** Each statement runs from its own marker to the next one. */
function statementSpans(code: string, hooks: string, statements: Instrumented['statements']): TopLevelStatement[] {
  const markers = [...code.matchAll(new RegExp(`\\${hooks}\\.at\\((-?\\d+)\\);`, 'g'))];
  const spans = new Map(
    markers.map((marker, index) => [marker[1], { start: marker.index, end: markers[index + 1]?.index }]),
  );
  return statements.map((statement, index) => {
    const { start = 0, end = start } = spans.get(String(index)) ?? {};
    return { ...statement, start, end };
  });
}

/** Wraps JavaScript that needs no compiling as a module. */
export function plainModule(path: string, owner: Owner, code: string): CompiledModule {
  const nothing = { imports: [], names: [], statements: [], lines: [], privateMembers: [] };
  return { path, owner, code, hooks: '$sm', isAsync: false, isEsModule: false, ...nothing };
}

export function jsonModule({ path, text }: SourceFile, owner: Owner): CompiledModule {
  return plainModule(path, owner, `module.exports = JSON.parse(${JSON.stringify(text)});`);
}

/** The emitter adds code that uses these globals. A file's own top-level name must not hide them from that code. */
const USED_BY_COMPILER = ['Object', 'Symbol', 'Promise', 'Reflect', 'Error', 'TypeError', 'SuppressedError'];

interface Protected {
  /** The text to compile, in which each of the file's own uses of such a name is tagged. */
  text: string;
  /** Removes the tags from the compiled code, and reads each use that has no tag from `globalThis`. */
  restore(code: string): string;
}

/** `hooks` is a name that the file does not use. */
function protectGlobals(tree: ts.SourceFile, text: string, hooks: string): Protected {
  const declared = tree.statements.flatMap(namesBoundBy);
  const hidden = USED_BY_COMPILER.filter((name) => declared.includes(name));
  if (hidden.length === 0) return { text, restore: (code) => code };
  const names = `\\b(${hidden.join('|')})\\b`;
  const tag = `${hooks}own`;
  // A name that follows a quote is the start of one of the emitter's error messages, and is left alone.
  const untagged = new RegExp(`(?<!")${names}(?!\\${tag})`, 'g');
  return {
    text: text.replace(new RegExp(names, 'g'), (name) => name + tag),
    restore: (code) => code.replace(untagged, 'globalThis.$1').replaceAll(tag, ''),
  };
}

function erase(tree: ts.SourceFile, text: string, isEsModule: boolean, dialect: Dialect): Emitted | undefined {
  if (dialect.useDefineForClassFields === false || tree.statements.some(ts.isImportDeclaration)) return undefined;
  const code = eraseTypes(parse({ path: tree.fileName, text }), isEsModule);
  return code === undefined ? undefined : { code, lines: code.split('\n').map((_, index) => index + 1) };
}

export function emitModule(tree: ts.SourceFile, options: EmitOptions): CompiledModule {
  const { owner, resolve, settings, nextBranch, hooks = hooksName(tree) } = options;
  const path = tree.fileName;
  const { text: instrumented, names, statements } = instrument(tree, hooks, nextBranch);
  const { text, restore } = protectGlobals(tree, instrumented.replace(/^#!/, '//'), hooks);
  const isAsync = nodesIn(tree, (node) => !ts.isFunctionLike(node)).some(isAwait);
  const isEsModule = isAsync || hasModuleSyntax(tree);
  const dialect = dialectOf(tree, settings.compilerOptions as ts.CompilerOptions);
  const imports = specifiersIn(tree).flatMap<[string, string]>((specifier) => {
    const found = resolve(path, specifier);
    return found === undefined ? [] : [[specifier, found]];
  });
  const facts = { path, owner, hooks, isAsync, isEsModule, imports, names, privateMembers: privateMembersIn(tree) };
  const moduleOf = (emitted: Emitted): CompiledModule => {
    // A file's own `require` is renamed, but other files import it by its real name.
    const code = restore(emitted.code).replaceAll(`exports.require${hooks}`, 'exports.require');
    const spans = statementSpans(code, hooks, statements);
    return { ...facts, isStateless: isStateless(tree), code, lines: emitted.lines, statements: spans };
  };

  const erased = erase(tree, text, isEsModule, dialect);
  const quick = erased && moduleOf(erased);
  return quick && !engineSyntaxError(quick) ? quick : moduleOf(transpile(tree, text, isEsModule, dialect));
}

/** A syntax error that only the engine sees, such as a `let` declared twice. The code is parsed, and not run. */
export function engineSyntaxError(module: CompiledModule): LineError | undefined {
  try {
    compileFunction(wrapModule(module), ['scope'], { filename: 'module' });
    return undefined;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const emittedLine = Number(/^module:(\d+)/.exec(error.stack ?? '')?.[1] ?? 1);
    return { line: module.lines[emittedLine - 1] ?? 1, message: `${error.message}.` };
  }
}

/** Whether the file is valid before it is instrumented. If so, a syntax error in `module` is Seedmark's fault. */
export function engineAccepts(tree: ts.SourceFile, module: CompiledModule): boolean {
  const { outputText } = toCommonJs({ path: tree.fileName, text: tree.text }, strictness(module.isEsModule));
  return engineSyntaxError({ ...module, code: outputText }) === undefined;
}
