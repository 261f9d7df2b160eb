// What `prepare` needs to know of an assignment's reference folder.
import { ts } from 'ts-morph';
import type { CompileSettings, Wanted } from '../model/needs.js';
import type { Problem } from '../model/problem.js';
import type { CompiledModule, Scope, Snippet } from '../model/program.js';
import type { Signature } from '../model/signature.js';
import type { SourceFile } from '../model/submission.js';
import type { Surface } from '../model/suite.js';
import { type Codebase, readCodebase } from './codebase.js';
import { lend, type ExtractedCode } from './reference-override.js';
import { locate, solutionFiles, valueNames } from './locate.js';
import { memberDefinedBy } from './name-use.js';
import { filesLoadedBy } from './reach.js';
import { readSignature } from './signature.js';
import { compileSnippet, type SnippetSource } from './snippet.js';
import { surfaceOf } from './surface.js';
import { memberName, walk } from './syntax.js';
import { projectFor, projectPath, readCompilerOptions } from './type-check.js';

interface ReferenceTask {
  files: SourceFile[];
  settings: CompileSettings;
}

export interface ReferenceOutline {
  support: CompiledModule[];
  /** The names that the support files export. */
  supportScope: Scope;
  /** Every other top-level name of the reference folder, with each file that declares it. */
  declarations: { name: string; file: string; isExported: boolean; isDefault: boolean }[];
  /** The files that each file loads, itself included. */
  loads: [file: string, loaded: string[]][];
  surfaces: Surface[];
  /** The names of the members of its classes and objects. */
  memberNames: string[];
  /** Syntax errors in the support files. */
  supportErrors: Problem[];
  optionErrors: string[];
}

function memberNamesIn({ files }: Codebase): string[] {
  const names = new Set<string | undefined>();
  for (const { tree } of files) {
    walk(tree, (node) => {
      const isField = ts.isParameter(node) && ts.isParameterPropertyDeclaration(node, node.parent);
      names.add(isField ? memberName(node.name) : memberDefinedBy(node));
    });
  }
  return [...names].filter((name) => name !== undefined);
}

export function outlineReference({ files, settings }: ReferenceTask): ReferenceOutline {
  const support = readCodebase(settings.support, settings, { owner: 'support' });
  const codebase = readCodebase(files, settings);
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
    loads: codebase.files.map((file) => [file.path, filesLoadedBy(codebase, file).map(({ path }) => path)]),
    surfaces: codebase.files.map((file) => surfaceOf(codebase, file)),
    memberNames: memberNamesIn(codebase),
    supportErrors: support.diagnostics.filter(({ kind }) => kind === 'syntax'),
    optionErrors: readCompilerOptions(settings.compilerOptions).errors,
  };
}

export function extractFromReference(task: ReferenceTask & { wanted: Wanted[]; subject?: Wanted }): ExtractedCode {
  return lend(readCodebase(task.files, task.settings), task.wanted, task.subject);
}

export function readSignatures(task: ReferenceTask & { wanted: Wanted[] }): (Signature | null)[] {
  const project = projectFor(readCodebase(task.files, task.settings));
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
