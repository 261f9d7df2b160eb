// Compiles the reference and its faulty versions, so that a student's own suite can be run on them.
import { ts } from 'ts-morph';
import type { Wanted } from '../model/needs.js';
import { type CompiledModule, lentPath, type ReferenceOverride } from '../model/program.js';
import { withoutExtension } from '../model/resolve-import.js';
import type { SourceFile } from '../model/submission.js';
import { type Codebase, type CodeFile, readCodebase, type SourceTask } from './codebase.js';
import { applyEdits, type Edit, replacing } from './edit.js';
import { declaredNames } from './free-names.js';
import { locate } from './locate.js';
import { isRuntime, statementOf } from './outline.js';
import { asOverride } from './reference-override.js';
import { createResolver } from './resolver.js';
import { hasModifier, isFunctionOrClass, parse, syntaxErrors, textOf } from './syntax.js';

/** A faulty version of the solution: the files that differ, and any that they need. */
export interface BugFiles {
  name: string;
  files: SourceFile[];
}

const originalPath = (path: string): string => `${withoutExtension(path)}.original.ts`;

/** Steps above the root are dropped when a path is resolved, so this leads to `path` from any file. */
const fromAnywhere = (path: string): string => JSON.stringify('../'.repeat(32) + path);

function firstComment(text: string): string | undefined {
  const [, line, block] = /^\s*(?:\/\/(.*)|\/\*+([^]*?)\*\/)/m.exec(text) ?? [];
  return (
    (line ?? block)
      ?.replace(/^\s*\*/gm, '')
      .replace(/\s+/g, ' ')
      .trim() || undefined
  );
}

function withoutExport(statement: ts.Statement): string {
  return statement.getText().replace(/^export\s+(default\s+)?/, '');
}

/** Rewrites an import of a bug's file, so that it works inside the file in which the bug is planted. */
function movedImport(statement: ts.ImportDeclaration, path: string | undefined, target: CodeFile): string {
  const taken = target.units.flatMap(({ declares }) => declares);
  const { name, namedBindings: named } = statement.importClause ?? {};
  const elements =
    named && ts.isNamedImports(named) ? named.elements.filter((one) => !taken.includes(one.name.text)) : [];
  const whole = named && ts.isNamespaceImport(named) && !taken.includes(named.name.text) ? named.getText() : undefined;
  const clause = [
    name && !taken.includes(name.text) && name.text,
    whole ?? `{ ${elements.map((one) => one.getText()).join(', ')} }`,
  ];
  // A bug may import the solution's function under another name to wrap it. That import must reach the original.
  const source =
    path === undefined
      ? statement.moduleSpecifier.getText()
      : fromAnywhere(path === target.path ? originalPath(path) : path);
  return `import ${clause.filter(Boolean).join(', ')} from ${source};`;
}

function planted(codebase: Codebase, target: CodeFile, bug: ts.SourceFile): SourceFile {
  const paths = [...codebase.modules, ...codebase.settings.support].map(({ path }) => path);
  const resolve = createResolver(paths, codebase.settings);
  const edits = bug.statements.flatMap((statement): Edit[] => {
    const atEnd = (text: string): Edit[] => [{ start: target.tree.text.length, text: `\n${text}` }];
    if (ts.isImportDeclaration(statement)) {
      const path = resolve(bug.fileName, (statement.moduleSpecifier as ts.StringLiteral).text);
      return [{ start: 0, text: movedImport(statement, path?.startsWith('node_modules/') ? undefined : path, target) }];
    }
    const names = declaredNames(statement);
    const replaced = target.units.findLast(
      (unit) => !unit.imported && isRuntime(unit) && unit.declares.some((name) => names.includes(name)),
    );
    if (!replaced) return names.length > 0 ? atEnd(withoutExport(statement)) : [];
    const old = statementOf(replaced);
    const isDefault = hasModifier(old, ts.SyntaxKind.DefaultKeyword);
    const prefix = !isDefault && hasModifier(old, ts.SyntaxKind.ExportKeyword) ? 'export ' : '';
    const suffix = isDefault ? `;export default ${names[0]};` : '';
    return [replacing(old, prefix + withoutExport(statement) + suffix)];
  });
  return { path: target.path, text: applyEdits(target.tree.text, edits) };
}

/** Replaces the solution's functions with those of the same names in each bug's file. A string is an error message. */
export function readBugs(task: SourceTask & { bugs: SourceFile[] }): (BugFiles | string)[] {
  const codebase = readCodebase(task.files, task.settings);
  return task.bugs.map((source) => {
    const tree = parse(source);
    const [error] = syntaxErrors(tree);
    if (error) return `Syntax error: ${textOf(error)}`;
    const replaced = tree.statements
      .flatMap(declaredNames)
      .flatMap((name) => locate(codebase, { name, aliases: [] }) ?? []);
    const targets = [...new Set(replaced.map(({ file }) => file))];
    if (targets.length === 0) return 'This bug replaces nothing. Give its function the name of one in the solution.';
    const files = targets.flatMap((target) => [
      planted(codebase, target, tree),
      { path: originalPath(target.path), text: target.tree.text },
    ]);
    const changed = replaced.filter(({ unit }) => isFunctionOrClass(unit.value));
    return {
      name: firstComment(source.text) ?? `A bug in ${changed.flatMap(({ unit }) => unit.declares).join(', ')}`,
      files,
    };
  });
}

/** Compiles the solution with its source text hidden, and for each bug the modules that replace some of it. */
export function compileBugs(task: SourceTask & { wanted: Wanted[]; bugs: BugFiles[] }): {
  solution: ReferenceOverride;
  bugs: CompiledModule[][];
} {
  const compile = (files: SourceFile[]): { codebase: Codebase; modules: CompiledModule[] } => {
    const codebase = readCodebase(files, task.settings, { owner: 'lent' });
    return { codebase, modules: codebase.modules.map((module) => asOverride(codebase, module)) };
  };
  const { codebase, modules } = compile(task.files);
  const scope = task.wanted.map((wanted): ReferenceOverride['scope'][number] => {
    const binding = locate(codebase, wanted)?.binding;
    return [wanted.name, binding ? [{ ...binding, module: lentPath(binding.module) }] : []];
  });
  const bugs = task.bugs.map(({ files }) => {
    const kept = task.files.filter(({ path }) => !files.some((changed) => changed.path === path));
    const changed = compile([...files, ...kept]).modules.filter(({ path }) =>
      files.some((file) => lentPath(file.path) === path),
    );
    const imported = changed.flatMap(({ imports }) => imports.map(([, path]) => path));
    return changed.filter(({ path }) => modules.some((module) => module.path === path) || imported.includes(path));
  });
  return { solution: { modules, scope }, bugs };
}
