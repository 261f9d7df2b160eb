// The compiler's tasks that read an assignment's reference folder.
import { ts } from 'ts-morph';
import type { CompileSettings, Wanted } from '../model/needs.js';
import type { Problem } from '../model/problem.js';
import type { CompiledModule, Scope, Snippet } from '../model/program.js';
import type { Signature } from '../model/signature.js';
import type { Surface } from '../model/suite.js';
import { type Codebase, type CodeFile, readCodebase, readReference, type SourceTask } from './codebase.js';
import { locate, solutionFiles, valueNames } from './locate.js';
import { memberDefinedBy } from './name-use.js';
import { type CodeUnit, isRuntime } from './outline.js';
import { filesLoadedBy, importedFile } from './reach.js';
import { extract, type ExtractedCode } from './reference-override.js';
import { readSignature } from './signature.js';
import { compileSnippet, type SnippetSource } from './snippet.js';
import { memberName, nodesIn } from './syntax.js';
import { projectFor, projectPath, readCompilerOptions } from './type-check.js';
import { typeNames } from './types/find-type.js';

export interface ReferenceOutline {
  support: CompiledModule[];
  /** The names that the support files export. */
  supportScope: Scope;
  /** Every other top-level name of the reference folder, with each file that declares it. */
  declarations: { name: string; file: string; isExported: boolean; isDefault: boolean }[];
  /** Its top-level type aliases and interfaces. */
  types: { name: string; file: string; isExported: boolean }[];
  /** The files that each file loads, itself included. */
  loads: [file: string, loaded: string[]][];
  surfaces: Surface[];
  /** The names of the members of its classes and objects. */
  memberNames: string[];
  /** Syntax errors in the support files. */
  supportErrors: Problem[];
  optionErrors: string[];
}

type Export = Surface['exports'][number];

/** The name that an export has inside its file, by which a student's code may hold it without exporting it. */
function localName({ declares, value, imported }: CodeUnit): string | undefined {
  return declares[0] ?? (value && ts.isIdentifier(value) ? value.text : imported?.name);
}

/** `const all = { a, b }; module.exports = all` exports `a` and `b`, which a student may export in any way. */
function bundledNames(file: CodeFile, name: string): string[] | undefined {
  const { value } = file.units.find(({ declares }) => declares.includes(name)) ?? {};
  if (!value || !ts.isObjectLiteralExpression(value) || file.tree.text.includes(`${name}.`)) return undefined;
  const { properties } = value;
  const names = properties.filter(ts.isShorthandPropertyAssignment).map((property) => property.name.text);
  return names.length > 0 && names.length === properties.length ? names : undefined;
}

function exportsOf(codebase: Codebase, file: CodeFile, seen: Set<CodeFile>): Export[] {
  return file.units.filter(isRuntime).flatMap((unit) =>
    unit.exports.flatMap((name): Export[] => {
      if (name === '*') {
        const other = unit.imported && importedFile(codebase, file, unit.imported.specifier);
        const passed = other && !seen.has(other) ? exportsOf(codebase, other, seen.add(other)) : [];
        return passed.filter(([exported]) => exported !== 'default');
      }
      const isWhole = name === 'default' || name === '';
      const local = localName(unit) ?? name;
      const bundled = name === '' && bundledNames(file, local);
      if (bundled) return bundled.map((member) => [member, { name: member, aliases: [], home: file.path }]);
      const aliases = isWhole ? ['default', '', local] : [name, local];
      return [
        [name, { name: isWhole ? `${file.path}#default` : name, aliases: [...new Set(aliases)], home: file.path }],
      ];
    }),
  );
}

/** A suite can import all the top-level names of a file that exports nothing, as a question's code can. */
function surfaceOf(codebase: Codebase, file: CodeFile): Surface {
  const exports = exportsOf(codebase, file, new Set([file]));
  const topLevel = valueNames([file]).map(({ name }): Export => [name, { name, aliases: [], home: file.path }]);
  return { file: file.path, exports: exports.length > 0 ? exports : topLevel };
}

function memberNamesIn({ files }: Codebase): string[] {
  const nodes = files.flatMap(({ tree }) => nodesIn(tree));
  const names = nodes.map((node) => {
    const isField = ts.isParameter(node) && ts.isParameterPropertyDeclaration(node, node.parent);
    return isField ? memberName(node.name) : memberDefinedBy(node);
  });
  return [...new Set(names)].filter((name) => name !== undefined);
}

export function outlineReference({ files, settings }: SourceTask): ReferenceOutline {
  const support = readCodebase(settings.support, settings, { owner: 'support' });
  const codebase = readReference({ files, settings });
  const supportNames = valueNames(solutionFiles(support)).filter(({ name, file }) =>
    file.units.some(({ exports }) => exports.includes(name) || exports.includes('default') || exports.includes('')),
  );
  return {
    support: support.modules,
    supportScope: [...new Set(supportNames.map(({ name }) => name))].map((name) => {
      const found = locate(support, { name, aliases: [] });
      return [name, found ? [found.binding] : []];
    }),
    declarations: valueNames(solutionFiles(codebase)).map(({ name, file, unit }) => ({
      name,
      file: file.path,
      isExported: unit.exports.length > 0,
      isDefault: file.units.some(
        (other) => other.exports.includes('default') && (other === unit || other.value?.getText() === name),
      ),
    })),
    types: typeNames(solutionFiles(codebase)).map(({ name, file, unit }) => ({
      name,
      file: file.path,
      isExported: unit.exports.length > 0,
    })),
    loads: codebase.files.map((file) => [file.path, filesLoadedBy(codebase, file).map(({ path }) => path)]),
    surfaces: codebase.files.map((file) => surfaceOf(codebase, file)),
    memberNames: memberNamesIn(codebase),
    supportErrors: support.diagnostics.filter(({ kind }) => kind === 'syntax'),
    optionErrors: readCompilerOptions(settings.compilerOptions).errors,
  };
}

export function extractFromReference(task: SourceTask & { wanted: Wanted[]; subject?: Wanted }): ExtractedCode {
  return extract(readReference(task), task.wanted, task.subject);
}

export function readSignatures(task: SourceTask & { wanted: Wanted[] }): (Signature | null)[] {
  const project = projectFor(readReference(task));
  return task.wanted.map(({ name, home = '' }) => {
    const file = project.getSourceFile(projectPath(home));
    return file ? readSignature(file, name) : null;
  });
}

export function compileSnippets(task: {
  sources: SnippetSource[];
  settings: CompileSettings;
}): (Snippet | { error: string })[] {
  return task.sources.map((source) => compileSnippet(source, task.settings));
}
