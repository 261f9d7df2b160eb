import { readdirSync, readFileSync } from 'node:fs';
import { Project, ts } from 'ts-morph';
import { builtFile } from '../files/built-file.js';
import { withCpuLimit } from '../isolate/cpu-limit.js';
import type { CompileSettings, PackageTypes } from '../model/needs.js';
import type { Diagnostic } from '../model/results.js';
import { isCodeFile, type SourceFile } from '../model/submission.js';
import type { Codebase } from './codebase.js';
import { declarationResolver } from './declaration-files.js';
import type { Resolver } from './resolver.js';
import { FileSystemWithLibrary, LIBRARY_FOLDER } from './standard-library.js';
import { nodesIn, textOf } from './syntax.js';

const ROOT = '/submission/';
const PACKAGES = '/packages/';
const MAX_SHOWN = 1_000;
const MAX_MESSAGE = 600;
/** The error for `/// <reference types="node" />`. Node's types are always there, and a package's come with its import. */
const TYPES_NOT_INSTALLED = 2688;

/** What the oldest supported Node has. `assets/node-language.d.ts` holds the parts that no library gives by themselves. */
const DEFAULTS = {
  strict: true,
  target: 'ES2024',
  lib: ['ES2023', 'ES2024.String', 'ES2024.RegExp', 'ES2024.SharedMemory'],
};

/** Seedmark decides how files are found and run, so these override the assignment's options. */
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

/** What is checked together with a codebase. */
export interface Additions {
  /** Further files, or other texts for the codebase's own. */
  files: SourceFile[];
  /** This is asked before the codebase's own resolver. */
  resolve: Resolver;
}

/** A project costs a hundred milliseconds to start, so it is kept. It holds one codebase at a time. */
interface CachedProject {
  /** The options, the libraries that the code asks for, and whether it needs a package's types. */
  key: string;
  project: Project;
  codebase?: Codebase;
  additions?: Additions;
  /** Gives the project's file that an import in one of its files means. */
  resolve?: Resolver;
  /** The text of each file in the project. */
  texts: Map<string, string>;
}

const MOST_PROJECTS = 3;

/** The project that was used last comes first. */
let cachedProjects: CachedProject[] = [];
let declarations: [name: string, text: string][] | undefined;

/** Makes each file a module, so that its names clash with no global. ts-morph ignores the `moduleDetection` option. */
function asModule(path: string, text: string): string {
  return /(?<!\.d)\.[cm]?tsx?$/.test(path) && !/^\s*export\s*=/m.test(text) ? `${text}\nexport {};` : text;
}

function resolveModuleNames(specifiers: string[], from: string): (ts.ResolvedModuleFull | undefined)[] {
  return specifiers.map((specifier) => {
    const path = cachedProjects[0]?.resolve?.(from, specifier);
    if (path === undefined) return undefined;
    return { resolvedFileName: path, extension: /(\.d)?\.[^.]+$/.exec(path)?.[0] ?? '' };
  });
}

/** The code's own files, its data and the support files. */
function sourcesOf({ files, data, settings }: Codebase, additions?: Additions): SourceFile[] {
  const given = settings.support.filter(({ path }) => isCodeFile(path) || path.endsWith('.json'));
  return [
    ...given,
    ...files.map(({ path, tree }) => ({ path, text: tree.text })),
    ...data,
    ...(additions?.files ?? []),
  ];
}

/** The packages' declaration files that the code imports, directly or not. */
function packageFilesOf(codebase: Codebase, additions?: Additions): PackageTypes['files'] {
  const { entries = [], files = [] } = codebase.settings.packageTypes ?? {};
  if (entries.length === 0) return [];
  const imports = sourcesOf(codebase, additions).flatMap(
    ({ text }) => ts.preProcessFile(text, true, true).importedFiles,
  );
  const specifiers = new Set(imports.map(({ fileName }) => fileName));
  const paths = new Set(entries.filter(([specifier]) => specifiers.has(specifier)).map(([, path]) => path));
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const path of paths) for (const [, next] of byPath.get(path)?.imports ?? []) paths.add(next);
  return files.filter(({ path }) => paths.has(path));
}

/** Finds a file as marking does when it runs the code, and also the declaration files that only the checker reads. */
function resolverFor(codebase: Codebase, packageFiles: PackageTypes['files'], additions?: Additions): Resolver {
  const { settings } = codebase;
  const findDeclarations = declarationResolver(sourcesOf(codebase), settings);
  const entries = new Map(settings.packageTypes?.entries);
  const links = new Map(packageFiles.map(({ path, imports }) => [PACKAGES + path, new Map(imports)]));
  return (from, specifier) => {
    if (from.startsWith(ROOT)) {
      const importer = from.slice(ROOT.length);
      const own =
        additions?.resolve(importer, specifier) ??
        findDeclarations(importer, specifier) ??
        codebase.resolve(importer, specifier);
      if (own !== undefined && !own.startsWith('node_modules/')) return ROOT + own;
    }
    const path = (from.startsWith(ROOT) ? entries : links.get(from))?.get(specifier);
    return path === undefined ? undefined : PACKAGES + path;
  };
}

function textsOf(codebase: Codebase, packageFiles: SourceFile[], additions?: Additions): Map<string, string> {
  const { provide, packages, packageTypes } = codebase.settings;
  const folder = builtFile('assets/compile');
  declarations ??= readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')]);
  const declared = declarations.filter(([name]) => name !== 'random.d.ts' || provide.includes('random'));
  // All that a package without types exports is `any`.
  const untyped = packages.filter((name) => !packageTypes?.entries.some(([specifier]) => specifier === name));
  const patterns = [...untyped, ...packages.map((name) => `${name}/*`)];
  declared.push(['packages.d.ts', patterns.map((pattern) => `declare module '${pattern}';`).join('\n')]);
  return new Map([
    ...declared.map(([name, text]) => [`/declarations/${name}`, text] as const),
    ...packageFiles.map(({ path, text }) => [PACKAGES + path, text] as const),
    ...sourcesOf(codebase, additions).map(({ path, text }) => [ROOT + path, asModule(path, text)] as const),
  ]);
}

/**
 * Gives undefined if the type checker overflows, or uses up `limitMs` of CPU time. Work that was interrupted may have
 * left the last project half changed, so that is dropped. `work` may be started again, and must fetch its own program.
 */
export function unlessCheckerStalls<Result>(limitMs: number, work: () => Result): Result | undefined {
  let isSound = true;
  try {
    return withCpuLimit(limitMs, () => {
      if (!isSound) cachedProjects.shift();
      isSound = false;
      const result = work();
      isSound = true;
      return result;
    })?.result;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  } finally {
    if (!isSound) cachedProjects.shift();
  }
}

function newProject(key: string, json: CompileSettings['compilerOptions']): CachedProject {
  const project = new Project({
    fileSystem: new FileSystemWithLibrary(),
    libFolderPath: LIBRARY_FOLDER,
    compilerOptions: readCompilerOptions(json).options,
    resolutionHost: () => ({ resolveModuleNames }),
  });
  return { key, project, texts: new Map() };
}

function cachedProjectFor({ settings }: Codebase, texts: string[], usesPackageTypes: boolean): CachedProject {
  // Imports are resolved by the codebase, so these two need no project of their own.
  const { paths: _paths, baseUrl: _baseUrl, ...json } = settings.compilerOptions;
  // A project keeps a library that a file once asked for, as with `/// <reference lib="dom" />`, for all later files.
  const libraries = texts.flatMap((text) => text.match(/<reference\s.{0,200}lib.*/gi) ?? []);
  const key = JSON.stringify([json, [...new Set(libraries)], usesPackageTypes]);
  const cached = cachedProjects.find((known) => known.key === key) ?? newProject(key, json);
  cachedProjects = [...new Set([cached, ...cachedProjects])].slice(0, MOST_PROJECTS);
  return cached;
}

/** A kept project, holding this codebase and no other. */
export function projectFor(codebase: Codebase, additions?: Additions): Project {
  const [last] = cachedProjects;
  if (last?.codebase === codebase && last.additions === additions) return last.project;
  const packageFiles = packageFilesOf(codebase, additions);
  const texts = textsOf(codebase, packageFiles, additions);
  const cached = cachedProjectFor(codebase, [...texts.values()], packageFiles.length > 0);
  const { project, texts: before } = cached;
  // A submission's file is never kept for the next one, whose imports may lead elsewhere.
  const isKept = (path: string): boolean => !path.startsWith(ROOT) && before.get(path) === texts.get(path);
  for (const path of before.keys()) if (!isKept(path)) project.getSourceFile(path)?.forget();
  Object.assign(cached, { codebase, additions, texts, resolve: resolverFor(codebase, packageFiles, additions) });
  for (const [path, text] of texts) if (!isKept(path)) project.createSourceFile(path, text, { overwrite: true });
  return project;
}

export function programFor(codebase: Codebase, additions?: Additions): ts.Program {
  return projectFor(codebase, additions).getProgram().compilerObject;
}

/** The same node in the type checker's own copy of its file. */
export function checkerNodeOf(program: ts.Program, node: ts.Node): ts.Node | undefined {
  const { pos, end, kind } = node;
  const tree = program.getSourceFile(ROOT + node.getSourceFile().fileName);
  const around = tree ? nodesIn(tree, (other) => other.pos <= pos && end <= other.end) : [];
  return around.find((other) => other.pos === pos && other.end === end && other.kind === kind);
}

export function projectPath(path: string): string {
  return ROOT + path;
}

/** Whether a node is of the code that is checked, and not of the standard library, Node or a package. */
export function isInCodebase(node: ts.Node): boolean {
  return node.getSourceFile().fileName.startsWith(ROOT);
}

export function errorsOf(program: ts.Program, tree: ts.SourceFile): ts.Diagnostic[] {
  return program
    .getSemanticDiagnostics(tree)
    .filter(({ category, code }) => category === ts.DiagnosticCategory.Error && code !== TYPES_NOT_INSTALLED);
}

export function errorMessage(error: ts.Diagnostic): string {
  return textOf(error).replaceAll(ROOT, '').replaceAll(PACKAGES, '').slice(0, MAX_MESSAGE);
}

export function typeErrorsIn(
  codebase: Codebase,
  paths: string[],
  { withColumns, additions }: { withColumns?: boolean; additions?: Additions } = {},
): Diagnostic[] {
  const program = programFor(codebase, additions);
  return paths
    .flatMap((path) => {
      const tree = program.getSourceFile(ROOT + path);
      if (!tree) return [];
      return errorsOf(program, tree).map((error): Diagnostic => {
        const { line, character } = tree.getLineAndCharacterOfPosition(error.start ?? 0);
        const columns = { from: character, to: character + (error.length ?? 0) };
        const place = { file: path, line: line + 1 };
        return { kind: 'type', message: errorMessage(error), place, ...(withColumns && { columns }) };
      });
    })
    .slice(0, MAX_SHOWN);
}
