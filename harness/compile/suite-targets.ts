// Finds the file of the solution that an import of a suite means.
import type { CompileSettings } from '../model/needs.js';
import { isRelative, plainName } from '../model/resolve-import.js';
import { isTestFile, type SourceFile } from '../model/submission.js';
import type { Surface } from '../model/suite.js';
import { readCodebase } from './codebase.js';
import { valueNames } from './locate.js';
import { createResolver } from './resolver.js';
import { wordsIn } from './suite-syntax.js';
import { parse } from './syntax.js';

export interface SuiteSetting {
  /** The suite, with any files that it may import. */
  files: SourceFile[];
  surfaces: Surface[];
  settings: CompileSettings;
  /** An instructor's suite is `test` code, hidden from the solution. A student's is the `solution`. */
  owner: 'test' | 'solution';
}

const stem = (path: string): string => plainName(path).replace(/\W|_/g, '');

const shared = ({ exports }: Surface, names: Set<string>): number => exports.filter(([name]) => names.has(name)).length;

function closest(surfaces: Surface[], names: Set<string>): Surface | undefined {
  return surfaces.toSorted((a, b) => shared(b, names) - shared(a, names))[0];
}

/** If a student's file mostly declares what a file of the solution exports, it is taken as their copy of that file. */
function copiedSurface(file: SourceFile, { surfaces, settings }: SuiteSetting): Surface | undefined {
  if (isTestFile(file.path)) return undefined;
  const found = valueNames(readCodebase([file], settings).files);
  const names = new Set(found.map(({ name }) => name));
  const surface = closest(surfaces, names);
  if (!surface) return undefined;
  return 2 * shared(surface, names) > Math.min(names.size, surface.exports.length) ? surface : undefined;
}

export interface ImportTargets {
  /** The file of the solution that an import stands for. */
  surfaceFor(from: string, specifier: string): Surface | undefined;
  /** The file that it names, among the suite's own and the support files. */
  fileFor(from: string, specifier: string): string | undefined;
}

export function createTargets(task: SuiteSetting): ImportTargets {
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
