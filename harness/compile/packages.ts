// Turns the course's npm packages into modules that the sandbox can load, since it has no file system.
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import enhancedResolve from 'enhanced-resolve';
import { ts } from 'ts-morph';
import type { CompileSettings, PackageTypes } from '../model/needs.js';
import type { CompiledModule } from '../model/program.js';
import type { SourceFile } from '../model/submission.js';
import { jsonModule, plainModule, specifiersIn } from './emit.js';
import { readPackageTypes, storedPath } from './package-types.js';
import { parse } from './syntax.js';
import { toCommonJs } from './transpile.js';

export interface Packages {
  entries: CompileSettings['packageEntries'];
  modules: CompiledModule[];
  types?: PackageTypes;
  /** The names that are not installed. */
  absent: string[];
}

const LOADABLE = /\.([cm]?js|json)$/;

function createFinder(): (folder: string, specifier: string) => string | undefined {
  const options = {
    fileSystem: new enhancedResolve.CachedInputFileSystem(fs, Infinity),
    extensions: ['.js', '.cjs', '.mjs', '.json'],
    symlinks: true,
  };
  const resolvers = ['require', 'import'].map((condition) =>
    enhancedResolve.create.sync({ ...options, conditionNames: [condition] }),
  );
  return (folder, specifier) => {
    for (const resolveIn of resolvers) {
      try {
        const file = resolveIn(folder, specifier);
        if (file && LOADABLE.test(file)) return file;
      } catch {
        // The next resolver is tried. A module that none of them finds fails when it is used.
      }
    }
    return undefined;
  };
}

/** A package's own name, and every path into it that code might import. */
function specifiersOf(name: string, mainFile: string): string[] {
  const marker = join('node_modules', name);
  const folder = mainFile.includes(marker)
    ? mainFile.slice(0, mainFile.lastIndexOf(marker) + marker.length)
    : join(mainFile, '..');
  const manifest = join(folder, 'package.json');
  const { exports = {} } = (fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, 'utf8')) : {}) as {
    exports?: object;
  };
  const listed = Object.keys(exports ?? {})
    .filter((key) => key.startsWith('./'))
    .map((key) => key.slice(2));
  const files = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.[cm]?js$/.test(path) && !/\.min\.js$|(^|\/)(node_modules|tests?)\//.test(path))
    .sort();
  const paths = [...listed, ...files.flatMap((path) => [path, path.replace(/(\/index)?\.[cm]?js$/, '')])];
  return [name, ...new Set(paths.map((path) => `${name}/${path}`))];
}

/** Packages get no step counter. They are trusted, and the CPU limit still applies to them. */
function emitPackageModule(file: SourceFile, link: (specifiers: string[]) => [string, string][]): CompiledModule {
  if (file.path.endsWith('.json')) return jsonModule(file, 'package');
  const tree = parse(file);
  const code = ts.isExternalModule(tree) ? toCommonJs(file).outputText : file.text;
  return { ...plainModule(file.path, 'package', code.replace(/^#!/, '//')), imports: link(specifiersIn(tree)) };
}

export function readPackages(courseDir: string, names: string[]): Packages {
  const course = resolve(courseDir);
  const find = createFinder();
  const files = new Set<string>();
  const include = (file: string): string => {
    files.add(file);
    return storedPath(course, file);
  };
  const link = (folder: string, specifiers: string[]): [string, string][] =>
    specifiers.flatMap<[string, string]>((specifier) => {
      const file = find(folder, specifier);
      return file === undefined ? [] : [[specifier, include(file)]];
    });

  const entries = names.flatMap((name) => {
    const main = find(course, name);
    return main === undefined ? [] : link(course, specifiersOf(name, main));
  });
  const modules: CompiledModule[] = [];
  for (const file of files) {
    const source = { path: include(file), text: fs.readFileSync(file, 'utf8') };
    modules.push(emitPackageModule(source, (specifiers) => link(join(file, '..'), specifiers)));
  }
  const types = readPackageTypes({
    folder: course,
    specifiers: [...new Set([...names, ...entries.map(([specifier]) => specifier)])],
  });
  return { entries, modules, types, absent: names.filter((name) => find(course, name) === undefined) };
}
