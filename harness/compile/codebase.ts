import type { ts } from 'ts-morph';
import type { CompileSettings } from '../model/needs.js';
import type { CompiledModule, Owner } from '../model/program.js';
import type { Diagnostic } from '../model/results.js';
import { isCodeFile, type SourceFile } from '../model/submission.js';
import { emitModule, type EmitOptions, engineAccepts, engineSyntaxError, jsonModule } from './emit.js';
import { outline, type Unit } from './outline.js';
import { createResolver, type Resolver } from './resolver.js';
import { blankLine, type BrokenPiece, salvage } from './salvage.js';
import { parse } from './syntax.js';
import { mendTypography } from './typography.js';

export interface CodeFile {
  path: string;
  /** The file as it is run: mended, and with its broken pieces blanked. */
  tree: ts.SourceFile;
  units: Unit[];
  broken: BrokenPiece[];
  module: CompiledModule;
}

/** A submission's or the reference folder's own files, read and compiled. Support files are not among them. */
export interface Codebase {
  files: CodeFile[];
  /** JSON and declaration files. */
  data: SourceFile[];
  modules: CompiledModule[];
  diagnostics: Diagnostic[];
  resolve: Resolver;
  settings: CompileSettings;
}

const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);

function isCopyOf(support: SourceFile[], path: string): boolean {
  return support.some((ours) => `/${path}`.toLowerCase().endsWith(`/${ours.path.toLowerCase()}`));
}

function readFile(file: SourceFile, options: EmitOptions, diagnostics: Diagnostic[]): CodeFile {
  const written = parse(file);
  const mended = mendTypography(written);
  if (mended !== file.text) {
    const message = "A word processor's curly quotes or dashes were read as plain ones. Write code in a code editor.";
    diagnostics.push({ kind: 'note', message, place: { file: file.path } });
  }
  let salvaged = salvage({ tree: mended === file.text ? written : parse({ ...file, text: mended }), broken: [] });
  for (;;) {
    const module = emitModule(salvaged.tree, options);
    const error = engineSyntaxError(module);
    if (!error) {
      diagnostics.push(...salvaged.broken.map((piece) => piece.error));
      return { path: file.path, ...salvaged, units: outline(salvaged.tree), module };
    }
    if (engineAccepts(salvaged.tree, module))
      throw new Error(`Adding the step counter broke ${file.path}:${error.line}.`);
    salvaged = blankLine(salvaged, error.line, error.message);
  }
}

export function readCodebase(
  given: SourceFile[],
  settings: CompileSettings,
  { owner = 'solution', traceBranches = false }: { owner?: Owner; traceBranches?: boolean } = {},
): Codebase {
  const own = owner === 'support' ? given : given.filter(({ path }) => !isCopyOf(settings.support, path));
  const code = own.filter(({ path }) => isCodeFile(path) && !isDeclarationFile(path));
  const json = own.filter(({ path }) => path.endsWith('.json'));
  const resolve = createResolver(
    [...new Set([...code, ...json, ...settings.support].map(({ path }) => path))],
    settings,
  );

  let branches = 0;
  const options = { owner, resolve, settings, nextBranch: traceBranches ? () => branches++ : undefined };
  const diagnostics: Diagnostic[] = [];
  const files = code.map((file) => readFile(file, options, diagnostics));
  const modules = [...files.map(({ module }) => module), ...json.map((file) => jsonModule(file, owner))];
  const data = [...json, ...own.filter(({ path }) => isDeclarationFile(path))];
  return { files, data, modules, diagnostics, resolve, settings };
}
