// Compiles a vitest or Jest file so that its imports of the solution reach whichever code is being tested.
import type { Wanted } from '../model/needs.js';
import type { Problem } from '../model/problem.js';
import type { CompiledModule, Facade } from '../model/program.js';
import { isRelative, plainName } from '../model/resolve-import.js';
import { isTestFile, type SourceFile } from '../model/submission.js';
import type { CompiledSuite, Surface } from '../model/suite.js';
import { type CodeFile, readCodebase, type SourceTask } from './codebase.js';
import { specifiersIn } from './emit.js';
import { valueNames } from './locate.js';
import { createResolver } from './resolver.js';
import { ignoredSettingsIn } from './suite-config.js';
import { patchesIn, wordsIn } from './suite-syntax.js';
import { unsupportedIn } from './suite-unsupported.js';
import { parse } from './syntax.js';
import { testTextsIn } from './test-texts.js';

/** `files` holds the suite, with any files that it may import. */
export interface SuiteTask extends SourceTask {
  file: string;
  describe?: string;
  surfaces: Surface[];
  /** An instructor's suite is `test` code, hidden from the solution. A student's is the `solution`. */
  owner: 'test' | 'solution';
}

const stem = (path: string): string => plainName(path).replace(/\W|_/g, '');

const shared = ({ exports }: Surface, names: Set<string>): number => exports.filter(([name]) => names.has(name)).length;

function closest(surfaces: Surface[], names: Set<string>): Surface | undefined {
  return surfaces.toSorted((a, b) => shared(b, names) - shared(a, names))[0];
}

/** If a student's file mostly declares what a file of the solution exports, it is taken as their copy of that file. */
function copiedSurface(file: SourceFile, { surfaces, settings }: SuiteTask): Surface | undefined {
  if (isTestFile(file.path)) return undefined;
  const found = valueNames(readCodebase([file], settings).files);
  const names = new Set(found.map(({ name }) => name));
  const surface = closest(surfaces, names);
  if (!surface) return undefined;
  return 2 * shared(surface, names) > Math.min(names.size, surface.exports.length) ? surface : undefined;
}

interface ImportTargets {
  /** The file of the solution that an import stands for. */
  surfaceFor(from: string, specifier: string): Surface | undefined;
  /** The file that it names, among the suite's own and the support files. */
  fileFor(from: string, specifier: string): string | undefined;
}

function createTargets(task: SuiteTask): ImportTargets {
  const { files, surfaces, settings, owner } = task;
  const support = settings.support.map(({ path }) => path);
  const resolveSolution = createResolver([...surfaces.map(({ file }) => file), ...support], settings);
  const fileFor = createResolver([...files.map(({ path }) => path), ...support], settings);
  const sourceAt = (path: string | undefined): SourceFile | undefined => files.find((file) => file.path === path);

  /** A student may have saved the solution under another name, and may or may not have handed it in. */
  function guess(from: string, specifier: string): Surface | undefined {
    const path = fileFor(from, specifier);
    const [own, importer] = [sourceAt(path), sourceAt(from)];
    if (path !== undefined && !own) return undefined;
    const namesake = surfaces.find(({ file }) => stem(file) === stem(specifier) && stem(file) !== 'index');
    if (own) return own.path.endsWith('.json') ? undefined : (namesake ?? copiedSurface(own, task));
    return namesake ?? (importer && closest(surfaces, wordsIn(parse(importer), undefined)));
  }

  const known = new Map<string, Surface | undefined>();
  function surfaceFor(from: string, specifier: string): Surface | undefined {
    const path = resolveSolution(from, specifier);
    if (path !== undefined || owner === 'test' || !isRelative(specifier))
      return surfaces.find(({ file }) => file === path);
    const key = JSON.stringify([from, specifier]);
    if (!known.has(key)) known.set(key, guess(from, specifier));
    return known.get(key);
  }
  return { surfaceFor, fileFor };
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
      testTexts: trees.filter(({ fileName }) => fileName === file).flatMap((tree) => testTextsIn(tree)),
    },
    wanted: [...new Map(wanted.map((one) => [one.name, one])).values()],
    syntaxErrors: codebase.diagnostics.filter(({ kind }) => kind === 'syntax'),
    unsupported: [
      ...trees.flatMap((tree) =>
        unsupportedIn(tree, owner === 'solution', (specifier) => surfaceFor(tree.fileName, specifier)?.file),
      ),
      // A student's own settings are not handed in.
      ...(owner === 'test' ? files.flatMap(ignoredSettingsIn) : []),
    ],
  };
}
