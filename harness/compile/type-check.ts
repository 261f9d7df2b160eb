import { readdirSync, readFileSync } from 'node:fs';
import { Project, ts } from 'ts-morph';
import { builtFile } from '../model/built-file.js';
import type { CompileSettings } from '../model/needs.js';
import type { Diagnostic } from '../model/results.js';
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

/** A project costs a hundred milliseconds to start, so one is kept. It holds one codebase at a time. */
interface Workbench {
  key: string;
  project: Project;
  codebase?: Codebase;
}

let workbench: Workbench | undefined;

/** Each file is a module, so its names clash with no global. ts-morph ignores `moduleDetection`, hence this. */
function asModule(path: string, text: string): string {
  return /(?<!\.d)\.[cm]?tsx?$/.test(path) && !/^\s*export\s*=/m.test(text) ? `${text}\nexport {};` : text;
}

function openWorkbench(key: string, settings: CompileSettings): Workbench {
  const resolveModuleNames = (specifiers: string[], from: string): (ts.ResolvedModuleFull | undefined)[] =>
    specifiers.map((specifier) => {
      const path = from.startsWith(ROOT) ? workbench?.codebase?.resolve(from.slice(ROOT.length), specifier) : undefined;
      if (path === undefined || path.startsWith('node_modules/')) return undefined;
      return { resolvedFileName: ROOT + path, extension: path.slice(path.lastIndexOf('.')) };
    });
  const project = new Project({
    useInMemoryFileSystem: true,
    compilerOptions: readCompilerOptions(settings.compilerOptions).options,
    resolutionHost: () => ({ resolveModuleNames }),
  });
  const declarations = readdirSync(builtFile('assets/compile')).filter(
    (name) => name !== 'random.d.ts' || settings.provide.includes('random'),
  );
  for (const name of declarations) {
    project.createSourceFile(`/declarations/${name}`, readFileSync(builtFile(`assets/compile/${name}`), 'utf8'));
  }
  const packages = settings.packages.map((name) => `declare module '${name}';\ndeclare module '${name}/*';`);
  project.createSourceFile('/declarations/packages.d.ts', packages.join('\n'));
  for (const { path, text } of settings.support) {
    if (/\.([cm]?[jt]s|[jt]sx|json)$/.test(path)) project.createSourceFile(ROOT + path, asModule(path, text));
  }
  return { key, project };
}

/** Drops the project, which work that was interrupted may have left half changed. */
export function closeWorkbench(): void {
  workbench = undefined;
}

function ownFiles({ files, data }: Codebase): { path: string; text: string }[] {
  return [...files.map(({ path, tree }) => ({ path, text: tree.text })), ...data];
}

/** The kept project, holding this codebase and no other. */
export function projectFor(codebase: Codebase): Project {
  const { packageEntries: _, ...settings } = codebase.settings;
  const key = JSON.stringify(settings);
  if (workbench?.key !== key) workbench = openWorkbench(key, codebase.settings);
  const { project, codebase: previous } = workbench;
  if (previous === codebase) return project;
  for (const { path } of previous ? ownFiles(previous) : []) project.getSourceFile(ROOT + path)?.forget();
  workbench.codebase = codebase;
  for (const { path, text } of ownFiles(codebase))
    project.createSourceFile(ROOT + path, asModule(path, text), { overwrite: true });
  return project;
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
