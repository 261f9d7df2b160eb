import type { ts } from 'ts-morph';
import type { CompileSettings } from '../model/needs.js';
import type { CompiledModule, Owner } from '../model/program.js';
import type { Diagnostic } from '../model/results.js';
import { isCodeFile, type SourceFile } from '../model/submission.js';
import { recoverWithConflicts } from './conflicts.js';
import { emitModule, type EmitOptions, engineAccepts, engineSyntaxError, jsonModule } from './emit.js';
import { type CodeUnit, outline } from './outline.js';
import { repairTypography, withoutFences } from './repairs.js';
import { createResolver, type Resolver } from './resolver.js';
import { withoutAnsweredStubs } from './stubs.js';
import { blankLine, type BrokenPiece } from './syntax-recovery.js';
import { parse } from './syntax.js';

export interface CodeFile {
  path: string;
  /** The file as it is run: mended, and with its broken pieces blanked. */
  tree: ts.SourceFile;
  units: CodeUnit[];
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
  /** The files that students were given to start from. */
  starter: SourceFile[];
}

/** The input of every task that reads a codebase. */
export interface SourceTask {
  files: SourceFile[];
  settings: CompileSettings;
}

const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);

function isCopyOf(support: SourceFile[], path: string): boolean {
  return support.some((ours) => `/${path}`.toLowerCase().endsWith(`/${ours.path.toLowerCase()}`));
}

/** What undoes each accident of copying and pasting, with the note that the student then gets. */
const REPAIRS: [repair: (tree: ts.SourceFile) => string, note: string][] = [
  [
    withoutFences,
    'The Markdown code fences (``` or ~~~) were left out, with any prose around them. Hand in only the code.',
  ],
  [repairTypography, "A word processor's curly quotes or dashes were read as plain ones. Write code in a code editor."],
];

function repaired(file: SourceFile, diagnostics: Diagnostic[]): ts.SourceFile {
  return REPAIRS.reduce((tree, [repair, message]) => {
    const text = repair(tree);
    if (text === tree.text) return tree;
    diagnostics.push({ kind: 'note', message, place: { file: file.path } });
    return parse({ ...file, text });
  }, parse(file));
}

function readFile(file: SourceFile, options: EmitOptions, starter: SourceFile[], diagnostics: Diagnostic[]): CodeFile {
  const { tree, broken } = recoverWithConflicts(repaired(file, diagnostics));
  let recovered = { tree: withoutAnsweredStubs(tree, starter), broken };
  for (;;) {
    const module = emitModule(recovered.tree, options);
    const error = engineSyntaxError(module);
    if (!error) {
      diagnostics.push(...new Set(recovered.broken.map((piece) => piece.error)));
      return { path: file.path, ...recovered, units: outline(recovered.tree), module };
    }
    if (engineAccepts(recovered.tree, module))
      throw new Error(`Adding the step counter broke ${file.path}:${error.line}.`);
    recovered = blankLine(recovered, error);
  }
}

export function readCodebase(
  given: SourceFile[],
  settings: CompileSettings,
  {
    owner = 'solution',
    traceBranches = false,
    starter = [],
  }: { owner?: Owner; traceBranches?: boolean; starter?: SourceFile[] } = {},
): Codebase {
  const own = owner === 'support' ? given : given.filter(({ path }) => !isCopyOf(settings.support, path));
  const code = own.filter(({ path }) => isCodeFile(path) && !isDeclarationFile(path));
  const json = own.filter(({ path }) => path.endsWith('.json'));
  const paths = new Set([...code, ...json, ...settings.support].map(({ path }) => path));
  const resolve = createResolver([...paths], settings);

  let branches = 0;
  const options = { owner, resolve, settings, nextBranch: traceBranches ? () => branches++ : undefined };
  const diagnostics: Diagnostic[] = [];
  const files = code.map((file) => readFile(file, options, starter, diagnostics));
  const modules = [...files.map(({ module }) => module), ...json.map((file) => jsonModule(file, owner))];
  const data = [...json, ...own.filter(({ path }) => isDeclarationFile(path))];
  return { files, data, modules, diagnostics, resolve, settings, starter };
}

let lastReference: { key: string; codebase: Codebase } | undefined;

/** Reads a reference folder, whose code records its branches. Preparing a plan asks for it often, so the last one is kept. */
export function readReference({ files, settings }: SourceTask): Codebase {
  const key = JSON.stringify([files, settings]);
  if (lastReference?.key !== key)
    lastReference = { key, codebase: readCodebase(files, settings, { traceBranches: true }) };
  return lastReference.codebase;
}

/** A project's files exactly as they are, for the type checker alone. */
export function uncompiledCodebase(given: SourceFile[], settings: CompileSettings): Codebase {
  const isOwn = ({ path }: SourceFile): boolean => !settings.support.some((ours) => ours.path === path);
  const data = given.filter(isOwn).filter(({ path }) => isCodeFile(path) || path.endsWith('.json'));
  const resolve = createResolver(
    [...data, ...settings.support].map(({ path }) => path),
    settings,
  );
  return { files: [], data, modules: [], diagnostics: [], resolve, settings, starter: [] };
}
