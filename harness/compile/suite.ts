// Compiles a vitest or Jest file so that its imports of the solution reach whichever code is being tested.
import type { Wanted } from '../model/needs.js';
import type { Problem } from '../model/problem.js';
import type { CompiledModule, Facade } from '../model/program.js';
import type { CompiledSuite } from '../model/suite.js';
import { type CodeFile, readCodebase } from './codebase.js';
import { specifiersIn } from './emit.js';
import { ignoredSettingsIn } from './suite-config.js';
import { patchesIn, wordsIn } from './suite-syntax.js';
import { createTargets, type SuiteSetting } from './suite-targets.js';
import { unsupportedIn } from './suite-unsupported.js';
import { parse } from './syntax.js';

export interface SuiteTask extends SuiteSetting {
  file: string;
  describe?: string;
}

export interface SuiteCompilation {
  suite: CompiledSuite;
  /** The names of the solution that the chosen tests mention. */
  wanted: Wanted[];
  syntaxErrors: Problem[];
  unsupported: Problem[];
}

const suitePath = (path: string): string => `suite:${path}`;

export function compileSuite(task: SuiteTask): SuiteCompilation {
  const { files, file, describe, surfaces, settings, owner } = task;
  const solutionPaths = surfaces.map((surface) => surface.file);
  const { surfaceFor, fileFor } = createTargets(task);

  const reached = new Set(files.filter(({ path }) => path === file));
  for (const source of reached) {
    const specifiers = source.path.endsWith('.json') ? [] : specifiersIn(parse(source));
    const paths = specifiers
      .filter((specifier) => !surfaceFor(source.path, specifier))
      .map((specifier) => fileFor(source.path, specifier));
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
    unsupported: [
      ...trees.flatMap((tree) => unsupportedIn(tree, (specifier) => surfaceFor(tree.fileName, specifier)?.file)),
      // A student's own settings are not handed in.
      ...(owner === 'test' ? files.flatMap(ignoredSettingsIn) : []),
    ],
  };
}
