import { readdirSync, readFileSync } from 'node:fs';
import { Project, ts } from 'ts-morph';
import { builtFile } from '../model/built-file.js';
import type { CompileSettings } from '../model/needs.js';
import type { Diagnostic } from '../model/results.js';
import { isCodeFile } from '../model/submission.js';
import type { Codebase } from './codebase.js';
import { lineAt, textOf } from './syntax.js';

const ROOT = '/submission/';
const MAX_SHOWN = 1_000;
const MAX_MESSAGE = 600;

const DEFAULTS = { strict: true, target: 'ES2022', lib: ['ES2022'] };

/** How files are found and run is Seedmark's to say, whatever the assignment's options are. */
const FIXED: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  allowJs: true,
  resolveJsonModule: true,
  esModuleInterop: true,
  skipLibCheck: true,
  noEmit: true,
  types: [],
};

export function readCompilerOptions(json: CompileSettings['compilerOptions']): {
  options: ts.CompilerOptions;
  errors: string[];
} {
  const { options, errors } = ts.convertCompilerOptionsFromJson({ ...DEFAULTS, ...json }, ROOT);
  return { options: { ...options, ...FIXED }, errors: errors.map(textOf) };
}

/** A project costs a hundred milliseconds to start, so it is kept. It holds one codebase at a time. */
interface Workbench {
  /** The options, and the libraries that the code asks for. */
  key: string;
  project: Project;
  codebase?: Codebase;
  /** The text of each file in the project. */
  texts: Map<string, string>;
}

const MOST_WORKBENCHES = 3;

/** The one that was used last comes first. */
let workbenches: Workbench[] = [];
let declarations: [name: string, text: string][] | undefined;

/** Each file is a module, so its names clash with no global. ts-morph ignores `moduleDetection`, hence this. */
function asModule(path: string, text: string): string {
  return /(?<!\.d)\.[cm]?tsx?$/.test(path) && !/^\s*export\s*=/m.test(text) ? `${text}\nexport {};` : text;
}

function resolveModuleNames(specifiers: string[], from: string): (ts.ResolvedModuleFull | undefined)[] {
  return specifiers.map((specifier) => {
    const path = from.startsWith(ROOT)
      ? workbenches[0]?.codebase?.resolve(from.slice(ROOT.length), specifier)
      : undefined;
    if (path === undefined || path.startsWith('node_modules/')) return undefined;
    return { resolvedFileName: ROOT + path, extension: path.slice(path.lastIndexOf('.')) };
  });
}

function textsOf({ files, data, settings: { provide, packages, support } }: Codebase): Map<string, string> {
  const folder = builtFile('assets/compile');
  declarations ??= readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')]);
  const declared = declarations.filter(([name]) => name !== 'random.d.ts' || provide.includes('random'));
  declared.push([
    'packages.d.ts',
    packages.map((name) => `declare module '${name}';\ndeclare module '${name}/*';`).join('\n'),
  ]);
  const given = support.filter(({ path }) => isCodeFile(path) || path.endsWith('.json'));
  const sources = [...given, ...files.map(({ path, tree }) => ({ path, text: tree.text })), ...data];
  return new Map([
    ...declared.map(([name, text]) => [`/declarations/${name}`, text] as const),
    ...sources.map(({ path, text }) => [ROOT + path, asModule(path, text)] as const),
  ]);
}

/** Drops the last project, which work that was interrupted may have left half changed. */
export function closeWorkbench(): void {
  workbenches.shift();
}

function newWorkbench(key: string, json: CompileSettings['compilerOptions']): Workbench {
  const project = new Project({
    useInMemoryFileSystem: true,
    compilerOptions: readCompilerOptions(json).options,
    resolutionHost: () => ({ resolveModuleNames }),
  });
  return { key, project, texts: new Map() };
}

function workbenchFor({ settings }: Codebase, texts: string[]): Workbench {
  // Imports are resolved by the codebase, so these two need no project of their own.
  const { paths: _paths, baseUrl: _baseUrl, ...json } = settings.compilerOptions;
  // A project keeps a library that a file once asked for, as with `/// <reference lib="dom" />`, for all later files.
  const libraries = texts.flatMap((text) => text.match(/<reference\s.{0,200}lib.*/gi) ?? []);
  const key = JSON.stringify([json, [...new Set(libraries)]]);
  const workbench = workbenches.find((known) => known.key === key) ?? newWorkbench(key, json);
  workbenches = [...new Set([workbench, ...workbenches])].slice(0, MOST_WORKBENCHES);
  return workbench;
}

/** A kept project, holding this codebase and no other. */
export function projectFor(codebase: Codebase): Project {
  if (workbenches[0]?.codebase === codebase) return workbenches[0].project;
  const texts = textsOf(codebase);
  const workbench = workbenchFor(codebase, [...texts.values()]);
  const { project, texts: before } = workbench;
  // A submission's file is never kept for the next one, whose imports may lead elsewhere.
  const isKept = (path: string): boolean => !path.startsWith(ROOT) && before.get(path) === texts.get(path);
  for (const path of before.keys()) if (!isKept(path)) project.getSourceFile(path)?.forget();
  Object.assign(workbench, { codebase, texts });
  for (const [path, text] of texts) if (!isKept(path)) project.createSourceFile(path, text, { overwrite: true });
  return project;
}

/**
 * Every check visits each of the standard library's sixty files, and merges what they declare. As one file, that is done
 * once. Joining them means parsing them again, so it pays only in a project that is kept for good.
 */
export function joinLibrary(project: Project): void {
  const program = project.getProgram().compilerObject;
  const files = program.getSourceFiles().filter((file) => program.isSourceFileDefaultLibrary(file));
  const whole = files.map(({ text }) => text.replace(/^\/\/\/ <reference lib.*/gm, '')).join('\n');
  const home = files.find(({ fileName }) => fileName.endsWith(`/${program.getCompilerOptions().lib?.[0]}`));
  if (!home) return;
  for (const { fileName } of files) project.getSourceFile(fileName)?.forget();
  project.createSourceFile(home.fileName, whole, { overwrite: true });
}

export function projectPath(path: string): string {
  return ROOT + path;
}

export function typeErrorsIn(codebase: Codebase, paths: string[]): Diagnostic[] {
  const program = projectFor(codebase).getProgram().compilerObject;
  return paths
    .flatMap((path) => {
      const tree = program.getSourceFile(ROOT + path);
      if (!tree) return [];
      return program
        .getSemanticDiagnostics(tree)
        .filter(({ category }) => category === ts.DiagnosticCategory.Error)
        .map((error): Diagnostic => {
          const message = textOf(error).replaceAll(ROOT, '').slice(0, MAX_MESSAGE);
          return { kind: 'type', message, place: { file: path, line: lineAt(tree, error.start ?? 0) } };
        });
    })
    .slice(0, MAX_SHOWN);
}
