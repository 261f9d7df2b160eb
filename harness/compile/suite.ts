// Compiles a vitest or Jest file so that its imports of the solution reach whichever code is being tested.
import type { CompileSettings, Wanted } from '../model/needs.js';
import type { Problem } from '../model/problem.js';
import type { CompiledModule } from '../model/program.js';
import { isRelative } from '../model/resolve-import.js';
import type { SourceFile } from '../model/submission.js';
import type { CompiledSuite, Facade, Surface } from '../model/suite.js';
import { type CodeFile, readCodebase } from './codebase.js';
import { specifiersIn } from './emit.js';
import { createResolver } from './resolver.js';
import { patchesIn, unsupportedIn, wordsIn } from './suite-syntax.js';
import { parse } from './syntax.js';

export interface SuiteTask {
  /** The suite, with any files that it may import. */
  files: SourceFile[];
  file: string;
  describe?: string;
  surfaces: Surface[];
  settings: CompileSettings;
  /** An instructor's suite is `test` code, hidden from the solution. A student's is the `solution`. */
  owner: 'test' | 'solution';
}

export interface SuiteCompilation {
  suite: CompiledSuite;
  /** The names of the solution that the chosen tests mention. */
  wanted: Wanted[];
  syntaxErrors: Problem[];
  unsupported: Problem[];
}

const suitePath = (path: string): string => `suite:${path}`;

export function compileSuite({ files, file, describe, surfaces, settings, owner }: SuiteTask): SuiteCompilation {
  const solutionPaths = surfaces.map((surface) => surface.file);
  const resolveSolution = createResolver([...solutionPaths, ...settings.support.map(({ path }) => path)], settings);
  const resolveOwn = createResolver(
    [...files, ...settings.support].map(({ path }) => path),
    settings,
  );
  const surfaceFor = (from: string, specifier: string): Surface | undefined => {
    const path = resolveSolution(from, specifier);
    // A student may have saved the solution under another name, and not handed it in.
    const isStray =
      owner === 'solution' && surfaces.length === 1 && isRelative(specifier) && !resolveOwn(from, specifier);
    return surfaces.find((surface) => surface.file === path || (isStray && path === undefined));
  };

  const reached = new Set(files.filter(({ path }) => path === file));
  for (const source of reached) {
    const specifiers = source.path.endsWith('.json') ? [] : specifiersIn(parse(source));
    const paths = specifiers
      .filter((specifier) => !surfaceFor(source.path, specifier))
      .map((specifier) => resolveOwn(source.path, specifier));
    for (const other of files) if (paths.includes(other.path)) reached.add(other);
  }
  const codebase = readCodebase([...reached], settings, { owner });
  const isOwn = (path: string): boolean => codebase.modules.some((module) => module.path === path);
  const facadesOf = ({ path, tree }: CodeFile): [string, Facade][] =>
    specifiersIn(tree).flatMap<[string, Facade]>((specifier) => {
      const surface = surfaceFor(path, specifier);
      return surface ? [[specifier, surface.exports.map(([name, wanted]) => [name, wanted.name])]] : [];
    });
  const asSuite = (module: CompiledModule): CompiledModule => {
    const source = codebase.files.find(({ path }) => path === module.path);
    return {
      ...module,
      path: suitePath(module.path),
      imports: module.imports.map(([specifier, path]) => [specifier, isOwn(path) ? suitePath(path) : path]),
      suite: { file: module.path, facades: source ? facadesOf(source) : [] },
    };
  };

  const wanted = codebase.files.flatMap((source) => {
    const words = wordsIn(source.tree, source.path === file ? describe : undefined);
    const renamed = source.units.filter(
      ({ declares, imported }) => imported && declares.some((name) => words.has(name)),
    );
    const isUsed = (name: string, specifier: string): boolean =>
      words.has(name) ||
      renamed.some(({ imported }) => imported?.specifier === specifier && [imported.name, '*'].includes(name || '*'));
    return specifiersIn(source.tree).flatMap((specifier) =>
      (surfaceFor(source.path, specifier)?.exports ?? [])
        .filter(([name]) => isUsed(name, specifier))
        .map(([, one]) => one),
    );
  });
  const solution = owner === 'test' ? files.filter(({ path }) => solutionPaths.includes(path)).map(parse) : [];
  const trees = codebase.files.map(({ tree }) => tree);
  const usesAssert = trees.flatMap(specifiersIn).some((specifier) => /^(node:)?assert\b/.test(specifier));
  return {
    suite: {
      file,
      modules: codebase.modules.map(asSuite),
      patches: [...new Set([...trees, ...solution].flatMap(patchesIn))],
      usesAssert,
    },
    wanted: [...new Map(wanted.map((one) => [one.name, one])).values()],
    syntaxErrors: codebase.diagnostics.filter(({ kind }) => kind === 'syntax'),
    unsupported: trees.flatMap(unsupportedIn),
  };
}
